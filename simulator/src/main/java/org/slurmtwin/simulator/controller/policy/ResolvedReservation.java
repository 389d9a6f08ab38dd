package org.slurmtwin.simulator.controller.policy;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.topology.placement.cluster.CoreReservation;

/** A reservation with its nodes and flags ready to hand. */
final class ResolvedReservation {
  final Reservation reservation;
  final long[] nodes;

  /** Null if it has its nodes whole. */
  final @Nullable CoreReservation cores;

  final Map<String, Integer> licenses;
  final boolean maintenance;
  final boolean flex;
  final boolean magnetic;

  /** Whether its jobs may also use nodes that it does not have. */
  final boolean anyNodes;

  ResolvedReservation(Reservation reservation, NodeStates states) {
    this.reservation = reservation;
    nodes = states.setOf(reservation.nodes());
    cores = reservation.coresIn(states.table);
    licenses = reservation.licenses();
    maintenance = reservation.hasFlag("maint");
    flex = reservation.hasFlag("flex");
    magnetic = reservation.hasFlag("magnetic");
    anyNodes = flex || reservation.hasFlag("any_nodes") || reservation.hasFlag("license_only");
  }

  boolean isOwn(JobQueueEntry entry) {
    return reservation.name().equals(entry.reservation);
  }

  /** Whether jobs' entries, or the keys by which rules tell them apart, depend on it. */
  boolean shapesEntries() {
    return magnetic || cores != null || !licenses.isEmpty();
  }
}
