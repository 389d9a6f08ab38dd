package org.slurmtwin.simulator.controller.power;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * The nodes that SuspendExcNodes, SuspendExcParts and SuspendExcStates keep from a timed suspend.
 */
public final class ExcludedNodes {
  /** {@code list:count} keeps that many of the list on. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Counted(long[] nodes, int count) {}

  private final Map<String, String> updates;
  private final EventBus bus;
  private final NodeStates nodes;
  private final long[] sparedByCount;
  private List<Counted> counted = List.of();
  private long[] always;
  private int states;

  /** {@code updates} are the values that scontrol has set, which Slurm does not save. */
  public ExcludedNodes(Map<String, String> updates, EventBus bus, NodeStates nodes) {
    this.updates = updates;
    this.bus = bus;
    this.nodes = nodes;
    sparedByCount = nodes.emptySet();
    always = nodes.emptySet();
    read();
  }

  /** The present value of one of the three keys. */
  public String text(String key) {
    return updates.getOrDefault(key, nodes.table.cluster().settings().text(key, ""));
  }

  boolean hasCounts() {
    return !counted.isEmpty();
  }

  boolean covers(int node) {
    return Bits.has(always, node) || Bits.has(sparedByCount, node) || nodes.is(node, states);
  }

  /** Returns Slurm's refusal, if any. */
  @Nullable String update(AdminCommand.UpdateExclusions command) {
    String old = text(command.key());
    String value = command.value();
    if (command.edit() != AdminCommand.Edit.SET) {
      if (old.contains(":") || value.contains(":")) {
        return "Invalid node name specified: += and -= do not work beside a count";
      }
      Hostlist listed = Hostlist.parse(old);
      Hostlist change = Hostlist.parse(value);
      Hostlist result =
          command.edit() == AdminCommand.Edit.ADD ? listed.union(change) : listed.minus(change);
      value =
          command.key().equals("SuspendExcNodes")
              ? result.toString()
              : String.join(",", result.names());
    }
    updates.put(command.key(), value);
    read();
    return null;
  }

  /** Works out whom the counted rules protect now. Returns the nodes that they name. */
  long[] recount() {
    long[] named = nodes.emptySet();
    Arrays.fill(sparedByCount, 0);
    for (Counted rule : counted) {
      Bits.addAll(named, rule.nodes);
      int[] members = Bits.toArray(rule.nodes);
      int left = rule.count;
      for (int node : members) {
        boolean working =
            !nodes.isIdle(node)
                && !nodes.is(node, NodeFlag.NOT_ON | NodeFlag.DRAIN | NodeFlag.DOWN);
        left -= working ? 1 : 0;
      }
      for (int node : members) {
        if (left > 0 && nodes.isIdle(node) && !nodes.is(node, NodeFlag.NOT_ON)) {
          Bits.add(sparedByCount, node);
          left--;
        }
      }
    }
    return named;
  }

  private void read() {
    var settings =
        new SuspendExclusions(
            this::text,
            NodeDirectory.of(nodes.table.cluster()),
            fault -> bus.warn("SuspendExcNodes is ignored, as Slurm would: " + fault));
    always = nodes.setOf(settings.always());
    // As in Slurm, a list without counts leaves earlier counted rules in force.
    if (!settings.counted().isEmpty()) {
      counted =
          settings.counted().stream()
              .map(rule -> new Counted(nodes.setOf(rule.nodes()), rule.count()))
              .toList();
    }
    states = settings.states().stream().mapToInt(NodeFlag::named).reduce(0, (a, b) -> a | b);
  }
}
