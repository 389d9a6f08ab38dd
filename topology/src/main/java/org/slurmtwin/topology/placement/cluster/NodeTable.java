package org.slurmtwin.topology.placement.cluster;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.HostlistFolder;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;

/** Gives each node of a cluster an index that it keeps for good. Immutable. */
public final class NodeTable {
  private final Cluster cluster;
  private final List<String> names = new ArrayList<>();
  private final List<NodeSpec> specs = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private final IdentityHashMap<Partition, long[]> members = new IdentityHashMap<>();
  private final IdentityHashMap<Topology, Supplier<SwitchTree>> trees = new IdentityHashMap<>();
  private final long[] existing;
  private final NodeKinds kinds;
  private final HostlistFolder folder;

  private NodeTable(Cluster cluster, @Nullable NodeTable earlier) {
    this.cluster = cluster;
    if (earlier != null) {
      names.addAll(earlier.names);
      specs.addAll(earlier.specs);
      indexes.putAll(earlier.indexes);
    }
    long[] present = new long[(names.size() + cluster.nodes().size() + 63) >> 6];
    for (Node node : cluster.nodes()) {
      Integer index = indexes.putIfAbsent(node.name(), names.size());
      Bits.add(present, index == null ? names.size() : index);
      if (index == null) {
        names.add(node.name());
        specs.add(node.spec());
      } else {
        specs.set(index, node.spec());
      }
    }
    existing = Arrays.copyOf(present, (names.size() + 63) >> 6);
    kinds = new NodeKinds(specs, earlier == null ? List.of() : earlier.kinds.gresTypes(), cluster);
    folder = new HostlistFolder(names);
    for (Partition partition : cluster.partitions()) {
      members.put(partition, setOf(partition.nodes()));
    }
    for (Topology topology : cluster.topologies()) {
      if (topology instanceof TreeTopology tree) {
        trees.put(tree, Suppliers.memoize(() -> new SwitchTree(this, tree)));
      }
    }
  }

  /** Returns one of the cluster's trees, by index. */
  public SwitchTree tree(TreeTopology topology) {
    return Objects.requireNonNull(trees.get(topology)).get();
  }

  /** Numbers the nodes in the cluster's order. */
  public static NodeTable of(Cluster cluster) {
    return new NodeTable(cluster, null);
  }

  /**
   * Returns the table after a reconfiguration. Known names keep their index and new ones are
   * appended; a dropped node keeps its index but is in no partition. Allocations stay valid.
   */
  public NodeTable next(Cluster changed) {
    return new NodeTable(changed, this);
  }

  public Cluster cluster() {
    return cluster;
  }

  /** The number of indexes, those of dropped nodes included. */
  public int size() {
    return names.size();
  }

  /** The length of a node set. */
  public int words() {
    return existing.length;
  }

  public boolean exists(int node) {
    return Bits.has(existing, node);
  }

  public String name(int node) {
    return names.get(node);
  }

  /** Returns -1 for a name that no node has ever had. */
  public int indexOf(String name) {
    return indexes.getOrDefault(name, -1);
  }

  public NodeSpec spec(int node) {
    return specs.get(node);
  }

  /** The CPUs that jobs can use. */
  public int cpus(int node) {
    return kinds.cpus(node);
  }

  public long[] members(Partition partition) {
    long[] known = members.get(partition);
    return known != null ? known : setOf(partition.nodes());
  }

  public Hostlist hostlist(JobResources allocation) {
    return folder.subset(allocation.nodes());
  }

  public NodeKinds kinds() {
    return kinds;
  }

  public long[] existing() {
    return existing;
  }

  /** Leaves out names of nodes that do not exist. */
  public int[] indexesOf(Hostlist hosts) {
    return hosts.names().stream()
        .mapToInt(this::indexOf)
        .filter(node -> node >= 0 && exists(node))
        .toArray();
  }

  public long[] setOf(Hostlist hosts) {
    long[] set = new long[words()];
    for (int node : indexesOf(hosts)) {
      Bits.add(set, node);
    }
    return set;
  }

  /** Whether jobs can share a core, so that the CPUs which they hold do not add up. */
  public boolean oversubscribes() {
    return PartitionRules.oversubscribes(cluster);
  }
}
