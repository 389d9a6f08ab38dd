package org.slurmtwin.simulator.controller.sched;

import java.util.Comparator;
import java.util.List;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;

/**
 * Under gang scheduling, finds a job CPUs that jobs which it outranks still hold. Those jobs keep
 * their memory and GRES, and the gang scheduler stops them once the job has started.
 */
final class Overlaps {
  private final PreemptConfig config;
  private final PreemptRules rules;
  private final NodeLoad load;
  private final NodeSelection selection;
  private final NodeLoad imagined;

  Overlaps(
      PreemptConfig config,
      PreemptRules rules,
      NodeTable table,
      NodeLoad load,
      NodeSelection selection) {
    this.config = config;
    this.rules = rules;
    this.load = load;
    this.selection = selection;
    imagined = new NodeLoad(table);
  }

  /** {@code outranked} are in the order in which victims are considered. */
  boolean choose(
      JobQueueEntry entry, long[] candidates, List<RunningJob> outranked, Choice choice) {
    if (!config.gang() || outranked.isEmpty()) {
      return false;
    }
    imagined.copyFrom(load);
    return config.type() == PreemptConfig.Type.QOS
        ? chooseByQos(entry, candidates, outranked, choice)
        : chooseByTier(entry, candidates, outranked, choice);
  }

  /** Under partition_prio, a job that evicts some jobs may overlap others as well. */
  void releaseSuspendable(List<RunningJob> outranked, NodeLoad from) {
    if (config.type() == PreemptConfig.Type.PARTITION_PRIO) {
      outranked.stream().filter(this::isSuspendable).forEach(job -> releaseCpus(job, from));
    }
  }

  boolean isSuspendable(RunningJob job) {
    return rules.modeOf(job) == PreemptConfig.Mode.SUSPEND;
  }

  private boolean chooseByQos(
      JobQueueEntry entry, long[] candidates, List<RunningJob> outranked, Choice choice) {
    if (!isSuspendable(outranked.get(0))) {
      return false;
    }
    for (RunningJob job : outranked) {
      if (isSuspendable(job)) {
        releaseCpus(job, imagined);
        if (selection.toStart(entry.request, candidates, imagined, choice)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Slurm spares whole partitions, from the highest tier down, for as long as the job still fits.
   * In the rest it takes held CPUs as readily as idle ones, so it may stop more jobs than it must.
   */
  private boolean chooseByTier(
      JobQueueEntry entry, long[] candidates, List<RunningJob> outranked, Choice choice) {
    List<PartitionRecord> lowestFirst =
        outranked.stream()
            .map(job -> job.partition)
            .distinct()
            .sorted(
                Comparator.<PartitionRecord>comparingInt(each -> each.tier)
                    .thenComparingInt(each -> each.index))
            .toList();
    for (PartitionRecord partition : lowestFirst) {
      outranked.stream()
          .filter(job -> job.partition == partition)
          .forEach(job -> releaseCpus(job, imagined));
      if (selection.toStart(entry.request, candidates, imagined, choice)) {
        return true;
      }
    }
    return false;
  }

  private static void releaseCpus(RunningJob job, NodeLoad from) {
    from.remove(job.allocation);
    from.add(job.allocation.withoutCpus());
  }
}
