package org.slurmtwin.simulator.invariant;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.result.Summary;

/**
 * The bill is each VM's price times its life, and the sum of its parts, of which none is negative.
 */
final class BillAddsUp implements Check {
  private static final List<String> PARTS =
      List.of("running", "idle", "booting", "shutting_down", "lost_work", "zombie", "servers");

  /** Rates are rounded to millionths an hour, and so is each part. */
  private static final double ROUNDING = 1e-6;

  private record Lease(Offer offer, String array, long from, long to) {}

  private final CloudSettings cloud;
  private final Map<String, WorldEvent.VmChanged> open = new LinkedHashMap<>();
  private final List<Lease> leases = new ArrayList<>();

  BillAddsUp(Scenario scenario) {
    cloud = scenario.cloud();
  }

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof WorldEvent.VmChanged vm) {
      open.putIfAbsent(vm.node(), vm);
      if (vm.state() == WorldEvent.VmState.GONE) {
        close(requireNonNull(open.remove(vm.node())), vm.time());
      }
    }
  }

  private void close(WorldEvent.VmChanged first, long now) {
    leases.add(new Lease(first.offer(), first.array(), first.time(), now));
  }

  @Override
  public void end(Summary summary, RunState state) {
    Map<String, Object> figures = summary.figures();
    if (!(figures.get("cost") instanceof Number bill)) {
      return;
    }
    open.values().forEach(vm -> close(vm, state.now()));
    for (CloudCluster.Server server : cloud.servers()) {
      var lease =
          new Lease(new Offer(server.size(), false, List.of()), server.name(), 0, state.now());
      leases.addAll(Collections.nCopies(server.count(), lease));
    }
    double due = 0;
    double slack = ROUNDING * PARTS.size();
    for (Lease lease : leases) {
      double hours = (lease.to() - lease.from()) / 3600.0;
      due += hours * hourly(lease, String.valueOf(figures.get("currency")));
      slack += hours * ROUNDING;
    }
    if (Math.abs(due - bill.doubleValue()) > slack) {
      throw new Breach("total", "the bill is " + bill + ", but the VMs' lives come to " + due);
    }
    double parts = 0;
    for (String part : PARTS) {
      double amount = figures.get("cost_" + part) instanceof Number it ? it.doubleValue() : 0;
      if (amount < 0) {
        throw new Breach("negative", "cost_" + part + " is " + amount);
      }
      parts += amount;
    }
    if (Math.abs(parts - bill.doubleValue()) > slack) {
      throw new Breach("parts", "the bill is " + bill + ", but its parts come to " + parts);
    }
  }

  private double hourly(Lease lease, String currency) {
    Price price = lease.offer().size().price();
    VmTraits traits = cloud.traits();
    for (VmArray array : cloud.arrays()) {
      traits = array.name().equals(lease.array()) ? array.traits().over(traits) : traits;
    }
    double discount = lease.offer().spot() ? 0 : traits.fraction(VmTraits.Fraction.DISCOUNT);
    return price.currency().equals(currency)
        ? price.hourly(lease.offer().spot()).orElse(0) * (1 - discount)
        : 0;
  }
}
