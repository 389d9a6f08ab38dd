package org.slurmtwin.simulator.invariant;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;

/** The VMs that exist never take more of a limit than there is. */
final class QuotaKept implements Check {
  private final Map<String, Offer> offers = new HashMap<>();
  private final Map<List<?>, Long> used = new HashMap<>();

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof WorldEvent.VmChanged vm) {
      if (vm.state() == WorldEvent.VmState.GONE) {
        Offer old = offers.remove(vm.node());
        if (old != null) {
          book(vm.node(), old, -1);
        }
      } else if (offers.putIfAbsent(vm.node(), vm.offer()) == null) {
        book(vm.node(), vm.offer(), 1);
      }
    }
  }

  private void book(String node, Offer offer, long sign) {
    for (Limit limit : offer.limits()) {
      List<?> pool = List.of(limit.scope(), limit.name(), limit.unit());
      long taken = used.merge(pool, sign * limit.costOf(offer.size()), Long::sum);
      if (sign > 0 && taken > limit.max()) {
        throw new Breach(
            "",
            "with the VM of %s, %d %s count against the limit of %d for %s"
                .formatted(node, taken, limit.unit(), limit.max(), limit.name()));
      }
    }
  }
}
