package org.slurmtwin.conf.edit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.topology.TopologyWriter;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.NodeSpec.InitialState;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.NaturalOrder;

/**
 * Writes a {@link Cluster} as slurm.conf, gres.conf and a topology file. Reading them gives the
 * same cluster again.
 *
 * <pre>{@code
 * Map<String, String> files = ConfWriter.write(cluster.withTopology(tree));
 * String slurmConf = files.get("slurm.conf");
 * }</pre>
 *
 * <p>A cluster holds what the scheduler knows, so the files have no comments, includes, passwords
 * or PowerAction lines, and GPUs are numbered from /dev/nvidia0. To change files that exist, use
 * {@link ConfEditor}.
 */
public final class ConfWriter {
  private static final Set<InitialState> SET_BY_DOWN_NODES =
      EnumSet.of(InitialState.DOWN, InitialState.DRAIN, InitialState.FAIL, InitialState.FUTURE);

  private final Cluster cluster;
  private final Map<String, String> files = new LinkedHashMap<>();
  private final StringBuilder main = new StringBuilder();

  private ConfWriter(Cluster cluster) {
    this.cluster = cluster;
  }

  /**
   * Returns each file's text by its name, for the cluster's release of Slurm.
   *
   * @throws InputException if Slurm would refuse the files
   * @throws IllegalArgumentException if the cluster has a name or value that no file can hold
   */
  public static Map<String, String> write(Cluster cluster) {
    Map<String, String> files = writeUnchecked(cluster);
    Config read = Config.read(Sources.inMemory(files), cluster.version());
    InputException.throwIfFatal(
        read.findings().stream()
            .filter(finding -> finding.concernsCluster() && !finding.hasWorkaround())
            .map(Finding::diagnostic)
            .toList());
    for (Partition partition : cluster.partitions()) {
      checkArgument(
          read.cluster()
              .partition(partition.name())
              .map(again -> again.nodes().distinct().sorted())
              .equals(Optional.of(partition.nodes().distinct().sorted())),
          "the nodes of partition %s differ from what its Nodes setting says",
          partition.name());
    }
    return files;
  }

  /** As {@link #write}, without the time that it takes to read the files back. */
  @Internal
  public static Map<String, String> writeUnchecked(Cluster cluster) {
    return new ConfWriter(cluster).files();
  }

  private Map<String, String> files() {
    files.put("slurm.conf", "");
    globals(withTopologyFile(withGresTypes(cluster.settings())));
    main.append('\n');
    nodes();
    for (NodeSet set : cluster.nodeSets()) {
      Map<String, String> keys =
          ImmutableMap.of("Nodes", set.listed().toString(), "Feature", set.feature());
      line("NodeSet", set.name(), Maps.filterValues(keys, value -> !value.isEmpty()));
    }
    main.append('\n');
    for (Partition partition : cluster.partitions()) {
      Settings own = partition.settings();
      boolean lacksNodes = !own.has("Nodes") && !partition.nodes().isEmpty();
      line(
          "PartitionName",
          partition.name(),
          (lacksNodes ? own.with("Nodes", partition.nodes().toString()) : own).values());
    }
    files.put("slurm.conf", main.toString());
    String gres = GresConfWriter.write(cluster.nodes());
    if (!gres.isEmpty()) {
      files.put("gres.conf", gres);
    }
    return Collections.unmodifiableMap(files);
  }

  /** A cluster that was built in code need not have declared its resources. */
  private Settings withGresTypes(Settings settings) {
    String types =
        cluster.nodes().stream()
            .flatMap(node -> node.spec().gres().stream())
            .map(Gres::name)
            .distinct()
            .collect(joining(","));
    return settings.has("GresTypes") || types.isEmpty()
        ? settings
        : settings.with("GresTypes", types);
  }

  /** Adds the topology's file, and returns the settings that make Slurm read it. */
  private Settings withTopologyFile(Settings settings) {
    List<Topology> all = cluster.topologies();
    if (all.isEmpty()) {
      return settings;
    }
    Topology first = all.get(0);
    boolean fitsConf = all.size() == 1 && first.name().equals(Topology.DEFAULT_NAME);
    boolean hasYaml = cluster.version().has(Behavior.TOPOLOGY_YAML);
    if (fitsConf
        && first instanceof Topology.Flat
        && (settings.has("TopologyPlugin") || !hasYaml)) {
      return settings;
    } else if (fitsConf
        && (settings.text("TopologyPlugin", "").equals(first.plugin()) || !hasYaml)) {
      files.put("topology.conf", TopologyWriter.conf(first, cluster.version()));
      return settings.with("TopologyPlugin", first.plugin());
    }
    files.put("topology.yaml", TopologyWriter.yaml(all, cluster.version()));
    return settings;
  }

  private void globals(Settings settings) {
    global("ClusterName", cluster.name());
    // The setting also has the controllers' addresses; older files name them with other keys.
    if (settings.has("SlurmctldHost")) {
      global("SlurmctldHost", settings.text("SlurmctldHost", ""));
    } else if (!settings.has("ControlMachine")) {
      cluster.controllers().forEach(host -> global("SlurmctldHost", host));
    }
    settings.without("ClusterName").without("SlurmctldHost").values().forEach(this::global);
  }

  private void global(String key, String value) {
    boolean repeated =
        Section.GLOBAL
            .find(key)
            .filter(known -> Globals.addsUp(known, cluster.version()))
            .isPresent();
    for (String one : repeated ? Splitter.on(',').split(value) : List.of(value)) {
      main.append(pair(key, one)).append('\n');
    }
  }

  /**
   * Lines keep their order, which decides among equal nodes. Nodes that DownNodes took out of a
   * line go back into it, so that a list of addresses still has one for each node.
   */
  private void nodes() {
    Map<NodeSpec, List<Node>> bySpec = new LinkedHashMap<>();
    cluster.nodes().stream()
        .sorted(Comparator.comparingInt(node -> node.spec().line()))
        .forEach(
            node ->
                bySpec
                    .computeIfAbsent(
                        node.spec().withGpuDevices(List.of(), 0), spec -> new ArrayList<>())
                    .add(node));
    Map<NodeSpec, List<Node>> lines = new LinkedHashMap<>();
    Map<NodeSpec, List<Node>> down = new LinkedHashMap<>();
    Map<NodeSpec, NodeSpec> usual = new HashMap<>();
    bySpec.keySet().stream()
        .sorted(Comparator.comparing(ConfWriter::mayBeTakenDown))
        .forEach(spec -> usual.putIfAbsent(withoutState(spec), spec));
    bySpec.forEach(
        (spec, nodes) -> {
          NodeSpec line =
              mayBeTakenDown(spec) ? usual.getOrDefault(withoutState(spec), spec) : spec;
          lines.computeIfAbsent(line, unused -> new ArrayList<>()).addAll(nodes);
          if (!line.equals(spec)) {
            down.put(spec, nodes);
          }
        });
    lines.forEach((spec, nodes) -> line("NodeName", namesOf(nodes), keysOf(spec)));
    down.forEach(
        (spec, nodes) ->
            line(
                "DownNodes",
                namesOf(nodes),
                ImmutableMap.of(
                    "State", spec.state().name(), "Reason", spec.settings().text("Reason", ""))));
  }

  private static boolean mayBeTakenDown(NodeSpec spec) {
    return SET_BY_DOWN_NODES.contains(spec.state()) && spec.settings().has("Reason");
  }

  private static NodeSpec withoutState(NodeSpec spec) {
    return spec.withState(InitialState.UNKNOWN).withSettings(spec.settings().without("Reason"));
  }

  static String namesOf(List<Node> nodes) {
    return Hostlist.of(nodes.stream().map(Node::name).sorted(NaturalOrder.INSTANCE).toList())
        .toString();
  }

  private static Map<String, String> keysOf(NodeSpec spec) {
    Geometry shape = spec.geometry();
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("CPUs", Integer.toString(shape.cpus()));
    if (shape.boards() > 1) {
      keys.put("Boards", Integer.toString(shape.boards()));
    }
    if (shape.boards() > 1 && shape.sockets() % shape.boards() == 0) {
      keys.put("SocketsPerBoard", Integer.toString(shape.sockets() / shape.boards()));
    } else {
      keys.put("Sockets", Integer.toString(shape.sockets()));
    }
    keys.put("CoresPerSocket", Integer.toString(shape.coresPerSocket()));
    keys.put("ThreadsPerCore", Integer.toString(shape.threadsPerCore()));
    keys.put("RealMemory", Long.toString(spec.memoryMb()));
    keys.put("Weight", spec.weight() == 1 ? "" : Long.toString(spec.weight()));
    keys.put("Features", String.join(",", spec.features()));
    keys.put("Gres", Joiner.on(',').join(spec.gres()));
    keys.put("State", spec.state() == InitialState.UNKNOWN ? "" : spec.state().name());
    keys.values().removeIf(String::isEmpty);
    // The reader works CoreSpecCount out from a CPUSpecList, and Slurm takes only one of the two.
    Settings others = spec.settings();
    keys.putAll((others.has("CPUSpecList") ? others.without("CoreSpecCount") : others).values());
    return keys;
  }

  private void line(String head, String name, Map<String, String> keys) {
    main.append(pair(head, name));
    keys.forEach((key, value) -> main.append(' ').append(pair(key, value)));
    main.append('\n');
  }

  static String pair(String key, String value) {
    checkArgument(key.matches("\\w+"), "'%s' is no key of slurm.conf", key);
    return key + "=" + Pair.written(value);
  }
}
