package org.slurmtwin.simulator.world.power;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.cloud.SiteScripts;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;

/**
 * ResumeProgram, SuspendProgram and ResumeFailProgram. They call the autoscaler if there is one.
 * Otherwise each stops the node's VM, and ResumeProgram then starts a new one.
 */
public final class PowerSavePrograms {
  /** The VM that now has an address which Slurm still has on another node. */
  private record AddressReuse(CloudNodeState cloudNode, long creation) {}

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final CloudNodes cloudNodes;
  private final VmLifecycle vms;
  private final SimulatedAutoscaler autoscaler;
  private final boolean stopByAddress;
  private final Deque<CloudNodeState> freedAddresses = new ArrayDeque<>();
  private final Map<CloudNodeState, AddressReuse> reuses = new HashMap<>();

  public PowerSavePrograms(
      EventQueue eventQueue,
      EventBus bus,
      CloudNodes cloudNodes,
      VmLifecycle vms,
      SimulatedAutoscaler autoscaler,
      SiteScripts scripts) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.cloudNodes = cloudNodes;
    this.vms = vms;
    this.autoscaler = autoscaler;
    stopByAddress = scripts.stopByAddress() && !autoscaler.exists();
  }

  public void run(Request.Kind kind, int[] nodes) {
    List<CloudNodeState> managed = new ArrayList<>(autoscaler.exists() ? nodes.length : 0);
    for (int node : nodes) {
      CloudNodeState cloudNode = cloudNodes.of(node);
      if (cloudNode.isManaged() && autoscaler.exists()) {
        managed.add(cloudNode);
      } else {
        runPlainly(kind, cloudNode);
      }
    }
    if (!managed.isEmpty()) {
      autoscaler.request(kind, managed);
    }
  }

  /** The node's VM has gone without Slurm's knowledge. */
  public void addressFreed(CloudNodeState cloudNode) {
    if (stopByAddress) {
      freedAddresses.add(cloudNode);
    }
  }

  private void runPlainly(Request.Kind kind, CloudNodeState cloudNode) {

    if (stopByAddress) {
      freedAddresses.remove(cloudNode);
      AddressReuse reuse = reuses.remove(cloudNode);
      if (reuse != null && reuse.cloudNode.vmNumber() == reuse.creation) {
        bus.emit(
            new WorldEvent.Acted(
                eventQueue.now(),
                Hostlist.of(List.of(reuse.cloudNode.name)),
                "its VM is stopped in place of " + cloudNode.name + "'s, by address"));
        vms.stop(reuse.cloudNode);
      }
    }
    vms.stop(cloudNode);
    if (kind == Request.Kind.RESUME && cloudNode.status() == Vm.Status.STOPPING) {
      vms.remove(cloudNode);
    }
    if (kind != Request.Kind.RESUME || cloudNode.status() != null) {
      vms.abandon(cloudNode);
      return;
    }
    vms.create(cloudNode, cloudNode.nodeGroup().offers().get(0));
    if (!freedAddresses.isEmpty() && cloudNode.isTaken()) {
      reuses.put(freedAddresses.remove(), new AddressReuse(cloudNode, cloudNode.vmNumber()));
    }
  }
}
