package org.slurmtwin.simulator.action;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.world.scenario.FaultType;

/**
 * Something that goes wrong with hosts or with the cloud. Targets are written as a hostlist, such
 * as {@code n[1-4]}; {@code ALL} stands for every node.
 */
public final class Fault implements ScenarioEvent {
  private final FaultType type;
  private final Hostlist targets;

  private Fault(FaultType type, Hostlist targets) {
    this.type = type;
    this.targets = targets;
  }

  private static Fault on(FaultType type, String targets) {
    Hostlist list = Hostlist.parse(targets);
    checkArgument(!list.isEmpty(), "%s needs a %s", type, type.target().noun());
    return new Fault(type, list);
  }

  /** The nodes, controllers or services, such as {@code storage}, stop. A cloud VM is gone. */
  public static Fault crash(String hosts) {
    return on(FaultType.CRASH, hosts);
  }

  /** The nodes or controllers stop answering. A VM is still billed. */
  public static Fault hang(String hosts) {
    return on(FaultType.HANG, hosts);
  }

  /** The nodes answer, but each job on them exits 1. The verb in a file is {@code break}. */
  public static Fault failJobs(String nodes) {
    return on(FaultType.BREAK, nodes);
  }

  /** The nodes' VMs are given notice, and then vanish. */
  public static Fault evict(String nodes) {
    return on(FaultType.EVICT, nodes);
  }

  /** New VMs for the nodes fail to boot. */
  public static Fault failBoots(String nodes) {
    return on(FaultType.FAIL_BOOTS, nodes);
  }

  /** The site's set-up fails on new VMs for the nodes. */
  public static Fault failSetups(String nodes) {
    return on(FaultType.FAIL_SETUPS, nodes);
  }

  /** Deleting the nodes' VMs fails. */
  public static Fault failDeletes(String nodes) {
    return on(FaultType.FAIL_DELETES, nodes);
  }

  /** The nodes' present VMs are protected from deletion. */
  public static Fault keepAlive(String nodes) {
    return on(FaultType.KEEP_ALIVE, nodes);
  }

  /** The cloud lists the nodes' VMs as failed, while their jobs run on. */
  public static Fault markFailed(String nodes) {
    return on(FaultType.MARK_FAILED, nodes);
  }

  /** Someone runs the resume program for the nodes, and Slurm does not know. */
  public static Fault resumeByHand(String nodes) {
    return on(FaultType.RESUME, nodes);
  }

  /** Someone runs the suspend program for the nodes, and Slurm does not know. */
  public static Fault suspendByHand(String nodes) {
    return on(FaultType.SUSPEND, nodes);
  }

  /** The cloud refuses new VMs of an array, of a size, or of {@code spot} or {@code ALL}. */
  public static Fault stockOut(String supply) {
    return on(FaultType.STOCK_OUT, supply);
  }

  /** Racks such as {@code gpu-rack1} lose their VMs, and take no new ones. */
  public static Fault failRack(String racks) {
    return on(FaultType.FAIL_RACK, racks);
  }

  /** The zones lose their VMs and controllers, and take no new VMs. */
  public static Fault failZone(String zones) {
    return on(FaultType.FAIL_ZONE, zones);
  }

  /** The autoscaler goes on seeing the VMs as they are now. */
  public static Fault lagListing() {
    return new Fault(FaultType.LAG_LISTING, Hostlist.EMPTY);
  }

  /** slurmctld restarts on an empty StateSaveLocation. */
  public static Fault loseState() {
    return new Fault(FaultType.LOSE_STATE, Hostlist.EMPTY);
  }

  /** The autoscaler is told to try its failed VMs again. */
  public static Fault retryFailed() {
    return new Fault(FaultType.RETRY_FAILED, Hostlist.EMPTY);
  }

  /**
   * Returns the event that ends this one, such as {@code restore n3} for {@code crash n3}.
   *
   * @throws IllegalArgumentException if nothing does, as for an eviction
   */
  public Fault undo() {
    return new Fault(
        type.opposite()
            .orElseThrow(() -> new IllegalArgumentException("nothing undoes '" + this + "'")),
        targets);
  }

  @Override
  public String line() {
    return targets.isEmpty() ? type.toString() : type + " " + Admin.word(targets.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fault that && line().equals(that.line());
  }

  @Override
  public int hashCode() {
    return line().hashCode();
  }

  @Override
  public String toString() {
    return line();
  }
}
