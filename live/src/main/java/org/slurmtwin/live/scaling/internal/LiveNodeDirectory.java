package org.slurmtwin.live.scaling.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.power.NodeDirectory;

/**
 * The nodes of a running cluster. No command prints its node sets, so slurm.conf is read for them.
 */
final class LiveNodeDirectory implements NodeDirectory {
  private final List<NodeStatus> nodes;
  private final Map<String, String> slurmConfig;
  private final ActionLog log;
  private @Nullable List<NodeSet> sets;

  LiveNodeDirectory(List<NodeStatus> nodes, Map<String, String> slurmConfig, ActionLog log) {
    this.nodes = nodes;
    this.slurmConfig = slurmConfig;
    this.log = log;
  }

  @Override
  public Hostlist all() {
    return matching(node -> true);
  }

  @Override
  public Hostlist withFeature(String feature) {
    return matching(node -> node.features().contains(feature));
  }

  @Override
  public Hostlist inPartition(String name) {
    return matching(node -> node.partitions().contains(name));
  }

  @Override
  public List<NodeSet> nodeSets() {
    if (sets == null) {
      sets =
          SlurmConf.reader()
              .lenient()
              .read(Path.of(slurmConfig.getOrDefault("SLURM_CONF", "/etc/slurm/slurm.conf")))
              .cluster()
              .nodeSets();
    }
    return sets;
  }

  /** While the node sets cannot be read, a name that may be one stands for every node. */
  @Override
  public Hostlist resolve(String list) {
    Hostlist listed = Hostlist.parse(list);
    Hostlist others = listed.minus(all());
    if (others.isEmpty()) {
      return listed;
    }
    try {
      return NodeDirectory.super.resolve(list);
    } catch (InputException e) {
      log.warn(
          "every node counts as listed in SuspendExcNodes, since "
              + others
              + " may be a node set and slurm.conf cannot be read: "
              + e.diagnostics().get(0).message());
      return all();
    }
  }

  private Hostlist matching(Predicate<NodeStatus> test) {
    return Hostlist.of(nodes.stream().filter(test).map(NodeStatus::name).toList());
  }
}
