package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * The nodes that SuspendExcNodes, SuspendExcParts and SuspendExcStates keep from a timed suspend.
 */
final class Exclusions {
  /** {@code list:count} keeps that many of the list on. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Counted(long[] nodes, int count) {}

  private final Context context;
  private final Nodes nodes;
  private final long[] spared;
  private List<Counted> counted = List.of();
  private long[] always;
  private int states;

  Exclusions(Context context, Nodes nodes) {
    this.context = context;
    this.nodes = nodes;
    spared = context.noNodes();
    always = context.noNodes();
    read();
  }

  boolean hasCounts() {
    return !counted.isEmpty();
  }

  boolean covers(int node) {
    return Bits.has(always, node) || Bits.has(spared, node) || nodes.is(node, states);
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
    context.cadence().exclusions.put(command.key(), value);
    read();
    return null;
  }

  String text(String key) {
    return context.cadence().exclusions.getOrDefault(key, context.settings().text(key, ""));
  }

  /** Works out whom the counted rules protect now. Returns the nodes that they name. */
  long[] recount() {
    long[] named = context.noNodes();
    Arrays.fill(spared, 0);
    for (Counted rule : counted) {
      Bits.addAll(named, rule.nodes);
      int left = rule.count;
      for (int node = Bits.next(rule.nodes, 0); node >= 0; node = Bits.next(rule.nodes, node + 1)) {
        left -=
            !nodes.isIdle(node) && !nodes.is(node, NodeFlag.NOT_ON | NodeFlag.DRAIN | NodeFlag.DOWN)
                ? 1
                : 0;
      }
      for (int node = Bits.next(rule.nodes, 0);
          node >= 0 && left > 0;
          node = Bits.next(rule.nodes, node + 1)) {
        if (nodes.isIdle(node) && !nodes.is(node, NodeFlag.NOT_ON)) {
          Bits.add(spared, node);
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
            NodeDirectory.of(context.cluster()),
            fault -> context.feed().warn("SuspendExcNodes is ignored, as Slurm would: " + fault));
    always = nodes.maskOf(settings.always());
    List<Counted> rules = new ArrayList<>();
    settings
        .counted()
        .forEach(rule -> rules.add(new Counted(nodes.maskOf(rule.nodes()), rule.count())));
    // As in Slurm, a list without counts leaves earlier counted rules in force.
    counted = rules.isEmpty() ? counted : rules;
    states = settings.states().stream().mapToInt(NodeFlag::named).reduce(0, (a, b) -> a | b);
  }
}
