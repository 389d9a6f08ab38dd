package org.slurmtwin.simulator.controller.policy;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.distribute.Choice;

/**
 * Once backfill has found nodes for a job, PriorityWeightJobSize counts the CPUs that it would get
 * there, not those that it asked for: {@code -N2 --exclusive} asks for 2.
 */
public final class PlannedJobSize implements SchedulingRule {
  private final Priorities priorities;
  private final boolean roundsToCores;

  public PlannedJobSize(Cluster cluster, Priorities priorities) {
    this.priorities = priorities;
    roundsToCores =
        cluster.settings().options("SelectTypeParameters").values().keySet().stream()
                .anyMatch(word -> word.startsWith("CR_SOCKET"))
            || cluster.nodes().stream()
                .anyMatch(node -> node.spec().geometry().threadsPerCore() > 1);
  }

  @Override
  public void planned(JobQueueEntry entry, Choice nodes) {
    if (mayChange(entry)) {
      entry.job.plannedCpus = nodes.cpus();
      for (JobQueueEntry each : entry.job.entries) {
        priorities.updateSteadyFactors(each);
      }
    }
  }

  @Override
  public long nextChange(long now) {
    return Agenda.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !mayChange(entry);
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  /** Whether the job has yet to be planned, and could get other CPUs than it asks for. */
  private boolean mayChange(JobQueueEntry entry) {
    if (entry.job.plannedCpus > 0) {
      return false;
    }
    Resources asked = entry.job.status.request.resources();
    return roundsToCores
        || entry.request.wholeNodes()
        || !asked.gres().isEmpty()
        || (asked.tasks() == 0 && asked.maxNodes() != asked.minNodes());
  }
}
