package org.slurmtwin.emulator.scontrol;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.function.Predicate;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;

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
    Map<String, Hostlist> units = topology == null ? Map.of() : topology.units();
    Predicate<String> shown =
        unit ->
            named
                || filter.isEmpty()
                || (filter.matches("(?i)node=.*")
                    ? units.getOrDefault(unit, Hostlist.EMPTY).contains(value)
                    : unit.equals(value));
    var text = new StringBuilder();
    if (topology instanceof TreeTopology tree) {
      Map<String, TreeTopology.Switch> byName =
          Maps.uniqueIndex(tree.switches(), TreeTopology.Switch::name);
      for (TreeTopology.Switch it : tree.switches()) {
        if (shown.test(it.name())) {
          text.append(
              "SwitchName=%s Level=%s LinkSpeed=1 Nodes=%s%s\n"
                  .formatted(
                      it.name(),
                      level(it, byName),
                      units.getOrDefault(it.name(), it.nodes()).sorted(),
                      it.isLeaf() ? "" : " Switches=" + Hostlist.of(it.children())));
        }
      }
    } else if (topology instanceof BlockTopology blocks) {
      for (int index = 0; index < blocks.blocks().size(); index++) {
        BlockTopology.Block it = blocks.blocks().get(index);
        if (shown.test(it.name())) {
          text.append(
              "BlockName=%s BlockIndex=%s Nodes=%s BlockSize=%s\n"
                  .formatted(it.name(), index, it.nodes(), blocks.effectiveSizes().get(0)));
        }
      }
    }
    return text.toString();
  }

  private static int level(TreeTopology.Switch it, Map<String, TreeTopology.Switch> byName) {
    return it.children().stream()
        .mapToInt(child -> level(requireNonNull(byName.get(child)), byName) + 1)
        .max()
        .orElse(0);
  }
}
