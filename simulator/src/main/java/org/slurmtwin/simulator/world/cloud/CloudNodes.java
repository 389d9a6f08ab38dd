package org.slurmtwin.simulator.world.cloud;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.world.machine.JobLauncher;
import org.slurmtwin.simulator.world.random.RandomStream;
import org.slurmtwin.topology.allocation.Allocation;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Finds each node and its group. They are made on first use, so a cluster with no cloud has none.
 */
public final class CloudNodes implements JobLauncher.Placement {
  private final EventBus bus;
  private final Controller controller;
  private final RandomStream random;
  private final CloudSettings settings;
  private final boolean hasProlog;
  private final boolean hasRacks;
  private final Map<String, VmArray> arrayOf = new HashMap<>();
  private final Set<String> pods = new HashSet<>();
  private final Map<String, NodeArrayState> groups = new LinkedHashMap<>();
  private final Map<String, CloudNodeState> byName = new HashMap<>();
  private @Nullable CloudNodeState[] byNode = {};

  public CloudNodes(
      EventBus bus, Controller controller, RandomStream random, CloudSettings settings) {
    this.bus = bus;
    this.controller = controller;
    this.random = random;
    this.settings = settings;
    hasProlog = settings.gives(VmTraits.Step.PROLOG);
    hasRacks = settings.arrays().stream().anyMatch(array -> array.racks().isPresent());
    settings.arrays().forEach(array -> array.nodes().names().forEach(n -> arrayOf.put(n, array)));
    settings.pods().forEach(set -> pods.addAll(set.nodes().names()));
  }

  /** Whether the node's machine is a VM from its first boot. A pod has a scaler of its own. */
  public boolean isManaged(int node) {
    return !isFixed(node)
        || (!arrayOf.isEmpty()
            && arrayOf.containsKey(controller.table().name(node))
            && !pods.contains(controller.table().name(node)));
  }

  /**
   * Whether the node's machine comes up by itself, and not at Slurm's or an administrator's call.
   */
  public boolean isFixed(int node) {
    NodeSpec.InitialState state = controller.table().spec(node).state();
    return state != NodeSpec.InitialState.CLOUD && state != NodeSpec.InitialState.FUTURE;
  }

  @Override
  public long prologSeconds(Launch launch) {
    return hasProlog
        ? of(launch.firstNode()).group.time(VmTraits.Step.PROLOG, random.of(launch.name()), 0)
        : 0;
  }

  @Override
  public int racksOf(Allocation allocation) {
    if (!hasRacks) {
      return 0;
    }
    Set<String> racks = new HashSet<>();
    for (int k = 0; k < allocation.size(); k++) {
      CloudNodeState cloudNode = find(allocation.node(k));
      if (cloudNode != null && cloudNode.rack >= 0) {
        racks.add(cloudNode.group.rackNames.get(cloudNode.rack));
      }
    }
    return racks.size();
  }

  @Nullable CloudNodeState find(int node) {
    return node < byNode.length ? byNode[node] : null;
  }

  public CloudNodeState of(int node) {
    CloudNodeState cloudNode = find(node);
    if (cloudNode == null) {
      NodeTable table = controller.table();
      String name = table.name(node);
      cloudNode = new CloudNodeState(node, name, groupOf(name, table.spec(node)), random.of(name));
      byNode = byNode.length > node ? byNode : Arrays.copyOf(byNode, table.size());
      byNode[node] = cloudNode;
      byName.put(name, cloudNode);
    }
    return cloudNode;
  }

  /** Null for a name that Slurm has never known. */
  public @Nullable CloudNodeState named(String name) {
    CloudNodeState cloudNode = byName.get(name);
    int node = cloudNode == null ? controller.table().indexOf(name) : -1;
    return node < 0 ? cloudNode : of(node);
  }

  /** The nodes that have been used, by index. */
  public List<CloudNodeState> all() {
    return Arrays.stream(byNode).filter(Objects::nonNull).toList();
  }

  private NodeArrayState groupOf(String name, NodeSpec spec) {
    VmArray array = arrayOf.get(name);
    if (array != null) {
      return groups.computeIfAbsent(array.name(), same -> open(array, true, spec));
    }
    String key = "line " + spec.line() + " " + spec.state() + " " + spec.geometry().cpus();
    NodeArrayState known = groups.get(key);
    if (known == null) {
      List<String> names =
          controller.table().cluster().nodes().stream()
              .filter(
                  node -> node.spec().line() == spec.line() && node.spec().state() == spec.state())
              .map(Node::name)
              .filter(other -> !arrayOf.containsKey(other))
              .toList();
      var offer = new Offer(VmArray.declaredSize(spec, Price.UNKNOWN), false, List.of());
      known = open(VmArray.of(name, Hostlist.of(names), List.of(offer)), false, spec);
      groups.put(key, known);
    }
    return known;
  }

  /** Makes a group, and says what its settings leave open. */
  private NodeArrayState open(VmArray array, boolean named, NodeSpec spec) {
    VmTraits given = array.traits().over(settings.traits());
    if (array.offers().stream().anyMatch(Offer::spot)
        && !given.rates().containsKey(VmTraits.Hazard.EVICTION)) {
      bus.notModelled("evictions of the spot array " + array.name() + ": no rate is given");
    }
    if (array.imex() && !given.times().containsKey(VmTraits.Step.PROLOG)) {
      bus.notModelled("the IMEX prolog of " + array.name() + ": no prolog time is given");
    }
    boolean ofPods = !pods.isEmpty() && array.nodes().names().stream().anyMatch(pods::contains);
    return new NodeArrayState(array, named, ofPods, settings.traits(), spec.state());
  }
}
