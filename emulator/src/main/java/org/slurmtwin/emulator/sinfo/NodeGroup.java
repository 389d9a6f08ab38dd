package org.slurmtwin.emulator.sinfo;

import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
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
}
