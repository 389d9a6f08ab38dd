package org.slurmtwin.simulator.controller.power;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.PowerConfig;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRule;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.distribute.Choice;

/** max_powered_nodes: holds a job whose start would have too many nodes on. */
public final class MaxPoweredNodes implements SchedulingRule {
  private final long most;
  private final NodeStates nodes;

  public MaxPoweredNodes(PowerConfig config, NodeStates nodes) {
    most = config.maxPoweredNodes();
    this.nodes = nodes;
  }

  @Override
  public @Nullable JobReason holdsOn(JobQueueEntry entry, Choice chosen) {
    long[] asleep = nodes.off.clone();
    Bits.retainAll(asleep, nodes.load.idle());
    int powered = nodes.table.cluster().nodes().size() - Bits.count(asleep);
    Bits.retainAll(asleep, chosen.nodes());
    boolean tooMany = !Bits.isEmpty(asleep) && powered + Bits.count(asleep) > most;
    return tooMany ? PendingReason.MAX_POWERED_NODES : null;
  }

  @Override
  public long nextChange(long now) {
    return EventQueue.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }
}
