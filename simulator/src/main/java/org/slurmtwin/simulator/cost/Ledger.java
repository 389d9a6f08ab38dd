package org.slurmtwin.simulator.cost;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.result.Cost.Part;
import org.slurmtwin.topology.allocation.Allocation;

/** Books each second of each VM to one part, and moves jobs' shares out of the idle one. */
final class Ledger {
  final long[] totals = Parts.noAmounts();
  final List<Hours> hours = Stream.generate(Hours::new).limit(Parts.ALL.size()).toList();

  private final Consumer<Lease> onSettled;
  private @Nullable Lease[] byNode = {};

  Ledger(Consumer<Lease> onSettled) {
    this.onSettled = onSettled;
  }

  @Nullable Lease on(int node) {
    return node < byNode.length ? byNode[node] : null;
  }

  void put(int node, @Nullable Lease lease) {
    if (node >= byNode.length) {
      byNode = Arrays.copyOf(byNode, 2 * node + 1);
    }
    byNode[node] = lease;
  }

  void closeAll(long now) {
    Arrays.stream(byNode).filter(Objects::nonNull).forEach(lease -> change(lease, null, now));
  }

  /** {@code next} is null once the VM is gone. */
  void change(Lease lease, @Nullable Part next, long now) {
    Part part = lease.part;
    if (part != null) {
      lease.amounts[Parts.index(part)] += lease.tariff.rate * (now - lease.since);
      hours.get(Parts.index(part)).add(lease.since, now, lease.tariff.rate);
      lease.readyUntil = Math.min(lease.readyUntil, now);
    }
    lease.part = next;
    lease.since = now;
    if (next == Part.IDLE && lease.jobs == 0) {
      lease.readyUntil = Long.MAX_VALUE;
      lease.freeRate = lease.tariff.rate;
    } else if (next == null) {
      lease.tariff.seconds += now - lease.created;
      lease.tariff.use.add(lease.created, now, 1);
      settle(lease);
    }
  }

  /**
   * A job pays for the largest of its shares of a node's CPUs, memory and GPUs, while any is left.
   */
  void takeShares(Run run, IntFunction<NodeSpec> specs, long now) {
    Allocation allocation = run.allocation;
    run.since = now;
    for (int k = 0; k < run.leases.length; k++) {
      Lease lease = on(allocation.node(k));
      boolean billed = lease != null && lease.tariff.priced && lease.readyUntil == Long.MAX_VALUE;
      run.leases[k] = billed ? lease : null;
      if (lease != null && billed) {
        double share = shareOf(allocation, k, specs.apply(allocation.node(k)));
        run.rates[k] = Math.min(lease.freeRate, (long) (lease.tariff.rate * share));
        run.tariff = run.tariff == null ? lease.tariff : run.tariff;
        lease.freeRate -= run.rates[k];
        lease.jobs++;
      }
    }
  }

  /** What the run did after {@code lostFrom} was in vain. */
  void releaseShares(Run run, long lostFrom, long now) {
    long cut = Math.max(run.since, Math.min(lostFrom, now));
    long rateToTheEnd = 0;
    for (int k = 0; k < run.leases.length; k++) {
      Lease lease = run.leases[k];
      if (lease == null) {
        continue;
      }
      long rate = run.rates[k];
      long end = Math.min(now, lease.readyUntil);
      long running = rate * (Math.min(cut, end) - run.since);
      long lost = rate * Math.max(0, end - cut);
      if (end == now) {
        rateToTheEnd += rate;
      } else {
        moveHours(run.since, Math.min(cut, end), end, rate);
      }
      run.running += running;
      run.lost += lost;
      lease.amounts[Parts.index(Part.RUNNING)] += running;
      lease.amounts[Parts.index(Part.LOST_WORK)] += lost;
      lease.amounts[Parts.index(Part.IDLE)] -= running + lost;
      lease.freeRate += rate;
      lease.jobs--;
      run.leases[k] = null;
      settle(lease);
    }
    moveHours(run.since, cut, now, rateToTheEnd);
  }

  private void moveHours(long from, long cut, long to, long rate) {
    hours.get(Parts.index(Part.IDLE)).add(from, to, -rate);
    hours.get(Parts.index(Part.RUNNING)).add(from, cut, rate);
    hours.get(Parts.index(Part.LOST_WORK)).add(cut, to, rate);
  }

  private void settle(Lease lease) {
    if (lease.part == null && lease.jobs == 0) {
      for (int part = 0; part < totals.length; part++) {
        totals[part] += lease.amounts[part];
      }
      onSettled.accept(lease);
    }
  }

  private static double shareOf(Allocation allocation, int k, NodeSpec spec) {
    int cpus = allocation.heldCpus(k);
    return cpus >= spec.geometry().cpus()
        ? 1
        : VmShares.of(cpus, (double) allocation.memoryMb(k), allocation.gpus(k), spec);
  }
}
