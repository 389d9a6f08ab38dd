package org.slurmtwin.simulator.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ListedVm;
import org.slurmtwin.simulator.cloud.Polling;

/** The cloud's list of VMs, which shows no more than its provider can, and may lag. */
final class Listing {
  private final boolean showsNotices;

  /** While the listing lags, the VMs as they were when that began. */
  private @Nullable Map<Seat, Entry> stale;

  /** {@code creation} numbers the node's VMs. */
  record Entry(long creation, Vm vm) {
    ListedVm listed() {
      return new ListedVm(
          Long.toString(creation),
          vm.status(),
          vm.offer().size().name(),
          vm.offer().spot(),
          vm.keepAlive());
    }
  }

  Listing(Polling.Provider provider) {
    showsNotices = provider == Polling.Provider.COMMAND;
  }

  boolean lags() {
    return stale != null;
  }

  void lag(List<Seat> seats) {
    Map<Seat, Entry> now = new HashMap<>();
    seats.forEach(seat -> now.computeIfAbsent(seat, this::find));
    stale = now;
  }

  void update() {
    stale = null;
  }

  @Nullable Entry find(Seat seat) {
    if (stale != null) {
      return stale.get(seat);
    }
    Vm.Status status = seat.status;
    if (status == null) {
      return null;
    } else if (status == Vm.Status.EVICTING && !showsNotices) {
      status = Vm.Status.READY;
    }
    status = status == Vm.Status.READY && seat.markedFailed ? Vm.Status.FAILED : status;
    return new Entry(seat.creations, new Vm(status, seat.offer, seat.createdAt, seat.keepAlive));
  }
}
