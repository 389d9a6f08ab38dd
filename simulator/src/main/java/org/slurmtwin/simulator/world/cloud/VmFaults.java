package org.slurmtwin.simulator.world.cloud;

import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** Carries out the faults of nodes and their VMs. */
public final class VmFaults {
  private final EventBus bus;
  private final Machines machines;
  private final CloudNodes cloudNodes;
  private final CloudCapacity capacity;
  private final VmLifecycle vms;

  public VmFaults(
      EventBus bus,
      Machines machines,
      CloudNodes cloudNodes,
      CloudCapacity capacity,
      VmLifecycle vms) {
    this.bus = bus;
    this.machines = machines;
    this.cloudNodes = cloudNodes;
    this.capacity = capacity;
    this.vms = vms;
  }

  /** Ends the VMs that stand in a failed rack or zone. */
  public void endVmsInFailedPlaces() {
    for (CloudNodeState cloudNode : cloudNodes.all()) {
      if (cloudNode.isTaken() && capacity.isInFailedPlace(cloudNode)) {
        vms.vanish(cloudNode, WorldEvent.Fault.OUTAGE);
      }
    }
  }

  public void inject(FaultType type, int node) {
    CloudNodeState cloudNode = cloudNodes.of(node);
    switch (type) {
      case CRASH -> vms.vanish(cloudNode, WorldEvent.Fault.CRASH);
      case RESTORE -> vms.boot(node);
      case HANG, BREAK -> {
        if (machines.isOn(node)) {
          vms.inject(cloudNode, type == FaultType.HANG ? Hazard.HANG : Hazard.BREAK);
        }
      }
      case REPAIR -> machines.setBroken(node, false);
      case EVICT -> {
        if (cloudNode.status == Vm.Status.READY) {
          vms.inject(cloudNode, Hazard.EVICTION);
        }
      }
      case FAIL_BOOTS, ALLOW_BOOTS -> cloudNode.bootsFail = type == FaultType.FAIL_BOOTS;
      case FAIL_SETUPS, ALLOW_SETUPS -> cloudNode.setupsFail = type == FaultType.FAIL_SETUPS;
      case FAIL_DELETES, ALLOW_DELETES -> cloudNode.deletesFail = type == FaultType.FAIL_DELETES;
      case KEEP_ALIVE, END_KEEP_ALIVE -> {
        cloudNode.keepAlive =
            type == FaultType.KEEP_ALIVE
                && cloudNode.isTaken()
                && cloudNode.status != Vm.Status.STOPPING;
        if (type == FaultType.KEEP_ALIVE && !cloudNode.keepAlive) {
          bus.warn(type + " " + cloudNode.name + ": it has no VM");
        }
        vms.marked(cloudNode);
      }
      case MARK_FAILED, MARK_HEALTHY -> {
        cloudNode.markedFailed = type == FaultType.MARK_FAILED && cloudNode.isRunning();
        vms.marked(cloudNode);
      }
      default -> throw new IllegalArgumentException(type + " does not act on a node");
    }
  }
}
