package org.slurmtwin.simulator.controller.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.config.ControllerConfig;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NodeMinimum;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** Looks into the wait of one job, under one daemon. */
public final class WaitInquiry implements RunningJobs.Listener {
  private final ControllerConfig config;
  private final JobTable jobs;
  private final JobQueue queue;
  private final NodeStates nodes;
  private final RunningJobs running;
  private final SchedulingRules rules;
  private final Priorities priorities;
  private final Shortage shortage;
  private final BackfillPreview preview;
  private Consumer<Overtaking> overtaken = any -> {};
  private @Nullable JobRecord watched;
  private @Nullable JobRecord lastRemoved;

  public WaitInquiry(
      ControllerConfig config,
      JobTable jobs,
      JobQueue queue,
      NodeStates nodes,
      RunningJobs running,
      SchedulingRules rules,
      Priorities priorities,
      Shortage shortage,
      BackfillPreview preview) {
    this.config = config;
    this.jobs = jobs;
    this.queue = queue;
    this.nodes = nodes;
    this.running = running;
    this.rules = rules;
    this.priorities = priorities;
    this.shortage = shortage;
    this.preview = preview;
    running.listen(this);
  }

  /** From now on, tells of each job that starts on that job's nodes while it is in the queue. */
  public void watch(String name, Consumer<Overtaking> listener) {
    overtaken = listener;
    watched =
        jobs.all().stream()
            .filter(job -> job.status.state == JobState.PENDING && standsFor(job, name))
            .findFirst()
            .orElse(null);
  }

  /** Ends the watch. */
  public void forget() {
    watched = null;
  }

  private static boolean standsFor(JobRecord job, String name) {
    return name.startsWith(job.job.name())
        && IntStream.range(0, job.count()).anyMatch(k -> job.name(k).equals(name));
  }

  /** Empty unless the watched job is in the queue. */
  public Optional<WaitLook> look() {
    JobQueueEntry entry = entry();
    if (entry == null) {
      return Optional.empty();
    }
    WaitCause cause = shortage.lookAt(entry);
    Map<WaitCause, Integer> counts = new EnumMap<>(WaitCause.class);
    for (WaitCause each : WaitCause.values()) {
      counts.put(each, shortage.count(each));
    }
    String limit = limit(entry, cause);
    long[] eligible = entry.request.eligible();
    return Optional.of(
        new WaitLook(
            limit.isEmpty() ? cause : WaitCause.LIMIT,
            nodes.namesOf(eligible),
            needs(entry.request),
            counts,
            limit,
            preview.of(entry),
            config.backfill(),
            ahead(entry),
            holders(entry.request)));
  }

  /** Of a job's entries, the one that the schedulers reach first. */
  private @Nullable JobQueueEntry entry() {
    return watched == null || !watched.queued
        ? null
        : Stream.of(watched.entries)
            .filter(entry -> !entry.optional)
            .min(Comparator.comparingInt(queue::positionOf))
            .orElse(null);
  }

  private String limit(JobQueueEntry entry, WaitCause cause) {
    JobReason reason = rules.holds(entry);
    PendingReason last = entry.job.reason.code();
    // Some limits are tested only once nodes are found, so the job's reason alone shows them.
    if (reason == null
        && cause == WaitCause.PRIORITY
        && (last == PendingReason.QOS_LIMIT
            || last == PendingReason.ASSOC_LIMIT
            || last == PendingReason.MAX_POWERED_NODES)) {
      reason = entry.job.reason;
    }
    if (reason == null) {
      return "";
    }
    Optional<String> setting =
        entry.limits == null ? Optional.empty() : entry.limits.limitBehind(reason);
    return reason.text() + setting.map(text -> ": " + text).orElse("");
  }

  private String needs(NormalizedRequest request) {
    NodeMinimum least = request.minimum;
    List<String> parts = new ArrayList<>();
    parts.add(
        request.wholeNodes() ? "all CPUs" : least.cpus() + (least.cpus() == 1 ? " CPU" : " CPUs"));
    if (least.memoryMb() > 0) {
      parts.add(least.memoryMb() + " MB");
    }
    if (least.gres() > 0 && least.gresTypes().length > 0) {
      Gres gres = nodes.table.kinds().gresTypes().get(least.gresTypes()[0]);
      boolean typed = least.gresTypes().length == 1 && !gres.type().isEmpty();
      parts.add(gres.name() + (typed ? ":" + gres.type() : "") + ":" + least.gres());
    }
    boolean more =
        request.askedCpus() > (long) request.minNodes() * least.cpus() && !request.wholeNodes();
    return (more ? request.askedCpus() + " CPUs on at least " : "")
        + request.minNodes()
        + (request.minNodes() == 1 ? " node" : " nodes")
        + " with "
        + String.join(", ", parts)
        + " free";
  }

  private int ahead(JobQueueEntry entry) {
    long[] eligible = entry.request.eligible();
    return (int)
        IntStream.range(0, queue.positionOf(entry))
            .filter(position -> Bits.overlap(queue.get(position).request.eligible(), eligible))
            .count();
  }

  private List<WaitLook.Holder> holders(NormalizedRequest request) {
    List<WaitLook.Holder> holders = new ArrayList<>();
    for (RunningJob other : running.byEnd.toList()) {
      long cpus = 0;
      long memoryMb = 0;
      long gpus = 0;
      for (int k = 0; k < other.allocation.size(); k++) {
        if (Bits.has(request.eligible(), other.allocation.node(k))) {
          cpus += other.allocation.heldCpus(k);
          memoryMb += other.allocation.memoryMb(k);
          gpus += other.allocation.gpus(k);
        }
      }
      if (cpus > 0) {
        holders.add(
            new WaitLook.Holder(other.job.name(), other.job.job.user(), cpus, memoryMb, gpus));
      }
    }
    return holders;
  }

  @Override
  public void count(RunningJob started, int sign) {
    // A running job whose limit or nodes change is removed and added again.
    boolean isNew = sign > 0 && started.job != lastRemoved;
    lastRemoved = sign < 0 ? started.job : null;
    JobQueueEntry waiting = isNew && started.job != watched ? entry() : null;
    if (waiting == null || !started.touches(waiting.request.eligible())) {
      return;
    }
    JobRecord queued = started.job.entries.length > 0 ? started.job : started.job.root();
    for (JobQueueEntry first : queued.entries) {
      if (first.partition == started.partition) {
        overtaken.accept(
            QueueOrder.explain(
                started.job.name(),
                first,
                waiting,
                rules.holds(waiting) != null,
                priorities,
                config.priority().multifactor()));
        return;
      }
    }
  }
}
