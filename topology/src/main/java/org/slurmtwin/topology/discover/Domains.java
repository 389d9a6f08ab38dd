package org.slurmtwin.topology.discover;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;

/** Named groups of nodes with nothing known above them: NVLink domains or scale sets. */
public final class Domains {
  /** The group of the nodes that report no NVLink domain. */
  public static final String UNKNOWN = "block_unknown";

  private final Map<String, Hostlist> groups;
  private final List<Diagnostic> warnings;

  Domains(Map<String, Hostlist> groups, List<Diagnostic> warnings) {
    this.groups = groups;
    this.warnings = warnings;
  }

  /**
   * Reads lines of the form {@code host: answer}, where the answer is ClusterUUID and CliqueId in
   * any spelling of nvidia-smi's.
   *
   * @throws InputException if a line has no host, a host is in two domains, or none answered
   */
  public static Domains fromNvlink(RawData answers) {
    return new NvlinkReader(answers).read();
  }

  /**
   * Returns a group for each placement group, and {@code htc} for all the nodes that have none.
   * Nodes count whether they run or not.
   */
  public static Domains fromScaleSets(CloudCluster cluster) {
    return ScaleSets.of(cluster, array -> true);
  }

  /**
   * Returns the same for one partition's nodes.
   *
   * @throws InputException if there is no such partition
   */
  public static Domains fromScaleSets(CloudCluster cluster, String partition) {
    List<String> known = cluster.arrays().stream().map(NodeArray::partition).distinct().toList();
    if (!known.contains(partition)) {
      throw new InputException(
          Diagnostic.fatal(
              "unknown-partition",
              null,
              "there is no partition " + partition,
              "use one of " + String.join(", ", known)));
    }
    return ScaleSets.of(cluster, array -> array.partition().equals(partition));
  }

  /** Begins scale sets or NVLink domains whose members you know, such as from a cloud's API. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects the members of each group, in any order. */
  public static final class Builder {
    private final Map<String, String> groupOfNode = new HashMap<>();

    private Builder() {}

    /**
     * Adds the nodes of a hostlist to a group. In its name, what Slurm would not take becomes
     * {@code _}.
     *
     * @throws IllegalArgumentException if a node is in another group already
     */
    public Builder add(String group, String nodes) {
      checkArgument(!group.isEmpty(), "the group of %s needs a name", nodes);
      for (String node : Hostlist.parse(nodes).names()) {
        String first = groupOfNode.computeIfAbsent(node, unused -> group);
        checkArgument(first.equals(group), "%s is in both %s and %s", node, first, group);
      }
      return this;
    }

    public Domains build() {
      Map<String, List<String>> members = new TreeMap<>();
      groupOfNode.forEach(
          (node, group) -> members.computeIfAbsent(group, first -> new ArrayList<>()).add(node));
      Map<String, Hostlist> groups = new LinkedHashMap<>();
      members.forEach(
          (group, nodes) ->
              groups.put(ScaleSets.freeName(group, groups), Hostlist.sortedOf(nodes)));
      return new Domains(groups, List.of());
    }
  }

  /** Keeps these nodes only, and warns of those that are in no group. */
  public Domains only(Hostlist nodes) {
    Map<String, Hostlist> kept = new LinkedHashMap<>();
    groups.forEach(
        (name, members) -> {
          Hostlist wanted = members.intersect(nodes);
          if (!wanted.isEmpty()) {
            kept.put(name, wanted);
          }
        });
    List<Diagnostic> all = new ArrayList<>(warnings);
    Hosts.warnOfAbsent(all, nodes.minus(Hostlist.concat(kept.values())));
    return new Domains(kept, all);
  }

  /** Returns a block a group, the largest first and equal ones by name. */
  public Discovered<BlockTopology> toBlocks(String name, BlockRules rules) {
    List<Block> blocks = new ArrayList<>();
    groups.forEach((group, nodes) -> blocks.add(new Block(group, nodes)));
    blocks.sort(
        Comparator.comparingInt((Block block) -> -block.nodes().size()).thenComparing(Block::name));
    Discovered<BlockTopology> ruled = rules.apply(name, blocks);
    return new Discovered<>(
        ruled.topology(),
        ImmutableList.<Diagnostic>builder().addAll(warnings).addAll(ruled.warnings()).build());
  }

  /** Returns a leaf a group, by name, and no root: Slurm then keeps each job within one group. */
  public Discovered<TreeTopology> toTree(String name) {
    if (groups.isEmpty()) {
      throw new InputException(
          Diagnostic.fatal("no-nodes", null, "there is no node to put in a topology", ""));
    }
    List<Switch> leaves = new ArrayList<>();
    groups.forEach((group, nodes) -> leaves.add(new Switch(group, nodes, List.of())));
    leaves.sort(Comparator.comparing(Switch::name));
    return new Discovered<>(new TreeTopology(name, leaves), warnings);
  }
}
