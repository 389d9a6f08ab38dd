package org.slurmtwin.simulator.controller.sched;

import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.policy.NodeWeight;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Moves a job that is about to start to the nodes that the site's {@link NodeWeight} prefers. */
public final class LightestNodes {
  private final Plugins plugins;
  private final NodeStates nodes;
  private final NodeSelection selection;

  public LightestNodes(Plugins plugins, NodeStates nodes, NodeSelection selection) {
    this.plugins = plugins;
    this.nodes = nodes;
    this.selection = selection;
  }

  /** {@code choice} holds Slurm's own choice among the candidates, and receives the new one. */
  void reconsider(JobQueueEntry entry, long[] candidates, Choice choice) {
    NodeWeight weight = plugins.nodeWeight().orElse(null);
    if (weight == null) {
      return;
    }
    long[] withRoom = candidates.clone();
    Bits.retainAll(withRoom, entry.request.eligible());
    if (!entry.request.sharesCpus()) {
      Bits.retainAll(withRoom, nodes.load.open());
    }
    int[] indexes = Bits.toArray(withRoom);
    long[] weights =
        Arrays.stream(indexes).mapToLong(node -> weight.weigh(entry.job.job, view(node))).toArray();
    long[] tiers = Arrays.stream(weights).distinct().sorted().toArray();
    long[] light = nodes.emptySet();
    // With the heaviest tier too, the choice would be Slurm's own.
    for (int tier = 0; tier < tiers.length - 1; tier++) {
      for (int i = 0; i < indexes.length; i++) {
        if (weights[i] == tiers[tier]) {
          Bits.add(light, indexes[i]);
        }
      }
      if (selection.fits(entry.request, light, nodes.load)) {
        checkState(selection.toStart(entry.request, light, nodes.load, choice));
        return;
      }
    }
  }

  private NodeWeight.Candidate view(int node) {
    NodeLoad load = nodes.load;
    return new NodeWeight.Candidate(
        nodes.table.name(node),
        nodes.table.spec(node),
        load.freeCpus(node),
        load.freeMemoryMb(node),
        Bits.has(load.idle(), node),
        !Bits.has(nodes.bootingOrOff, node));
  }
}
