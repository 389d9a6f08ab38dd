package org.slurmtwin.simulator.world.power;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmPartition;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ClusterFacts;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.ControllerView;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.world.cloud.CloudCapacity;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.VmListing;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.machine.NodeStateReader;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The simulated cluster, as the autoscaler's pass asks about it. */
final class SimulatedFacts implements ClusterFacts {
  private static final List<String> EXCLUSION_KEYS =
      List.of(SuspendExclusions.NODES, SuspendExclusions.PARTITIONS, SuspendExclusions.STATES);

  private final EventQueue eventQueue;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final NodeStateReader nodeStates;
  private final CloudNodes cloudNodes;
  private final CloudCapacity capacity;
  private final VmListing listing;

  /** An unguarded autoscaler remembers nothing of VMs, and takes the listing as it is. */
  private final boolean keepsRecords;

  /** The nodes that each pass looks at, so that their records are up to date already. */
  private final BitSet watched;

  /** By node, what a guarded autoscaler remembers of its VM. */
  private @Nullable VmRecord[] records = {};

  /**
   * By node, its state and the reading that it is from. A pass asks for one state several times.
   */
  private @Nullable SlurmNode[] states = {};

  private long[] readIn = {};
  private long reading;

  private List<SlurmPartition> partitions = List.of();
  private @Nullable NodeTable partitionTable;

  private List<String> exclusionTexts = List.of();
  private @Nullable NodeTable exclusionTable;
  private @Nullable SuspendExclusions exclusions;

  SimulatedFacts(
      EventQueue eventQueue,
      Controller controller,
      ControllerHosts hosts,
      NodeStateReader nodeStates,
      CloudNodes cloudNodes,
      CloudCapacity capacity,
      VmListing listing,
      BitSet watched,
      boolean keepsRecords) {
    this.watched = watched;
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.hosts = hosts;
    this.nodeStates = nodeStates;
    this.cloudNodes = cloudNodes;
    this.capacity = capacity;
    this.listing = listing;
    this.keepsRecords = keepsRecords;
  }

  /** Names the present run of slurmctld. */
  String controllerRun() {
    return Integer.toString(hosts.term());
  }

  /** Brings what is remembered of these nodes up to date, as one look at Slurm and the cloud. */
  void look(List<CloudNodeState> nodes) {
    controllerChanged();
    readExclusions();
    List<VmRecord> updated = new ArrayList<>();
    for (CloudNodeState cloudNode : keepsRecords ? nodes : List.<CloudNodeState>of()) {
      VmRecord vm = update(cloudNode);
      if (vm != null) {
        updated.add(vm);
      }
    }
    VmRecord.weighTogether(updated, eventQueue.now());
  }

  /**
   * Drops the states that have been read. Within a pass, only the autoscaler's commands change any.
   */
  void controllerChanged() {
    reading++;
  }

  SlurmNode slurm(CloudNodeState cloudNode) {
    int node = cloudNode.node;
    if (node >= states.length) {
      states = Arrays.copyOf(states, controller.table().size());
      readIn = Arrays.copyOf(readIn, states.length);
    }
    SlurmNode state = states[node];
    if (state == null || readIn[node] != reading) {
      state = nodeStates.node(node);
      states[node] = state;
      readIn[node] = reading;
    }
    return state;
  }

  private @Nullable VmRecord update(CloudNodeState cloudNode) {
    VmListing.Entry entry = listing.find(cloudNode);
    VmRecord vm = remembered(cloudNode);
    if (entry != null || vm != null) {
      vm =
          VmRecord.update(
              vm,
              entry == null ? null : entry.listed(),
              slurm(cloudNode),
              controllerRun(),
              false,
              eventQueue.now());
      remember(cloudNode, vm);
    }
    return vm;
  }

  /** The record as it stands, even that of a VM that was written off. */
  @Nullable VmRecord remembered(CloudNodeState cloudNode) {
    return cloudNode.node < records.length ? records[cloudNode.node] : null;
  }

  void remember(CloudNodeState cloudNode, @Nullable VmRecord vm) {
    if (cloudNode.node >= records.length) {
      records = Arrays.copyOf(records, controller.table().size());
    }
    records[cloudNode.node] = vm;
  }

  @Override
  public SlurmNode slurm(String node) {
    CloudNodeState cloudNode = cloudNodes.named(node);
    return cloudNode == null ? SlurmNode.ABSENT : slurm(cloudNode);
  }

  @Override
  public Optional<Vm> vm(String node) {
    CloudNodeState cloudNode = cloudNodes.named(node);
    if (cloudNode == null) {
      return Optional.empty();
    } else if (!keepsRecords) {
      return Optional.ofNullable(listing.find(cloudNode)).map(VmListing.Entry::vm);
    }
    VmRecord vm = recordOf(cloudNode);
    return vm == null ? Optional.empty() : Optional.of(vm.asVm(cloudNode.nodeGroup().offers()));
  }

  @Override
  public @Nullable VmRecord record(String node) {
    CloudNodeState cloudNode = keepsRecords ? cloudNodes.named(node) : null;
    return cloudNode == null ? null : recordOf(cloudNode);
  }

  /** Nodes on their usual course are not looked at, so their records catch up only when needed. */
  @Nullable VmRecord recordOf(CloudNodeState cloudNode) {
    VmRecord vm = remembered(cloudNode);
    boolean current =
        listing.lags()
            || (vm == null ? cloudNode.status() == null : vm.status == cloudNode.status());
    vm = !keepsRecords || current || watched.get(cloudNode.node) ? vm : update(cloudNode);
    return vm == null || vm.exists() ? vm : null;
  }

  @Override
  public NodeGroup group(String node) {
    return requireNonNull(cloudNodes.named(node), node).nodeGroup();
  }

  @Override
  public boolean isExcluded(String node) {
    return requireNonNull(exclusions).lists(node);
  }

  @Override
  public boolean isKeptOn(String node) {
    CloudNodeState cloudNode = cloudNodes.named(node);
    return cloudNode != null
        && requireNonNull(exclusions)
            .mayKeep(
                node,
                word -> NodeState.parse(controller.view().nodeState(cloudNode.node)).is(word));
  }

  @Override
  public boolean hasSuspendedJob(String node) {
    CloudNodeState cloudNode = cloudNodes.named(node);
    return cloudNode != null && controller.view().hasSuspendedJob(cloudNode.node);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // each change of a partition makes a new table
  public List<SlurmPartition> partitions() {
    if (partitionTable != controller.table()) {
      partitionTable = controller.table();
      partitions =
          partitionTable.cluster().partitions().stream()
              .map(
                  it ->
                      new SlurmPartition(
                          it.name(),
                          it.nodes(),
                          it.settings().text("State", "").equalsIgnoreCase("INACTIVE"),
                          it.settings().isYes("PowerDownOnIdle")))
              .toList();
    }
    return partitions;
  }

  @Override
  public List<List<String>> configuringJobs() {
    return controller.records().configuring().stream()
        .map(
            job ->
                Arrays.stream(job.allocation().nodes()).mapToObj(controller.table()::name).toList())
        .toList();
  }

  @Override
  public long free(Limit limit) {
    return capacity.free(limit);
  }

  @SuppressWarnings("ReferenceEquality") // each change of the configuration makes a new table
  private void readExclusions() {
    ControllerView view = controller.view();
    List<String> texts = new ArrayList<>(EXCLUSION_KEYS.size());
    for (String key : EXCLUSION_KEYS) {
      texts.add(view.exclusions(key));
    }
    NodeTable table = controller.table();
    if (table != exclusionTable || !texts.equals(exclusionTexts)) {
      exclusionTable = table;
      exclusionTexts = texts;
      // The controller has warned of a broken list already.
      exclusions =
          new SuspendExclusions(view::exclusions, NodeDirectory.of(table.cluster()), fault -> {});
    }
  }
}
