package org.slurmtwin.emulator.scontrol;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.graph.Traverser;
import java.util.Map;
import java.util.function.BiPredicate;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;

/** {@code scontrol show topology}. */
final class TopologyText {
  private TopologyText() {}

  /** The filter is empty, a topology's name, or such as {@code node=n1} or {@code switch=s1}. */
  static String of(Cluster cluster, String filter) {
    String value = filter.substring(filter.indexOf('=') + 1);
    boolean named = !filter.isEmpty() && !filter.contains("=");
    Topology topology =
        cluster.topologies().stream()
            .filter(it -> !named || it.name().equals(filter))
            .findFirst()
            .orElse(null);
    if (topology == null && named) {
      throw new CommandFailure(
          0, "slurm_load_topo error: Requested topology configuration is not available");
    }
    BiPredicate<String, Hostlist> shown =
        (unit, nodes) ->
            named
                || filter.isEmpty()
                || (filter.matches("(?i)node=.*") ? nodes.contains(value) : unit.equals(value));
    var text = new StringBuilder();
    if (topology instanceof TreeTopology tree) {
      Map<String, Switch> byName = Maps.uniqueIndex(tree.switches(), Switch::name);
      Traverser<Switch> below =
          Traverser.forGraph(
              it -> Lists.transform(it.children(), name -> requireNonNull(byName.get(name))));
      for (Switch it : tree.switches()) {
        Hostlist nodes =
            Hostlist.concat(Iterables.transform(below.breadthFirst(it), Switch::nodes))
                .distinct()
                .sorted();
        if (shown.test(it.name(), nodes)) {
          text.append(
              "SwitchName=%s Level=%s LinkSpeed=1 Nodes=%s%s\n"
                  .formatted(
                      it.name(),
                      level(it, byName),
                      nodes,
                      it.isLeaf() ? "" : " Switches=" + Hostlist.of(it.children())));
        }
      }
    } else if (topology instanceof BlockTopology blocks) {
      for (int index = 0; index < blocks.blocks().size(); index++) {
        BlockTopology.Block it = blocks.blocks().get(index);
        if (shown.test(it.name(), it.nodes())) {
          text.append(
              "BlockName=%s BlockIndex=%s Nodes=%s BlockSize=%s\n"
                  .formatted(it.name(), index, it.nodes(), blocks.effectiveSizes().get(0)));
        }
      }
    }
    return text.toString();
  }

  /** 0 for a leaf. */
  private static int level(Switch it, Map<String, Switch> byName) {
    return it.isLeaf() ? 0 : level(requireNonNull(byName.get(it.children().get(0))), byName) + 1;
  }
}
