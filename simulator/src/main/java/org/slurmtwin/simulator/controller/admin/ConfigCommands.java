package org.slurmtwin.simulator.controller.admin;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.topology.placement.cluster.Bits;

/** The commands that edit the running configuration: partitions and dynamic nodes. */
public final class ConfigCommands {
  /** Has the same slurmctld process go on with an edited configuration. */
  @FunctionalInterface
  public interface Reload {
    void with(Cluster edited, int flagsOfNewNodes);
  }

  private static final Set<NodeSpec.InitialState> CREATABLE =
      EnumSet.of(NodeSpec.InitialState.CLOUD, NodeSpec.InitialState.FUTURE);

  private final Cluster cluster;
  private final NodeStates nodes;
  private final SchedulerWakeups wakeups;
  private final Reload reload;

  public ConfigCommands(NodeStates nodes, SchedulerWakeups wakeups, Reload reload) {
    this.nodes = nodes;
    this.wakeups = wakeups;
    this.reload = reload;
    cluster = nodes.table.cluster();
  }

  /** {@code bySlurmd} if the nodes ask for it themselves, and so need no state. */
  public @Nullable String addNodes(String definition, boolean bySlurmd) {
    try {
      return addNodes(ClusterEdits.parseNodes(cluster, definition), bySlurmd);
    } catch (InputException e) {
      return e.diagnostics().get(0).message();
    }
  }

  public @Nullable String addNodes(List<Node> added, boolean bySlurmd) {
    if (!cluster.settings().text("SelectType", "cons_tres").endsWith("cons_tres")) {
      return "Node creation only compatible with select/cons_tres";
    }
    if (!bySlurmd && added.stream().anyMatch(node -> !CREATABLE.contains(node.spec().state()))) {
      return "Only State=FUTURE and State=CLOUD allowed for nodes created by scontrol";
    }
    if (!Bits.isEmpty(nodes.setOf(Hostlist.of(added.stream().map(Node::name).toList())))) {
      return "Node already exists";
    }
    if (cluster.nodes().size() + added.size() > cluster.settings().number("MaxNodeCount", 0)) {
      return "Node table is full: raise MaxNodeCount";
    }
    reload.with(ClusterEdits.withNodes(cluster, added), NodeFlag.DYNAMIC_NORM);
    return null;
  }

  @Nullable String deleteNodes(Hostlist names) {
    long[] named = nodes.setOf(names);
    if (Bits.count(named) < names.distinct().size()) {
      return "Invalid node name specified";
    }
    for (int node : Bits.toArray(named)) {
      if (!nodes.is(node, NodeFlag.DYNAMIC_NORM)) {
        return "Can't delete non-dynamic node " + nodes.table.name(node);
      }
      if (!nodes.isIdle(node) || nodes.is(node, NodeFlag.COMPLETING | NodeFlag.RESERVED)) {
        return "Requested nodes are busy";
      }
    }
    reload.with(ClusterEdits.withoutNodes(cluster, names), 0);
    return null;
  }

  @Nullable String updatePartition(AdminCommand.UpdatePartition update) {
    if (cluster.partition(update.name()).isEmpty()) {
      return "Invalid partition name specified";
    }
    wakeups.requestPass();
    reload.with(ClusterEdits.withPartitionKeys(cluster, update.name(), update.changes()), 0);
    return null;
  }
}
