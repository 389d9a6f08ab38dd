package org.slurmtwin.simulator.controller.policy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.config.ControllerConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Once backfill has found nodes for a job, PriorityWeightJobSize counts the CPUs that it would get
 * there, not those that it asked for: {@code -N2 --exclusive} asks for 2.
 *
 * <p>Slurm takes the latest plan, but reads it only at a recalculation. So after a job's first
 * plan, only the cycles just before a recalculation count here.
 */
public final class PlannedJobSize implements SchedulingRule {
  private final NodeTable table;
  private final DaemonClock clock;
  private final long period;
  private final long cycleInterval;
  private final Priorities priorities;
  private final boolean roundsToCores;
  private boolean anyVaries;
  private final Map<NormalizedRequest, Boolean> hasMixedNodes = new HashMap<>();

  public PlannedJobSize(
      ControllerConfig config, NodeTable table, DaemonClock clock, Priorities priorities) {
    Cluster cluster = table.cluster();
    this.table = table;
    this.clock = clock;
    period = config.priority().calcPeriod();
    cycleInterval = config.backfill().interval();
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
    return anyVaries ? Math.max(now, nextRecalculation() - cycleInterval) : EventQueue.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !mayChange(entry);
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  private long nextRecalculation() {
    return clock.nextPeriodic(Phase.PRIORITY, clock.now(), period);
  }

  /** Whether one plan can give the job more CPUs than another. */
  private boolean varies(JobQueueEntry entry) {
    Resources asked = entry.job.status.request.resources();
    boolean range = asked.maxNodes() > asked.minNodes() && asked.minNodes() > 0;
    if (!entry.request.wholeNodes()) {
      return range && asked.tasks() == 0;
    }
    return range
        || hasMixedNodes.computeIfAbsent(
            entry.request.avoidingNone(),
            request ->
                Arrays.stream(Bits.toArray(request.eligible())).map(table::cpus).distinct().count()
                    > 1);
  }

  /** Whether planning the job now could change its size. */
  private boolean mayChange(JobQueueEntry entry) {
    boolean varies = varies(entry);
    anyVaries |= varies;
    if (entry.job.plannedCpus > 0) {
      return varies && nextRecalculation() - clock.now() <= cycleInterval;
    }
    Resources asked = entry.job.status.request.resources();
    return roundsToCores
        || entry.request.wholeNodes()
        || !asked.gres().isEmpty()
        || (asked.tasks() == 0 && asked.maxNodes() != asked.minNodes());
  }
}
