package org.slurmtwin.simulator.controller.hetjob;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.JobLauncher;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Starts all the components of a heterogeneous job, each on nodes of its own, or none of them. */
public final class HetJobStarter {
  private final DaemonClock clock;
  private final NodeStates nodes;
  private final SchedulingRules rules;
  private final JobStarter starter;
  private final JobLauncher launcher;

  public HetJobStarter(
      DaemonClock clock,
      NodeStates nodes,
      SchedulingRules rules,
      JobStarter starter,
      JobLauncher launcher) {
    this.clock = clock;
    this.nodes = nodes;
    this.rules = rules;
    this.starter = starter;
    this.launcher = launcher;
  }

  /** Slurm chooses the nodes anew, without regard to what backfill has reserved. */
  void tryStart(List<JobQueueEntry> components) {
    if (exceedLimitsTogether(components)) {
      return;
    }
    Map<JobQueueEntry, JobResources> chosen = new LinkedHashMap<>();
    long[] untaken = nodes.backfillable.clone();
    for (JobQueueEntry entry : components) {
      long[] candidates = untaken.clone();
      rules.narrow(entry, clock.now(), entry.shortestLimit, candidates);
      JobResources allocation = starter.findNodes(entry, candidates);
      if (allocation == null) {
        return;
      }
      chosen.put(entry, allocation);
      Arrays.stream(allocation.nodes()).forEach(node -> Bits.remove(untaken, node));
    }
    launcher.allocateTogether(chosen);
  }

  /** Tests each component as if those before it were running. */
  private boolean exceedLimitsTogether(List<JobQueueEntry> components) {
    int passed = 0;
    while (passed < components.size() && !starter.isHeld(components.get(passed))) {
      countRunning(components.get(passed++), 1);
    }
    components.subList(0, passed).forEach(entry -> countRunning(entry, -1));
    return passed < components.size();
  }

  private void countRunning(JobQueueEntry entry, int sign) {
    if (entry.limits != null) {
      entry.limits.countRunning(entry.requestedTres, sign);
      entry.limits.commit(entry.requestedTres, sign * entry.shortestLimit);
    }
  }
}
