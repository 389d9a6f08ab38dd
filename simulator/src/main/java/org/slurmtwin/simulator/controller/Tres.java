package org.slurmtwin.simulator.controller;

import com.google.common.primitives.Doubles;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Trackable resources: what a job uses of each, and what it is billed. */
final class Tres {
  private static final String UNITS = "KMGTP";

  private final Context context;
  private final boolean billsLargest;
  private final Map<PartitionState, Map<String, Double>> billingWeights = new HashMap<>();
  private final Map<PartitionState, Map<String, Long>> totals = new HashMap<>();

  Tres(Context context) {
    this.context = context;
    billsLargest = context.settings().options("PriorityFlags").has("MAX_TRES");
  }

  /** Reads a list such as {@code CPU=1.0,Mem=0.25G}, where a unit says per how much. */
  static Map<String, Double> weights(String list) {
    Map<String, Double> weights = new TreeMap<>();
    Settings.ofOptions(list)
        .values()
        .forEach(
            (resource, text) -> {
              int unit =
                  text.isEmpty()
                      ? -1
                      : UNITS.indexOf(Character.toUpperCase(text.charAt(text.length() - 1)));
              Double weight =
                  Doubles.tryParse(unit < 0 ? text : text.substring(0, text.length() - 1));
              // Memory is counted in megabytes, all else in ones.
              int steps = unit < 0 ? 0 : resource.equalsIgnoreCase("mem") ? unit - 1 : unit + 1;
              weights.put(
                  resource.toLowerCase(Locale.ROOT),
                  weight == null ? 0 : weight / Math.pow(1024, steps));
            });
    return weights;
  }

  /** What the job would get on an empty cluster. */
  Map<String, Long> expected(Entry entry) {
    if (entry.expected == null) {
      JobResources allocation = context.selector().allocationOnEmptyCluster(entry.demand);
      entry.expected =
          allocation != null
              ? of(entry.task, entry.partition, allocation)
              : Map.of("cpu", entry.demand.askedCpus());
    }
    return entry.expected;
  }

  Map<String, Long> of(Task task, PartitionState partition, JobResources allocation) {
    Map<String, Long> amounts = new HashMap<>();
    long memory = 0;
    long gpus = 0;
    for (int k = 0; k < allocation.size(); k++) {
      memory += allocation.memoryMb(k);
      gpus += allocation.gpus(k);
    }
    amounts.put("cpu", allocation.totalCpus());
    amounts.put("node", (long) allocation.size());
    amounts.put("mem", memory);
    for (Resources.GresRequest asked : task.status.request.resources().gres()) {
      Gres gres = asked.gres();
      long count =
          gres.isGpu()
              ? gpus
              : gres.count() * (asked.per() == Resources.Per.NODE ? allocation.size() : 1);
      amounts.put("gres/" + gres.name(), count);
      if (!gres.type().isEmpty()) {
        amounts.put("gres/" + gres.name() + ":" + gres.type().toLowerCase(Locale.ROOT), count);
      }
    }
    if (gpus > 0) {
      amounts.put("gres/gpu", gpus);
    }
    Licenses licenses = task.terms.licenses();
    if (licenses != null) {
      licenses
          .counts()
          .forEach(
              (name, count) ->
                  amounts.put("license/" + name.toLowerCase(Locale.ROOT), (long) count));
    }
    amounts.put("billing", billing(amounts, partition));
    return amounts;
  }

  /** How much of each resource the partition has. */
  Map<String, Long> total(PartitionState partition) {
    return totals.computeIfAbsent(
        partition,
        unused -> {
          Map<String, Long> sums = new HashMap<>();
          for (int node = Bits.next(partition.members, 0);
              node >= 0;
              node = Bits.next(partition.members, node + 1)) {
            NodeSpec spec = context.table().spec(node);
            sums.merge("cpu", (long) context.table().cpus(node), Long::sum);
            sums.merge("node", 1L, Long::sum);
            sums.merge("mem", spec.memoryMb(), Long::sum);
            for (Gres gres : spec.gres()) {
              sums.merge("gres/" + gres.name(), gres.count(), Long::sum);
              sums.merge(
                  "gres/" + gres.name() + ":" + gres.type().toLowerCase(Locale.ROOT),
                  gres.count(),
                  Long::sum);
            }
          }
          return sums;
        });
  }

  private long billing(Map<String, Long> amounts, PartitionState partition) {
    Map<String, Double> weights =
        billingWeights.computeIfAbsent(
            partition,
            unused -> weights(partition.config.settings().text("TRESBillingWeights", "cpu=1")));
    double largest = 0;
    double sum = 0;
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      double part = weight.getValue() * amounts.getOrDefault(weight.getKey(), 0L);
      if (billsLargest && !weight.getKey().startsWith("license/")) {
        largest = Math.max(largest, part);
      } else {
        sum += part;
      }
    }
    return (long) (largest + sum);
  }
}
