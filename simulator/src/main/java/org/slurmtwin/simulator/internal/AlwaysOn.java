package org.slurmtwin.simulator.internal;

import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;

/**
 * The cloud nodes that a site keeps on by excluding them from suspension. Slurm never starts such a
 * node unless a job needs it, but the site or its cloud did so long before time 0, and pays for it.
 */
public final class AlwaysOn {
  private AlwaysOn() {}

  /** The nodes that are excluded by name or partition, and the first of each {@code list:count}. */
  public static Hostlist nodes(Cluster cluster) {
    var exclusions =
        new SuspendExclusions(
            key -> cluster.settings().text(key, ""), NodeDirectory.of(cluster), fault -> {});
    Hostlist nodes = exclusions.always();
    for (SuspendExclusions.Counted rule : exclusions.counted()) {
      nodes = nodes.union(Hostlist.of(rule.nodes().names().stream().limit(rule.count()).toList()));
    }
    return nodes;
  }

  /** Of those, the VMs of an array and the {@code declared} ones, which are on at time 0. */
  public static Hostlist atTimeZero(Cluster cluster, CloudSettings cloud, Hostlist declared) {
    if (cloud.arrays().isEmpty() && declared.isEmpty()) {
      return Hostlist.EMPTY;
    }
    Hostlist inArrays = Hostlist.concat(cloud.arrays().stream().map(VmArray::nodes).toList());
    return nodes(cluster).intersect(inArrays.union(declared));
  }

  /** Returns the cluster with these nodes up from the start, as fixed nodes are. */
  public static Cluster started(Cluster cluster, Hostlist nodes) {
    Set<String> names = Set.copyOf(nodes.names());
    return names.isEmpty()
        ? cluster
        : cluster.withSpecs(
            node ->
                node.spec().state() == NodeSpec.InitialState.CLOUD && names.contains(node.name()),
            spec -> spec.withState(NodeSpec.InitialState.UNKNOWN));
  }
}
