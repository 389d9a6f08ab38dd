package org.slurmtwin.model.power;

import java.util.List;
import java.util.function.Predicate;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.Partition;

/** What the names in a list of nodes stand for, in a configuration or in a running cluster. */
public interface NodeDirectory {
  Hostlist all();

  Hostlist withFeature(String feature);

  /** Empty if there is no such partition. */
  Hostlist inPartition(String name);

  List<NodeSet> nodeSets();

  /**
   * Expands a list that may name node sets, or be {@code ALL}. Unknown names stay in it.
   *
   * @throws IllegalArgumentException if the list is no hostlist
   */
  default Hostlist resolve(String list) {
    if (list.equalsIgnoreCase("ALL")) {
      return all();
    }
    Hostlist listed = Hostlist.parse(list);
    Hostlist nodes = listed;
    for (NodeSet set : nodeSets()) {
      if (listed.contains(set.name())) {
        nodes =
            nodes
                .minus(Hostlist.of(List.of(set.name())))
                .union(set.listed())
                .union(withFeature(set.feature()));
      }
    }
    return nodes;
  }

  static NodeDirectory of(Cluster cluster) {
    return new NodeDirectory() {
      @Override
      public Hostlist all() {
        return matching(node -> true);
      }

      @Override
      public Hostlist withFeature(String feature) {
        return matching(node -> node.spec().features().contains(feature));
      }

      @Override
      public Hostlist inPartition(String name) {
        return cluster.partition(name).map(Partition::nodes).orElse(Hostlist.EMPTY);
      }

      @Override
      public List<NodeSet> nodeSets() {
        return cluster.nodeSets();
      }

      private Hostlist matching(Predicate<Node> test) {
        return Hostlist.of(cluster.nodes().stream().filter(test).map(Node::name).toList());
      }
    };
  }
}
