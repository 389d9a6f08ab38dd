package org.slurmtwin.simulator.controller.reason;

/** A pending reason as code decides by it, and as squeue prints it. */
public interface JobReason {
  PendingReason code();

  String text();
}
