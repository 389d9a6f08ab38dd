package org.slurmtwin.simulator.sections;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.aws.Clustermgtd;
import org.slurmtwin.cloud.gcp.Slurmsync;
import org.slurmtwin.io.Durations;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.internal.Names;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Polling;
import org.slurmtwin.simulator.cloud.SiteScripts;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.world.pods.PodNodes;

/** Reads a scenario's {@code cloud}, and then fits it to the cluster. */
final class CloudSection {
  private static final List<String> KEYS =
      List.of(
          "autoscaler",
          "provider",
          "sleep_time",
          "arrays",
          "servers",
          "quotas",
          "region",
          "catalog",
          "spot_discount",
          "scripts",
          "topology");
  private static final List<String> SCRIPT_KEYS =
      List.of("on_failure", "on_notice", "slurmd_before_setup", "stop_by_address");

  /** The array of the cloud nodes that are in no other. */
  private static final String REST = "cloud";

  final Market market;

  private final Tree cloud;
  private final Values values;
  private final Findings findings;
  private final CloudSettings settings;
  private final Map<String, ArraySection> arrays = new LinkedHashMap<>();
  private final Optional<ArraySection> rest;

  CloudSection(Tree cloud, Values values) {
    this.cloud = cloud;
    this.values = values;
    findings = values.findings();
    cloud.allowOnly("cloud", keys(KEYS), findings);
    market = new Market(cloud, values);
    fields("arrays").forEach(this::addArray);
    boolean hasRest = ArraySection.VM_KEYS.stream().anyMatch(key -> cloud.get(key).isPresent());
    rest = hasRest ? Optional.of(new ArraySection(REST, cloud, values, market)) : Optional.empty();
    settings =
        new CloudSettings(
            TraitKeys.read(cloud, values),
            List.of(),
            servers(),
            values
                .choice(cloud.get("autoscaler"), "autoscaler", autoscalers())
                .flatMap(same -> same),
            scripts(cloud.get("scripts").allowOnly("scripts", SCRIPT_KEYS, findings)),
            values
                .choice(cloud.get("topology"), "topology", Map.of("follow", true, "stale", false))
                .orElse(false),
            polling(),
            arrays.values().stream().flatMap(array -> array.pods.stream()).toList());
  }

  /**
   * {@code described} has the arrays, servers and autoscaler of the scenario's description, if it
   * has one.
   */
  CloudSettings fittedTo(Cluster cluster, CloudSettings described) {
    List<Limit> quotas =
        described.arrays().stream()
            .flatMap(array -> array.offers().get(0).limits().stream())
            .filter(limit -> limit.scope() == Limit.Scope.FAMILY)
            .toList();
    Map<String, VmArray> bases = new LinkedHashMap<>();
    for (VmArray array : described.arrays()) {
      bases.put(array.name(), array);
      arrays.computeIfAbsent(
          array.name(),
          name -> new ArraySection(name, cloud.get("arrays").get(name), values, market));
    }
    Set<String> taken = new HashSet<>();
    List<VmArray> fitted = new ArrayList<>();
    for (ArraySection section : arrays.values()) {
      Optional<VmArray> known =
          Optional.ofNullable(bases.get(section.name)).filter(base -> section.nodes().isEmpty());
      (section.pods.isPresent()
              ? PodKeys.base(section, cluster, known, findings)
              : known.or(() -> ownBase(section, cluster, bases.keySet())))
          .filter(base -> claim(section, base.nodes(), taken))
          .ifPresent(base -> fitted.add(section.over(base, settings.traits(), quotas)));
    }
    if (rest.isPresent()) {
      restOf(cluster, taken)
          .ifPresent(base -> fitted.add(rest.get().over(base, settings.traits(), quotas)));
    }
    market.checkFamilies();
    check(cluster, fitted);
    Optional<Autoscaler> inherited =
        described.autoscaler().filter(own -> !cloud.get("autoscaler").isPresent());
    CloudSettings whole =
        inherited
            .map(settings::withAutoscaler)
            .orElse(settings)
            .withArrays(fitted)
            .withServers(
                cloud.get("servers").isPresent() ? settings.servers() : described.servers());
    if (!whole.pods().isEmpty() && fitted.size() >= arrays.size()) {
      var unused =
          PodKeys.located(
              requireNonNull(arrays.get(whole.pods().get(0).name())),
              findings,
              () -> PodNodes.of(whole, cluster));
    }
    return whole;
  }

  private void addArray(String name, Tree array) {
    array.allowOnly("an array", keys(List.of("nodes", "pods")), findings);
    if (!Names.isSafe(name)) {
      findings.fatal(
          "bad-name", array.place(), "'" + name + "' cannot name an array", "use " + Names.RULE);
    }
    arrays.put(name, new ArraySection(name, array, values, market));
  }

  /** An array's nodes are those it lists, or else those of the partition of its name. */
  private Optional<VmArray> ownBase(ArraySection section, Cluster cluster, Set<String> described) {
    Hostlist nodes =
        section
            .nodes()
            .or(() -> cluster.partition(section.name).map(Partition::nodes))
            .orElse(Hostlist.EMPTY);
    if (nodes.isEmpty()) {
      List<String> known =
          Stream.concat(described.stream(), cluster.partitions().stream().map(Partition::name))
              .toList();
      findings.fatal(
          "missing-key",
          section.tree.place(),
          "the array " + section.name + " has no nodes",
          "give it nodes, or name it after a partition: " + Findings.choose(section.name, known));
      return Optional.empty();
    }
    Map<String, NodeSpec> specs = new LinkedHashMap<>();
    cluster.nodes().forEach(node -> specs.put(node.name(), node.spec()));
    boolean mayGrow = cluster.settings().number("MaxNodeCount", 0) > specs.size();
    Optional<String> unknown =
        nodes.names().stream().filter(name -> !specs.containsKey(name)).findFirst();
    if (unknown.isPresent() && !mayGrow) {
      values.refuse(
          section.tree.get("nodes"), "the cluster has no node", unknown.get(), specs.keySet());
      return Optional.empty();
    }
    return Optional.of(
        base(section.name, nodes, specs.getOrDefault(nodes.names().get(0), NodeSpec.of(1, 1))));
  }

  private Optional<VmArray> restOf(Cluster cluster, Set<String> taken) {
    List<Node> nodes =
        cluster.nodes().stream()
            .filter(
                node ->
                    node.spec().state() == NodeSpec.InitialState.CLOUD
                        && !taken.contains(node.name()))
            .toList();
    if (nodes.isEmpty() || arrays.containsKey(REST)) {
      findings.fatal(
          "bad-value",
          cloud.place(),
          "keys such as size make an array named cloud of the CLOUD nodes that are in no other, but "
              + (nodes.isEmpty() ? "there are none" : "that name is taken"),
          "move them into an array under arrays");
      return Optional.empty();
    }
    return Optional.of(
        base(REST, Hostlist.of(nodes.stream().map(Node::name).toList()), nodes.get(0).spec()));
  }

  private static VmArray base(String name, Hostlist nodes, NodeSpec spec) {
    return VmArray.of(
        name,
        nodes,
        List.of(new Offer(VmArray.declaredSize(spec, Price.UNKNOWN), false, List.of())));
  }

  private boolean claim(ArraySection section, Hostlist nodes, Set<String> taken) {
    for (String node : nodes.names()) {
      if (!taken.add(node)) {
        findings.fatal(
            "bad-value", section.tree.place(), node + " is in two arrays", "keep it in one");
        return false;
      }
    }
    return true;
  }

  private void check(Cluster cluster, List<VmArray> fitted) {
    boolean hasRacks = fitted.stream().anyMatch(array -> array.racks().isPresent());
    if (settings.topologyFollows() && (!hasRacks || cluster.topologies().isEmpty())) {
      findings.fatal(
          "bad-value",
          cloud.get("topology").place(),
          hasRacks
              ? "the cluster has no topology to keep up to date"
              : "there are no racks to follow",
          hasRacks ? "set TopologyPlugin, and add a topology.conf" : "give an array racks");
    }
    if (cloud.get("quotas").isPresent() && fitted.isEmpty()) {
      findings.fatal(
          "bad-value",
          cloud.get("quotas").place(),
          "quotas apply only to arrays",
          "give a size or a price");
    }
  }

  private List<CloudCluster.Server> servers() {
    List<CloudCluster.Server> servers = new ArrayList<>();
    fields("servers")
        .forEach(
            (name, server) -> {
              server.allowOnly("a server", List.of("size", "count"), findings);
              values.require(server, "a server", "{size: Standard_D4s_v5, count: 2}", "size");
              int count = (int) server.get("count").whole("count", 0, 1000, findings).orElse(1);
              values
                  .parse(server.get("size"), "size", market::size)
                  .ifPresent(size -> servers.add(new CloudCluster.Server(name, size, count)));
            });
    return servers;
  }

  private Polling polling() {
    Polling.Provider provider =
        values
            .choice(cloud.get("provider"), "provider", Values.wordsOf(Polling.Provider.class))
            .orElse(Polling.DEFAULT.provider());
    return values
        .parse(
            cloud.get("sleep_time"),
            "sleep_time",
            text -> new Polling(provider, Durations.parse(text)))
        .orElse(new Polling(provider, Polling.DEFAULT.sleepTime()));
  }

  private SiteScripts scripts(Tree tree) {
    return new SiteScripts(
        values
            .choice(
                tree.get("on_failure"), "on_failure", Values.wordsOf(SiteScripts.OnFailure.class))
            .orElse(SiteScripts.OnFailure.NOTHING),
        values
            .choice(tree.get("on_notice"), "on_notice", Values.wordsOf(SiteScripts.OnNotice.class))
            .orElse(SiteScripts.OnNotice.NOTHING),
        values.flag(tree.get("slurmd_before_setup"), "slurmd_before_setup").orElse(false),
        values.flag(tree.get("stop_by_address"), "stop_by_address").orElse(false));
  }

  static Map<String, Optional<Autoscaler>> autoscalers() {
    return Map.of(
        "none",
        Optional.empty(),
        "azslurm",
        Optional.of(Autoscaler.azslurm()),
        "azslurm-terminating-zombies",
        Optional.of(Autoscaler.azslurmTerminatingZombies()),
        "clustermgtd",
        Optional.of(new Clustermgtd()),
        "clustermgtd-best-effort",
        Optional.of(new Clustermgtd(Clustermgtd.ScalingStrategy.BEST_EFFORT)),
        "slurmsync",
        Optional.of(new Slurmsync()),
        "resilient",
        Optional.of(Autoscaler.resilient()),
        "resilient-terminating-zombies",
        Optional.of(Autoscaler.resilientTerminatingZombies()));
  }

  private Map<String, Tree> fields(String key) {
    return cloud.get(key).expect(Tree.Kind.RECORD, key, findings).fields();
  }

  private static List<String> keys(List<String> own) {
    return Stream.of(own, ArraySection.VM_KEYS, TraitKeys.KEYS).flatMap(List::stream).toList();
  }
}
