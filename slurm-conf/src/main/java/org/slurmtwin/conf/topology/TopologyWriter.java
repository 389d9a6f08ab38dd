package org.slurmtwin.conf.topology;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.model.internal.Behavior;

/**
 * Writes topology.conf and topology.yaml. Each text is read back as the release would read it, and
 * returned only if it gives the same topologies.
 */
public final class TopologyWriter {
  static final String HEADER = "# Needs TopologyPlugin=topology/";

  private static final int MAX_SWITCH_NAME = 64;
  private static final Pattern PLAIN_SCALAR =
      Pattern.compile("(?i)(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\\w.,\\[\\]-]*+");

  private TopologyWriter() {}

  /**
   * Returns the text of topology.conf, which holds no name.
   *
   * @throws InputException if the release would refuse it
   */
  public static String conf(Topology topology, SlurmVersion version) {
    if (topology instanceof Topology.Flat) {
      throw refusal(
          topology.name() + " is flat, which topology.conf cannot say",
          "leave TopologyPlugin unset, and write no file");
    }
    String plugin = topology instanceof TreeTopology ? "tree" : "block";
    String text =
        HEADER + plugin + " in slurm.conf.\n" + String.join("\n", confLines(topology)) + "\n";
    check(
        List.of(topology.named(Topology.DEFAULT_NAME)),
        () -> List.of(TopologyFiles.parseConf("topology.conf (not written)", text, version)));
    return text;
  }

  /**
   * Returns the text of topology.yaml. The first topology is the cluster's default.
   *
   * @throws InputException if the release would refuse it, or ignore it
   */
  public static String yaml(List<Topology> topologies, SlurmVersion version) {
    checkArgument(!topologies.isEmpty(), "topology.yaml needs a topology");
    if (!version.has(Behavior.TOPOLOGY_YAML)) {
      throw refusal("Slurm " + version + " does not read topology.yaml", "write topology.conf");
    }
    var yaml = new StringBuilder("---\n");
    Set<String> names = new HashSet<>();
    for (Topology topology : topologies) {
      if (!names.add(topology.name())) {
        throw refusal("two topologies are named " + topology.name(), "rename one");
      }
      yaml.append("- topology: ").append(scalar(topology.name()));
      yaml.append("\n  cluster_default: ").append(names.size() == 1).append('\n');
      if (topology instanceof TreeTopology tree) {
        appendTree(yaml, tree);
      } else if (topology instanceof BlockTopology blocks) {
        appendBlocks(yaml, blocks);
      } else {
        yaml.append("  flat: true\n");
      }
    }
    String text = yaml.toString();
    check(topologies, () -> TopologyFiles.parseYaml("topology.yaml (not written)", text, version));
    return text;
  }

  static List<String> confLines(Topology topology) {
    List<String> lines = new ArrayList<>();
    if (topology instanceof TreeTopology tree) {
      for (Switch each : tree.switches()) {
        String children = each.isLeaf() ? "" : " Switches=" + Hostlist.of(each.children());
        lines.add("SwitchName=" + each.name() + confNodes(each.nodes()) + children);
      }
    } else if (topology instanceof BlockTopology blocks) {
      blocks.blocks().forEach(b -> lines.add("BlockName=" + b.name() + confNodes(b.nodes())));
      if (!blocks.sizes().isEmpty()) {
        lines.add("BlockSizes=" + Joiner.on(',').join(blocks.sizes()));
      }
    }
    return lines;
  }

  private static String confNodes(Hostlist nodes) {
    return nodes.isEmpty() ? "" : " Nodes=" + nodes;
  }

  private static void appendTree(StringBuilder yaml, TreeTopology tree) {
    yaml.append("  tree:\n    switches:\n");
    for (Switch each : tree.switches()) {
      yaml.append("      - switch: ").append(scalar(each.name())).append('\n');
      appendList(yaml, "nodes", each.nodes());
      appendList(yaml, "children", Hostlist.of(each.children()));
    }
  }

  private static void appendBlocks(StringBuilder yaml, BlockTopology topology) {
    yaml.append("  block:\n").append(topology.sizes().isEmpty() ? "" : "    block_sizes:\n");
    topology.sizes().forEach(size -> yaml.append("      - ").append(size).append('\n'));
    yaml.append("    blocks:\n");
    for (Block block : topology.blocks()) {
      yaml.append("      - block: ").append(scalar(block.name())).append('\n');
      appendList(yaml, "nodes", block.nodes());
    }
  }

  private static void appendList(StringBuilder yaml, String key, Hostlist list) {
    if (!list.isEmpty()) {
      yaml.append("        ").append(key).append(": ").append(scalar(list.toString())).append('\n');
    }
  }

  private static String scalar(String text) {
    return PLAIN_SCALAR.matcher(text).matches() ? text : "'" + text.replace("'", "''") + "'";
  }

  private static void check(List<Topology> meant, Supplier<List<Topology>> readBack) {
    for (Topology topology : meant) {
      if (!(topology instanceof Topology.Flat) && topology.units().isEmpty()) {
        throw refusal("no node is left in topology " + topology.name(), "keep at least one");
      }
      if (topology instanceof TreeTopology tree) {
        for (Switch each : tree.switches()) {
          if (each.name().length() > MAX_SWITCH_NAME) {
            throw refusal(
                "the switch name " + each.name() + " is over 64 characters", "shorten it");
          }
        }
      }
    }
    if (!readBack.get().equals(meant)) {
      throw refusal(
          "Slurm would read a name in this topology as something else",
          "use letters, digits, '.', '_' and '-' in the names of nodes, switches and blocks");
    }
  }

  private static InputException refusal(String message, String fix) {
    return new InputException(Diagnostic.fatal("unwritable-topology", null, message, fix));
  }
}
