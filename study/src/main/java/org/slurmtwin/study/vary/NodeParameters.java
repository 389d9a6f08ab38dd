package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.internal.Spelling;

/** How many nodes there are, and how they form blocks. */
final class NodeParameters {
  private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{0,9})");

  /** A list of nodes in slurm.conf, gres.conf or a topology, before any count or comment. */
  private static final Pattern LIST =
      Pattern.compile(
          "(?im)((?:\\b(?:NodeName|Nodes|SuspendExcNodes)\\s*=|\\bnodes:)[ \\t]*\"?)([\\w.,\\[\\]-]+)");

  private static final String TOPOLOGY = "topology.conf";

  private NodeParameters() {}

  /** Finds one of the {@link NodeGroups}, else a node of that name. */
  static Hostlist group(Draft draft, String name) {
    Map<String, Hostlist> groups = NodeGroups.of(draft.scenario(), draft.base());
    Map<String, List<String>> stems = NodeGroups.stems(draft.cluster());
    if (!groups.containsKey(name)
        && stems.values().stream().anyMatch(nodes -> nodes.contains(name))) {
      return Hostlist.of(List.of(name));
    }
    if (name.isEmpty() && stems.size() == 1) {
      return Hostlist.of(stems.values().iterator().next());
    }
    Hostlist nodes = groups.getOrDefault(name, Hostlist.EMPTY);
    checkArgument(
        !nodes.isEmpty(),
        "%s; put one of these after a dot: %s",
        name.isEmpty()
            ? "the cluster has several kinds of node"
            : "no array, partition or nodes are named " + name,
        String.join(", ", Spelling.nearest(name, groups.keySet(), 8)));
    return nodes.sorted();
  }

  /** Slurm overrules a CPUs that the layout on the node's line contradicts, so that must follow. */
  static void fitLayout(Draft draft, String group, int cpus) {
    Hostlist nodes = group(draft, group);
    Map<Geometry, List<String>> layouts =
        draft.cluster().nodes().stream()
            .filter(node -> nodes.contains(node.name()))
            .collect(
                Collectors.groupingBy(
                    node -> node.spec().geometry(),
                    LinkedHashMap::new,
                    Collectors.mapping(Node::name, Collectors.toList())));
    layouts.forEach((old, names) -> draft.stage(conf -> withLayout(conf, names, old, cpus)));
  }

  private static ConfEditor withLayout(
      ConfEditor conf, List<String> names, Geometry old, int cpus) {
    if (VmParameters.GEOMETRY.stream().allMatch(key -> conf.getNode(names.get(0), key).isEmpty())) {
      return conf;
    }
    String nodes = Hostlist.of(names).toString();
    int perCoreOfEachSocket = Math.max(1, old.cpus() / old.coresPerSocket());
    if (cpus % perCoreOfEachSocket == 0) {
      return conf.setNodes(nodes, "CoresPerSocket", Integer.toString(cpus / perCoreOfEachSocket));
    }
    ConfEditor edited = conf;
    for (String key : VmParameters.GEOMETRY) {
      edited =
          conf.getNode(names.get(0), key).isPresent() ? edited.setNodes(nodes, key, "1") : edited;
    }
    return edited.setNodes(nodes, "CoresPerSocket", Integer.toString(cpus));
  }

  /** Takes away the group's last nodes, or adds more like its last. */
  static void resize(Draft draft, String group, int count) {
    List<String> names = group(draft, group).names();
    if (count < names.size()) {
      Hostlist gone = Hostlist.of(names.subList(count, names.size()));
      draft.edit(conf -> conf.removeNodes(gone.toString()));
      draft.replaceArrays(
          array ->
              List.of(VmParameters.part(array, "", array.nodes().minus(gone), array.offers())));
    } else if (count > names.size()) {
      String last = names.get(names.size() - 1);
      grow(draft, last, namesAfter(last, count - names.size(), draft.cluster()));
    }
  }

  private static Hostlist namesAfter(String last, int count, Cluster cluster) {
    Matcher parts = NUMBERED.matcher(last);
    checkState(parts.matches());
    Set<String> taken = cluster.nodes().stream().map(Node::name).collect(Collectors.toSet());
    return Hostlist.of(
        LongStream.iterate(Long.parseLong("0" + parts.group(2)) + 1, number -> number + 1)
            .mapToObj(
                number ->
                    parts.group(1)
                        + Strings.padStart(Long.toString(number), parts.group(2).length(), '0'))
            .filter(name -> !taken.contains(name))
            .limit(count)
            .toList());
  }

  /** The new nodes join every list that holds the last one. */
  static void grow(Draft draft, String last, Hostlist added) {
    Function<MatchResult, String> extend =
        list -> {
          boolean holds = holds(list.group(2), last);
          return Matcher.quoteReplacement(
              holds ? list.group(1) + Hostlist.parse(list.group(2)).union(added) : list.group());
        };
    draft.write(
        new TreeMap<>(
            Maps.transformValues(draft.files(), text -> LIST.matcher(text).replaceAll(extend))));
    if (!draft.cluster().topologies().isEmpty()) {
      draft.assume("added nodes join the switch or block of " + last);
    }
    draft.replaceArrays(
        array -> {
          if (!array.nodes().contains(last)) {
            return List.of(array);
          }
          draft.step("the array " + array.name() + " has " + array.nodes().union(added));
          return List.of(
              VmParameters.part(array, "", array.nodes().union(added), uncapped(array.offers())));
        });
  }

  private static boolean holds(String list, String node) {
    try {
      return Hostlist.parse(list).contains(node);
    } catch (IllegalArgumentException e) {
      return false; // words in a comment, say
    }
  }

  /** An array's own cap would undo the change. Quotas still hold. */
  private static List<Offer> uncapped(List<Offer> offers) {
    return offers.stream()
        .map(
            offer ->
                new Offer(
                    offer.size(),
                    offer.spot(),
                    offer.limits().stream()
                        .filter(limit -> limit.scope() != Limit.Scope.ARRAY)
                        .toList()))
        .toList();
  }

  /** Sets BlockSizes; a cluster without blocks is first cut into blocks of that size. */
  static void blocks(Draft draft, int size) {
    checkArgument(size > 0, "a block needs a node; give 1 or more");
    Map<String, String> files = new TreeMap<>(draft.files());
    checkArgument(
        !files.containsKey("topology.yaml"),
        "block_size edits topology.conf, but this cluster has a topology.yaml; compare copies of it instead");
    var text = new StringBuilder();
    if (draft.cluster().topologies().stream().anyMatch(BlockTopology.class::isInstance)) {
      text.append(
              files
                  .getOrDefault(TOPOLOGY, "")
                  .replaceAll("(?im)^\\s*BlockSizes\\s*=.*", "")
                  .stripTrailing())
          .append('\n');
    } else {
      int number = 0;
      for (List<Node> block : Lists.partition(draft.cluster().nodes(), size)) {
        text.append(
            "BlockName=b"
                + ++number
                + " Nodes="
                + Hostlist.of(block.stream().map(Node::name).toList())
                + "\n");
      }
      draft.assume("blocks are cut from the nodes in the order of their names");
    }
    files.put(TOPOLOGY, text + "BlockSizes=" + size + "\n");
    draft.write(
        ConfEditor.of(files)
            .version(draft.cluster().version())
            .set("TopologyPlugin", "topology/block")
            .files());
  }
}
