package org.slurmtwin.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** What the autoscaler sees of the simulated world in one decision. */
final class Sighting implements Observation {

  private final World world;
  private final Watch watch;
  private final List<Request> requests;
  private final List<String> unsettled;
  private final SortedMap<String, Long> notes;

  Sighting(
      World world,
      Watch watch,
      List<Request> requests,
      BitSet nodes,
      SortedMap<String, Long> notes) {
    this.world = world;
    this.watch = watch;
    this.requests = Collections.unmodifiableList(requests);
    this.notes = notes;
    NodeTable table = world.controller.table();
    unsettled = nodes.isEmpty() ? List.of() : nodes.stream().mapToObj(table::name).toList();
  }

  @Override
  public List<Request> requests() {
    return requests;
  }

  @Override
  public List<String> unsettled() {
    return unsettled;
  }

  @Override
  public SlurmNode slurm(String node) {
    Seat seat = world.fleet.seats.named(node);
    return seat == null ? SlurmNode.ABSENT : world.slurmNode(seat.node);
  }

  @Override
  public Optional<Vm> vm(String node) {
    Seat seat = world.fleet.seats.named(node);
    return seat == null || seat.status == null
        ? Optional.empty()
        : Optional.of(new Vm(seat.status, seat.offer, seat.createdAt, seat.keepAlive));
  }

  @Override
  public NodeGroup group(String node) {
    return requireNonNull(world.fleet.seats.named(node), node).group.view;
  }

  @Override
  public boolean isExcluded(String node) {
    return watch.isExcluded(node);
  }

  @Override
  public long free(Limit limit) {
    return world.fleet.capacity.free(limit);
  }

  @Override
  public SortedMap<String, Long> notes() {
    return notes;
  }
}
