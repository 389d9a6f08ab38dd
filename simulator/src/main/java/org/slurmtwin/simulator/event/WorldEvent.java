package org.slurmtwin.simulator.event;

import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.topology.allocation.Allocation;

/** What truly happened to machines and services, whether or not the controller knows. */
public interface WorldEvent extends Event {
  /** What a VM is being paid for. */
  enum VmState {
    BOOTING,
    READY,
    /** It exists, but it has failed or Slurm has given it up. */
    ZOMBIE,
    SHUTTING_DOWN,
    GONE
  }

  /** What can go wrong with a VM, or with the request for one. */
  enum Fault {
    QUOTA_REFUSAL,
    CAPACITY_REFUSAL,
    BOOT_FAILURE,
    DELETE_FAILURE,
    EVICTION,
    CRASH,
    HANG,
    BREAK,
    /** Its rack or zone failed. */
    OUTAGE
  }

  /** What the controller depends on. */
  enum Service {
    STATE_STORAGE,
    ACCOUNTING
  }

  /**
   * A node has one VM at a time, whose first event is the first after the last one's {@code GONE}.
   *
   * @param index the node's number in every {@link Allocation}
   * @param array empty if the node is in none
   */
  record VmChanged(long time, int index, String node, String array, Offer offer, VmState state)
      implements WorldEvent {}

  /** Something went wrong with a node's VM, or with the request for one. */
  record VmFault(long time, String node, Fault fault) implements WorldEvent {}

  /** Follows {@link Event.JobStarted} in a run that is billed. */
  record JobPlaced(long time, String name, long id, Allocation allocation) implements WorldEvent {}

  /** Follows {@link Event.JobStarted} for a job of several nodes that stand in racks. */
  record RacksSpanned(long time, String name, int racks) implements WorldEvent {}

  /** A job's script was ended by a broken node or a site's script. */
  record JobKilled(long time, String name, String cause) implements WorldEvent {}

  /** Checkpoints have kept the first {@code seconds} of a run that is about to be requeued. */
  record WorkSaved(long time, String name, long seconds) implements WorldEvent {}

  /** A service that the controllers depend on went down, or came back. */
  record ServiceChanged(long time, Service service, boolean up) implements WorldEvent {}

  /** The controller's queue for slurmdbd ended at this length, and so many records are lost. */
  record RecordsQueued(long time, long queued, long lost) implements WorldEvent {}

  /** Auto-healing has begun to re-create a controller or the state storage. */
  record Healed(long time, String host) implements WorldEvent {}

  /** A scenario's event was carried out, or the autoscaler changed nodes in Slurm. */
  record Acted(long time, Hostlist hosts, String what) implements WorldEvent {
    /** Slurm has the hosts off, but the autoscaler may not stop their VMs, and has warned of it. */
    public static final String VM_LEFT_RUNNING = "the autoscaler leaves the VM running";
  }
}
