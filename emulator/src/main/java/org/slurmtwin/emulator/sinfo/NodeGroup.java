package org.slurmtwin.emulator.sinfo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Partition;

/**
 * A line of sinfo. A partition of which no node is shown has a line with none.
 *
 * @param nodes by name, since two partitions that share a line may share nodes
 */
record NodeGroup(Partition partition, Map<String, NodeView> nodes) {

  /** The node that stands for all in what they have in common. */
  Optional<NodeView> first() {
    return nodes.isEmpty() ? Optional.empty() : Optional.of(nodes.values().iterator().next());
  }

  long sum(ToLongFunction<NodeView> amount) {
    return nodes.values().stream().mapToLong(amount).sum();
  }

  long count(Predicate<NodeView> which) {
    return nodes.values().stream().filter(which).count();
  }

  long least(ToLongFunction<NodeView> amount) {
    return nodes.values().stream().mapToLong(amount).min().orElse(0);
  }

  long most(ToLongFunction<NodeView> amount) {
    return nodes.values().stream().mapToLong(amount).max().orElse(0);
  }

  /** If partitions are named in the lines, each has one, and those first lines come first. */
  static List<NodeGroup> of(
      Map<Partition, List<NodeView>> shown,
      List<String> columns,
      Arguments arguments,
      NodeFields fields) {
    boolean perNode = arguments.has("Node");
    boolean perPartition =
        !perNode && (columns.contains("Partition") || columns.contains("PartitionName"));
    boolean ignoresPartitions = arguments.has("list-reasons");
    List<String> parting =
        columns.stream()
            .filter(field -> NodeFields.partsNodes(field, arguments.has("exact")))
            .toList();
    List<NodeGroup> firstLines = new ArrayList<>();
    List<NodeGroup> laterLines = new ArrayList<>();
    Map<List<Object>, NodeGroup> byKey = new HashMap<>();
    shown.forEach(
        (partition, nodes) -> {
          var first = new NodeGroup(partition, new LinkedHashMap<>());
          if (perPartition) {
            firstLines.add(first);
          }
          List<Object> common =
              columns.stream()
                  .filter(field -> !ignoresPartitions && NodeFields.isOfPartition(field))
                  .map(field -> fields.ofPartition(field, partition))
                  .toList();
          for (NodeView node : nodes) {
            List<Object> key =
                new ArrayList<>(perNode ? List.of(node.name(), partition.name()) : common);
            parting.forEach(field -> key.add(fields.ofNode(field, node)));
            NodeGroup group = byKey.get(key);
            if (group == null && perPartition && first.nodes().isEmpty()) {
              group = first;
            } else if (group == null) {
              group = new NodeGroup(partition, new LinkedHashMap<>());
              laterLines.add(group);
            }
            byKey.put(key, group);
            group.nodes().put(node.name(), node);
          }
        });
    firstLines.addAll(laterLines);
    return firstLines;
  }
}
