package org.slurmtwin.simulator.invariant;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.VmChanged;

/** The jobs, nodes and VMs of a run, as its events have shown them so far. */
public final class RunState {
  private final Map<String, JobStatus> jobs = new LinkedHashMap<>();
  private final Map<String, List<String>> tasksOfArray = new HashMap<>();
  private final Map<String, String> nodes = new LinkedHashMap<>();
  private final Map<String, VmChanged> vms = new LinkedHashMap<>();
  private final Set<String> inCharge = new HashSet<>();
  private Cluster cluster;
  private long now;
  private @Nullable JobStatus before;

  RunState(Cluster cluster) {
    this.cluster = cluster;
  }

  /** The second of the latest event. */
  public long now() {
    return now;
  }

  public Cluster cluster() {
    return cluster;
  }

  /** All that have been submitted, in that order; each task of an array is one. */
  public Collection<JobStatus> jobs() {
    return Collections.unmodifiableCollection(jobs.values());
  }

  /** A task of an array goes by a name such as {@code sweep_3}. */
  public Optional<JobStatus> job(String name) {
    return Optional.ofNullable(jobs.get(name));
  }

  /** Each node's state, as {@code sinfo -O statecomplete} prints it. */
  public Map<String, String> nodes() {
    return Collections.unmodifiableMap(nodes);
  }

  /** The latest news of each VM that exists, by its node. */
  public Map<String, VmChanged> vms() {
    return Collections.unmodifiableMap(vms);
  }

  /** The controllers that are in charge: as a rule one, and none during an outage. */
  public Set<String> controllers() {
    return Collections.unmodifiableSet(inCharge);
  }

  /** The job that the latest event is about, as it was until then; null if it was unknown. */
  @Nullable JobStatus before() {
    return before;
  }

  String stateOf(String node) {
    return nodes.getOrDefault(node, "");
  }

  void on(Event event) {
    now = event.time();
    if (event instanceof Event.NodeChanged changed) {
      nodes.put(changed.node(), changed.state());
    } else if (event instanceof Event.JobWaits waits) {
      for (String name : namesOf(waits.name())) {
        change(name, job -> job.state() == JobState.PENDING ? job.because(waits.reason()) : job);
      }
    } else if (event instanceof Event.JobSubmitted submitted) {
      submit(submitted);
    } else if (event instanceof Event.JobStarted it) {
      change(it.name(), job -> job.on(JobState.RUNNING, it.partition(), it.share(), now));
    } else if (event instanceof Event.JobConfiguring it) {
      change(it.name(), job -> job.on(JobState.CONFIGURING, it.partition(), it.share(), now));
    } else if (event instanceof Event.JobEnded ended) {
      end(ended.run());
    } else if (event instanceof VmChanged vm) {
      vms.compute(vm.node(), (node, old) -> vm.state() == WorldEvent.VmState.GONE ? null : vm);
    } else if (event instanceof Event.JobSuspended it) {
      change(it.name(), job -> job.in(JobState.SUSPENDED, now));
    } else if (event instanceof Event.JobRolledBack it) {
      JobState state = it.state();
      namesOf(it.name())
          .forEach(name -> change(name, job -> state == null ? null : job.in(state, now)));
    } else if (event instanceof Event.Configured configured) {
      cluster = configured.cluster();
    } else if (event instanceof Event.ControllerChanged it && it.inCharge()) {
      inCharge.add(it.host());
    } else if (event instanceof Event.ControllerChanged it) {
      inCharge.remove(it.host());
    }
  }

  /** An array's name stands for its tasks. */
  List<String> namesOf(String name) {
    return tasksOfArray.getOrDefault(name, List.of(name));
  }

  private void submit(Event.JobSubmitted event) {
    Job job = event.job();
    Optional<String> array = job.request().option("array");
    if (array.isPresent() && ArraySpec.parse(array.get()).size() == event.tasks()) {
      int[] indexes = ArraySpec.parse(array.get()).indexes();
      tasksOfArray.put(
          job.name(), Arrays.stream(indexes).mapToObj(i -> job.name() + "_" + i).toList());
    }
    for (String name : namesOf(job.name())) {
      before = jobs.put(name, fresh(name, event.id(), job));
    }
  }

  private JobStatus fresh(String name, long id, Job job) {
    return new JobStatus(
        name, id, job, JobState.PENDING, JobStatus.NO_REASON, "", Share.Pooled.NONE, now, 0);
  }

  private void end(JobRun run) {
    if (run.state() == JobState.REJECTED) {
      before =
          jobs.put(
              run.name(),
              fresh(run.name(), 0, run.job()).in(run.state(), now).because(run.reason()));
    } else if (run.requeued()) {
      change(run.name(), job -> job.requeued(now));
    } else if (run.state().hasEnded()) {
      change(run.name(), job -> job.on(run.state(), run.partition(), run.share(), now));
    } else {
      before = jobs.get(run.name());
    }
  }

  private void change(String name, Function<JobStatus, @Nullable JobStatus> change) {
    before = jobs.get(name);
    jobs.computeIfPresent(name, (same, job) -> change.apply(job));
  }
}
