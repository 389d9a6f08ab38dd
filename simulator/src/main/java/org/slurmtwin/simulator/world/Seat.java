package org.slurmtwin.simulator.world;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.VmRecord;

/** A node's place in the cloud, and the VM that is in it now. */
final class Seat {
  final int node;
  final String name;
  final Group group;
  final Dice dice;

  boolean bootsFail;
  boolean setupsFail;
  boolean deletesFail;

  /** Numbers the node's VMs, and so its draws. */
  long creations;

  long deletions;
  Hazards.Clock @Nullable [] clocks;

  /** What a guarded autoscaler remembers of the VM. */
  @Nullable VmRecord record;

  /** Null while there is no VM; the fields below then mean nothing. */
  Vm.@Nullable Status status;

  Offer offer;
  long createdAt;
  boolean keepAlive;

  /** Whether the cloud reports it as failed, although it runs. */
  boolean markedFailed;

  boolean doomed;
  boolean zombie;

  /** Whether the autoscaler has said that it leaves the VM running. */
  boolean reportedLeft;

  /** Whether its boot may outlast ResumeTimeout. */
  boolean slow;

  int rack = -1;
  String zone = "";

  /** The batch in which its present step ends. */
  Calendar.@Nullable Batch batch;

  Seat(int node, String name, Group group, Dice dice) {
    this.node = node;
    this.name = name;
    this.group = group;
    this.dice = dice;
    offer = group.view.offers().get(0);
  }

  boolean isRunning() {
    return status != null && status.isRunning();
  }

  /** Whether it has a VM that takes quota and costs money. */
  boolean isTaken() {
    return status != null && status != Vm.Status.REFUSED;
  }
}
