package org.slurmtwin.simulator.invariant;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Summary;

/** Once faults stop, every job ends that needs no administrator's help. */
final class JobsEnd implements Check {
  /** The kind of breach after which a run is not worth playing on. */
  static final String ENDLESS = "requeued for ever";

  private static final int MOST_VAIN_BOOTS = 30;

  /** Reasons that time alone does not mend. What a dependent job waits for is judged by itself. */
  private static final Pattern NOT_RUNNABLE =
      Pattern.compile(
          "Held|held|Hold|Dependency|Partition|Assoc|QOS|Account|Max|BadConstraints|Reserv|ArrayTaskLimit|Licenses");

  private static final Pattern OUT_OF_SERVICE =
      Pattern.compile(
          "^down|^future|^unknown|\\+drain|\\+fail|\\+maintenance|\\+reserved|\\+not_responding$");

  /** Nodes that were drained while down. Undrained, they keep the administrator's reason. */
  private final Set<String> drainedWhileDown = new HashSet<>();

  private int vainBoots;
  private final KeptNodes kept = new KeptNodes();
  private final Quiescence quiescence;
  private final CloudSettings cloud;

  JobsEnd(Scenario scenario) {
    quiescence = new Quiescence(scenario);
    cloud = scenario.cloud();
  }

  @Override
  public void on(Event event, RunState state) {
    quiescence.on(event);
    kept.on(event);
    if (event instanceof Event.NodeChanged changed) {
      if (!changed.state().startsWith("down")) {
        drainedWhileDown.remove(changed.node());
      } else if (changed.state().contains("+drain")) {
        drainedWhileDown.add(changed.node());
      }
    }
    if (event instanceof Event.JobStarted || !quiescence.isFaultless(state.now())) {
      vainBoots = 0;
    } else if (event instanceof Event.JobEnded it && it.run().requeued() && !it.run().ran()) {
      JobStatus job = state.job(it.run().name()).orElseThrow();
      if (++vainBoots >= MOST_VAIN_BOOTS && !lacksQuota(job, state)) {
        throw new Breach(
            ENDLESS,
            "job "
                + job.name()
                + " is requeued again and again without running, though no fault is in force");
      }
    }
  }

  @Override
  public void end(Summary summary, RunState state) {
    List<JobStatus> left =
        state.jobs().stream()
            .filter(job -> !job.state().hasEnded() && job.state() != JobState.SUSPENDED)
            .filter(job -> !NOT_RUNNABLE.matcher(job.reason()).find())
            .toList();
    // One job that cannot run may rightly hold up all behind it.
    if (left.isEmpty()
        || !quiescence.holds(state)
        || left.stream().anyMatch(job -> cannotRun(job, state))) {
      return;
    }
    throw new Breach("stuck", "job " + left.get(0) + " never ends, though no fault is in force");
  }

  private boolean cannotRun(JobStatus job, RunState state) {
    return lacksQuota(job, state) || (job.state() == JobState.PENDING && lacksNodes(job, state));
  }

  /** A VM that is kept on or left running holds its quota until an administrator stops it. */
  private boolean lacksQuota(JobStatus job, RunState state) {
    return exceedsQuota(job)
        || state.vms().values().stream()
            .anyMatch(vm -> !vm.offer().limits().isEmpty() && kept.mayStay(vm.node(), state));
  }

  private boolean exceedsQuota(JobStatus job) {
    for (VmArray array : cloud.arrays()) {
      int needed = job.share().nodes().intersect(array.nodes()).size();
      if (array.offers().stream()
          .allMatch(
              offer -> offer.limits().stream().anyMatch(it -> it.maxVms(offer.size()) < needed))) {
        return true;
      }
    }
    return false;
  }

  /** A cloud node that is merely down is the autoscaler's to bring back, if there is one. */
  private boolean lacksNodes(JobStatus job, RunState state) {
    List<String> asked = job.job().request().partitions();
    return state.cluster().partitions().stream()
        .filter(
            partition -> asked.isEmpty() ? partition.isDefault() : asked.contains(partition.name()))
        .flatMap(partition -> partition.nodes().names().stream())
        .anyMatch(node -> needsAnAdministrator(node, state));
  }

  private boolean needsAnAdministrator(String node, RunState run) {
    String state = run.stateOf(node);
    boolean lookedAfter =
        cloud.autoscaler().isPresent()
            && state.contains("+cloud")
            && !state.contains("+drain")
            && !drainedWhileDown.contains(node)
            && !(run.vms().containsKey(node) && kept.mayStay(node, run));
    return !lookedAfter && OUT_OF_SERVICE.matcher(state).find();
  }
}
