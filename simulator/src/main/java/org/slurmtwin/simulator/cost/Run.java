package org.slurmtwin.simulator.cost;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.topology.allocation.Allocation;

/** One run of a job, and the shares of VMs that it pays for. */
final class Run {
  final Event.JobStarted started;
  final long id;
  final Allocation allocation;

  /** By position in the allocation; null for a node that is not billed. */
  final @Nullable Lease[] leases;

  final long[] rates;

  /** That of its first billed node; null if it has none. */
  @Nullable Tariff tariff;

  /** When it took its shares: at its start, or after a suspension. */
  long since;

  boolean suspended;
  boolean killed;
  long savedSeconds;
  long running;
  long lost;

  Run(Event.JobStarted started, long id, Allocation allocation) {
    this.started = started;
    this.id = id;
    this.allocation = allocation;
    leases = new Lease[allocation.size()];
    rates = new long[allocation.size()];
  }
}
