package org.slurmtwin.simulator.world.cloud;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.simulator.world.random.RandomStream;

/** A node as the cloud has it, with its present VM. Only this package changes it. */
public final class CloudNodeState {
  public final int node;
  public final String name;
  final NodeArrayState group;
  final RandomStream random;

  boolean bootsFail;
  boolean setupsFail;
  boolean deletesFail;

  /** Counts the node's VMs. Each VM's random draws are indexed by it. */
  long creations;

  long deletions;

  /** Null while there is no VM; the fields below then mean nothing. */
  Vm.@Nullable Status status;

  Offer offer;
  long createdAt;
  boolean keepAlive;

  /** Whether the cloud reports it as failed, although it runs. */
  boolean markedFailed;

  boolean failsToBoot;
  boolean zombie;

  /** Whether its boot may outlast ResumeTimeout. */
  boolean slow;

  int rack = -1;
  String zone = "";

  CloudNodeState(int node, String name, NodeArrayState group, RandomStream random) {
    this.node = node;
    this.name = name;
    this.group = group;
    this.random = random;
    offer = group.view.offers().get(0);
  }

  /** Whether the autoscaler looks after it. */
  public boolean isManaged() {
    return group.managed;
  }

  public NodeGroup nodeGroup() {
    return group.view;
  }

  /** Null while it has no VM. */
  public Vm.@Nullable Status status() {
    return status;
  }

  /** The number of its present or last VM, from 1. */
  public long vmNumber() {
    return creations;
  }

  /** Whether its present or last VM counts against any limit. */
  public boolean hasLimits() {
    return !offer.limits().isEmpty();
  }

  public boolean bootsSlowly() {
    return slow;
  }

  boolean isRunning() {
    return status != null && status.isRunning();
  }

  /** Whether it has a VM that takes quota and costs money. */
  public boolean isTaken() {
    return status != null && status != Vm.Status.REFUSED;
  }
}
