package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.internal.Names;

/**
 * A cluster as its cloud describes it, whichever file that came from.
 *
 * @param arrays the compute nodes, in the order written
 * @param servers controller and login VMs, which run no jobs but are billed
 * @param runningGroups the placement group of each running VM that has one, by node name
 */
public record CloudCluster(
    String name,
    List<NodeArray> arrays,
    List<Server> servers,
    Map<String, String> runningGroups,
    SlurmSetup slurm) {
  /** The most nodes that slurmctld holds. */
  public static final int MAX_NODES = 65_536;

  /** VMs that run for as long as the cluster does. */
  public record Server(String name, VmSize size, int count) {}

  public CloudCluster {
    checkArgument(!name.isBlank(), "a cluster needs a name");
    arrays = List.copyOf(arrays);
    servers = List.copyOf(servers);
    runningGroups = ImmutableMap.copyOf(runningGroups);
  }

  /** Returns the name as {@code ClusterName} and host names have it. */
  public String slurmName() {
    return Names.forHost(name).toLowerCase(Locale.ROOT);
  }

  /** Returns every node, with dynamic arrays filled up to their limits. */
  public List<CloudNode> nodes() {
    List<CloudNode> nodes = new ArrayList<>();
    for (NodeArray array : arrays) {
      for (Bucket bucket : array.buckets()) {
        for (int i = 0; i < bucket.nodeCount(); i++) {
          nodes.add(node(bucket.namePrefix() + (bucket.firstNumber() + i), array, bucket));
        }
      }
    }
    return Collections.unmodifiableList(nodes);
  }

  /** Returns the one of {@link #nodes} that has this name. */
  public Optional<CloudNode> node(String nodeName) {
    for (NodeArray array : arrays) {
      for (Bucket bucket : array.buckets()) {
        if (bucket.hasNode(nodeName)) {
          return Optional.of(node(nodeName, array, bucket));
        }
      }
    }
    return Optional.empty();
  }

  private CloudNode node(String nodeName, NodeArray array, Bucket bucket) {
    String group = runningGroups.getOrDefault(nodeName, bucket.placementGroup());
    return new CloudNode(nodeName, array, bucket, group);
  }
}
