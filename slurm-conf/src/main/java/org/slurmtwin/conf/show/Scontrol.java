package org.slurmtwin.conf.show;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.internal.Behavior;

/**
 * What {@code scontrol --all --future show} prints, as fields in scontrol's order and spelling. Get
 * one from {@code SlurmConf.scontrol()}.
 */
public final class Scontrol {
  private final Config config;

  public Scontrol(Config config) {
    this.config = config;
  }

  /** As in Slurm, 22.05 lists cloud nodes only with PrivateData=cloud. */
  public Stream<Map<String, String>> nodes() {
    var rows = new NodeRows(config);
    boolean showsCloud =
        config.version().has(Behavior.CLOUD_NODES_ARE_SHOWN)
            || config.fields().lists("PrivateData", "cloud");
    return config.cluster().nodes().stream()
        .filter(node -> showsCloud || node.spec().state() != NodeSpec.InitialState.CLOUD)
        .map(rows::of);
  }

  /** Returns a function from a node's name to its fields, which are worked out when asked for. */
  public Function<String, Map<String, String>> nodesByName() {
    var rows = new NodeRows(config);
    Map<String, Node> nodes = Maps.uniqueIndex(config.cluster().nodes(), Node::name);
    return name -> rows.of(requireNonNull(nodes.get(name), name));
  }

  public Stream<Map<String, String>> partitions() {
    return config.partitions().stream().map(new PartitionRows(config)::of);
  }

  /** Returns the global keys, defaults included, and then those of cgroup.conf. */
  public Map<String, String> config() {
    return new ConfigRows(config).all();
  }
}
