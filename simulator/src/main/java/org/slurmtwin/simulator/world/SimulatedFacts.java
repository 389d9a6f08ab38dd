package org.slurmtwin.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ClusterFacts;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.controller.ControllerView;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The simulated cluster, as the autoscaler's pass asks about it. */
final class SimulatedFacts implements ClusterFacts {
  private static final List<String> EXCLUSION_KEYS =
      List.of(SuspendExclusions.NODES, SuspendExclusions.PARTITIONS, SuspendExclusions.STATES);

  private final World world;
  private final Listing listing;

  /** An unguarded autoscaler remembers nothing of VMs, and takes the listing as it is. */
  private final boolean keepsRecords;

  private List<String> exclusionTexts = List.of();
  private @Nullable NodeTable exclusionTable;
  private @Nullable SuspendExclusions exclusions;

  SimulatedFacts(World world, Listing listing, boolean keepsRecords) {
    this.world = world;
    this.listing = listing;
    this.keepsRecords = keepsRecords;
  }

  /** Names the present run of slurmctld. */
  String controllerRun() {
    return Integer.toString(world.hosts.term());
  }

  /** Brings what is remembered of these seats up to date, as one look at Slurm and the cloud. */
  void look(List<Seat> seats) {
    readExclusions();
    List<VmRecord> updated = new ArrayList<>();
    for (Seat seat : keepsRecords ? seats : List.<Seat>of()) {
      VmRecord vm = update(seat);
      if (vm != null) {
        updated.add(vm);
      }
    }
    VmRecord.weighTogether(updated, world.agenda.now());
  }

  private @Nullable VmRecord update(Seat seat) {
    Listing.Entry entry = listing.find(seat);
    if (entry != null || seat.record != null) {
      seat.record =
          VmRecord.update(
              seat.record,
              entry == null ? null : entry.listed(),
              world.slurmNode(seat.node),
              controllerRun(),
              false,
              world.agenda.now());
    }
    return seat.record;
  }

  @Override
  public SlurmNode slurm(String node) {
    Seat seat = world.fleet.seats.named(node);
    return seat == null ? SlurmNode.ABSENT : world.slurmNode(seat.node);
  }

  @Override
  public Optional<Vm> vm(String node) {
    Seat seat = world.fleet.seats.named(node);
    if (seat == null) {
      return Optional.empty();
    } else if (!keepsRecords) {
      return Optional.ofNullable(listing.find(seat)).map(Listing.Entry::vm);
    }
    VmRecord vm = recordOf(seat);
    return vm == null ? Optional.empty() : Optional.of(vm.asVm(seat.group.view.offers()));
  }

  @Override
  public @Nullable VmRecord record(String node) {
    Seat seat = keepsRecords ? world.fleet.seats.named(node) : null;
    return seat == null ? null : recordOf(seat);
  }

  /** Nodes on their usual course are not looked at, so their records catch up only when needed. */
  @Nullable VmRecord recordOf(Seat seat) {
    VmRecord vm = seat.record;
    boolean current =
        listing.lags() || (vm == null ? seat.status == null : vm.status == seat.status);
    vm = !keepsRecords || current || world.scaler.isWatching(seat) ? vm : update(seat);
    return vm == null || vm.exists() ? vm : null;
  }

  @Override
  public NodeGroup group(String node) {
    return requireNonNull(world.fleet.seats.named(node), node).group.view;
  }

  @Override
  public boolean isExcluded(String node) {
    return requireNonNull(exclusions).lists(node);
  }

  @Override
  public boolean isKeptOn(String node) {
    Seat seat = world.fleet.seats.named(node);
    return seat != null
        && requireNonNull(exclusions)
            .mayKeep(
                node,
                word -> NodeState.parse(world.controller.view().nodeState(seat.node)).is(word));
  }

  @Override
  public boolean hasSuspendedJob(String node) {
    Seat seat = world.fleet.seats.named(node);
    return seat != null && world.controller.view().hasSuspendedJob(seat.node);
  }

  @Override
  public long free(Limit limit) {
    return world.fleet.capacity.free(limit);
  }

  @SuppressWarnings("ReferenceEquality") // each change of the configuration makes a new table
  private void readExclusions() {
    ControllerView view = world.controller.view();
    List<String> texts = new ArrayList<>(EXCLUSION_KEYS.size());
    for (String key : EXCLUSION_KEYS) {
      texts.add(view.exclusions(key));
    }
    NodeTable table = world.controller.table();
    if (table != exclusionTable || !texts.equals(exclusionTexts)) {
      exclusionTable = table;
      exclusionTexts = texts;
      // The controller has warned of a broken list already.
      exclusions =
          new SuspendExclusions(view::exclusions, NodeDirectory.of(table.cluster()), fault -> {});
    }
  }
}
