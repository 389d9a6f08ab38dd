package org.slurmtwin.simulator.controller.node;

import org.slurmtwin.simulator.controller.config.PowerConfig;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/** Asks placement for a job's nodes, with those that would have to boot ranked behind the rest. */
public final class NodeSelection {
  private final Selector selector;
  private final NodeTable table;
  private final NodeRanking toStart;
  private final NodeRanking toPlan;

  public NodeSelection(Selector selector, NodeStates nodes, PowerConfig power) {
    this.selector = selector;
    table = nodes.table;
    toPlan = power.enabled() ? NodeRanking.of(nodes.bootingOrOff) : NodeRanking.NONE;
    toStart =
        !power.enabled()
            ? NodeRanking.NONE
            : power.bootingRanksLower()
                ? NodeRanking.of(nodes.booting, nodes.off)
                : NodeRanking.of(nodes.off);
  }

  public Choice newChoice() {
    return new Choice(table);
  }

  /** Chooses as Slurm does for a job that is to start now. */
  public boolean toStart(
      NormalizedRequest request, long[] candidates, NodeLoad load, Choice choice) {
    return selector.choose(request, candidates, load, toStart, choice);
  }

  /** Chooses as backfill does while it plans, where booting nodes rank with those that are off. */
  public boolean toPlan(
      NormalizedRequest request, long[] candidates, NodeLoad load, Choice choice) {
    return selector.choose(request, candidates, load, toPlan, choice);
  }

  public boolean choose(
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking,
      Choice choice) {
    return selector.choose(request, candidates, load, ranking, choice);
  }

  /** False only if too few of the candidates have room, as they would with more jobs on them. */
  public boolean mayFit(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return selector.mayFit(request, candidates, load);
  }

  /** The same, but slower, and it also adds up the CPUs that they offer. */
  public boolean offersMayFit(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return selector.offersMayFit(request, candidates, load);
  }

  /** Drops the candidates that lack room for the job, and returns how many are left. */
  public int keepWithRoom(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return selector.keepWithRoom(request, candidates, load);
  }

  public boolean fits(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return selector.fits(request, candidates, load, toStart);
  }
}
