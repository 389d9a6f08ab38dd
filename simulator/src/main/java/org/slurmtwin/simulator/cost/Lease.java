package org.slurmtwin.simulator.cost;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.result.Cost.Part;

/** One VM's account. It stays open after the VM has gone, until its jobs' fates are known. */
final class Lease {
  final String node;
  final Tariff tariff;
  final long created;
  final long[] amounts = Parts.noAmounts();

  /** A ready VM is booked as idle, and each job then takes its share out of that. */
  @Nullable Part part;

  long since;

  /** When it stopped serving the jobs that have a share of it. */
  long readyUntil;

  /** The part of its rate that no job has. */
  long freeRate;

  int jobs;

  Lease(String node, Tariff tariff, long created) {
    this.node = node;
    this.tariff = tariff;
    this.created = created;
  }
}
