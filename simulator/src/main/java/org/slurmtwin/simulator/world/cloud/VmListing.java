package org.slurmtwin.simulator.world.cloud;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ListedVm;
import org.slurmtwin.simulator.cloud.Polling;

/** The cloud's list of VMs, which shows no more than its provider can, and may lag. */
public final class VmListing {
  private final boolean showsNotices;

  /** While the listing lags, the VMs as they were when that began. */
  private @Nullable Map<CloudNodeState, Entry> stale;

  /** {@code creation} numbers the node's VMs. */
  public record Entry(long creation, Vm vm) {
    public ListedVm listed() {
      return new ListedVm(
          Long.toString(creation),
          vm.status(),
          vm.offer().size().name(),
          vm.offer().spot(),
          vm.keepAlive());
    }
  }

  public VmListing(Polling.Provider provider) {
    showsNotices = provider == Polling.Provider.COMMAND;
  }

  public boolean lags() {
    return stale != null;
  }

  public void lag(List<CloudNodeState> cloudNodes) {
    Map<CloudNodeState, Entry> now = new HashMap<>();
    cloudNodes.forEach(cloudNode -> now.computeIfAbsent(cloudNode, this::find));
    stale = now;
  }

  public void update() {
    stale = null;
  }

  public @Nullable Entry find(CloudNodeState cloudNode) {
    if (stale != null) {
      return stale.get(cloudNode);
    }
    Vm.Status status = cloudNode.status;
    if (status == null) {
      return null;
    } else if (status == Vm.Status.EVICTING && !showsNotices) {
      status = Vm.Status.READY;
    }
    status = status == Vm.Status.READY && cloudNode.markedFailed ? Vm.Status.FAILED : status;
    return new Entry(
        cloudNode.creations,
        new Vm(status, cloudNode.offer, cloudNode.createdAt, cloudNode.keepAlive));
  }
}
