package org.slurmtwin.simulator.controller;

import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Hands an scontrol or scancel line to the part that it concerns. */
final class Commands {
  private final Daemon daemon;
  private final Context context;
  private final ObjIntConsumer<Cluster> swap;

  /** {@code swap} goes on with an edited configuration, whose new nodes get the given flags. */
  Commands(Daemon daemon, ObjIntConsumer<Cluster> swap) {
    this.daemon = daemon;
    this.swap = swap;
    context = daemon.context;
  }

  /** Returns Slurm's refusal, if any. */
  @Nullable String run(AdminCommand command) {
    if (command instanceof AdminCommand.UpdateNodes update) {
      return new NodeCommands(context, daemon).update(update);
    } else if (command instanceof AdminCommand.OnJobs onJobs) {
      return new JobCommands(context, daemon).apply(onJobs);
    } else if (command instanceof AdminCommand.UpdateJob update) {
      return new JobCommands(context, daemon).update(update);
    } else if (command instanceof AdminCommand.UpdateExclusions update) {
      return exclude(update);
    } else if (command instanceof AdminCommand.CreateReservation create) {
      return new ReservationCommands(context, daemon).create(create.settings());
    } else if (command instanceof AdminCommand.UpdateReservation update) {
      return new ReservationCommands(context, daemon).update(update.name(), update.changes());
    } else if (command instanceof AdminCommand.DeleteReservation delete) {
      return new ReservationCommands(context, daemon).delete(delete.name());
    } else if (command instanceof AdminCommand.UpdatePartition update) {
      return updatePartition(update);
    } else if (command instanceof AdminCommand.CreateNodes create) {
      return addNodes(create.definition(), false);
    } else if (command instanceof AdminCommand.DeleteNodes delete) {
      return deleteNodes(delete.namedNodes());
    }
    throw new IllegalArgumentException(command + " acts on the controller's hosts");
  }

  private @Nullable String exclude(AdminCommand.UpdateExclusions update) {
    PowerScan scan = daemon.power.scan();
    if (scan == null) {
      return null;
    }
    String refusal = scan.exclusions.update(update);
    scan.reconsiderAll();
    context.changes().nodeStamped();
    return refusal;
  }

  private @Nullable String updatePartition(AdminCommand.UpdatePartition update) {
    if (context.cluster().partition(update.name()).isEmpty()) {
      return "Invalid partition name specified";
    }
    context.changes().requestPass();
    swap.accept(
        ClusterEdits.withPartitionKeys(context.cluster(), update.name(), update.changes()), 0);
    return null;
  }

  /** {@code bySlurmd} if the nodes ask for it themselves, and so need no state. */
  @Nullable String addNodes(String definition, boolean bySlurmd) {
    Cluster cluster = context.cluster();
    List<Node> added;
    try {
      added = ClusterEdits.parseNodes(cluster, definition);
    } catch (InputException e) {
      return e.diagnostics().get(0).message();
    }
    if (!cluster.settings().text("SelectType", "cons_tres").endsWith("cons_tres")) {
      return "Node creation only compatible with select/cons_tres";
    }
    if (!bySlurmd
        && added.stream()
            .anyMatch(
                node ->
                    !Set.of(NodeSpec.InitialState.CLOUD, NodeSpec.InitialState.FUTURE)
                        .contains(node.spec().state()))) {
      return "Only State=FUTURE and State=CLOUD allowed for nodes created by scontrol";
    }
    if (!Bits.isEmpty(daemon.nodes.maskOf(Hostlist.of(added.stream().map(Node::name).toList())))) {
      return "Node already exists";
    }
    if (cluster.nodes().size() + added.size() > cluster.settings().number("MaxNodeCount", 0)) {
      return "Node table is full: raise MaxNodeCount";
    }
    swap.accept(ClusterEdits.withNodes(cluster, added), NodeFlag.DYNAMIC_NORM);
    return null;
  }

  private @Nullable String deleteNodes(Hostlist names) {
    long[] named = daemon.nodes.maskOf(names);
    if (Bits.count(named) < names.distinct().size()) {
      return "Invalid node name specified";
    }
    for (int node = Bits.next(named, 0); node >= 0; node = Bits.next(named, node + 1)) {
      if (!daemon.nodes.is(node, NodeFlag.DYNAMIC_NORM)) {
        return "Can't delete non-dynamic node " + context.table().name(node);
      }
      if (!daemon.nodes.isIdle(node)
          || daemon.nodes.is(node, NodeFlag.COMPLETING | NodeFlag.RESERVED)) {
        return "Requested nodes are busy";
      }
    }
    swap.accept(ClusterEdits.withoutNodes(context.cluster(), names), 0);
    return null;
  }
}
