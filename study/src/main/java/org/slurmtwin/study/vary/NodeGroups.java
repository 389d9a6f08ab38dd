package org.slurmtwin.study.vary;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.VmArray;

/** The sets of nodes that a what-if can name. */
public final class NodeGroups {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+$");

  private NodeGroups() {}

  /** Returns {@code gpu} for {@code gpu12} or {@code gpu-12}. */
  public static String stem(String node) {
    return NUMBER.matcher(node).replaceFirst("");
  }

  static Map<String, List<String>> stems(Cluster cluster) {
    return cluster.nodes().stream()
        .map(Node::name)
        .collect(Collectors.groupingBy(NodeGroups::stem, TreeMap::new, Collectors.toList()));
  }

  /** A name means an array, else a partition, else the nodes whose names have that stem. */
  public static Map<String, Hostlist> of(Scenario variant, Scenario base) {
    Map<String, Hostlist> groups =
        new TreeMap<>(Maps.transformValues(stems(variant.cluster()), Hostlist::of));
    variant
        .cluster()
        .partitions()
        .forEach(partition -> groups.put(partition.name(), partition.nodes()));
    // Other parameters split an array into parts, which are still one group.
    Map<String, Hostlist> arrays = new HashMap<>();
    for (VmArray array : variant.cloud().arrays()) {
      arrays.merge(VmParameters.nameOfWhole(array, base.cloud()), array.nodes(), Hostlist::union);
    }
    groups.putAll(arrays);
    return groups;
  }
}
