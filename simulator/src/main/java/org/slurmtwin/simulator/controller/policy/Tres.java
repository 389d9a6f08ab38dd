package org.slurmtwin.simulator.controller.policy;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.accounting.TresCounts;
import org.slurmtwin.simulator.controller.accounting.TresIndex;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Trackable resources: how much of each a job uses, and what it is billed. */
public final class Tres {
  private final NodeTable table;
  private final TresIndex index;

  private final Map<PartitionRecord, TresCounts> totals = new HashMap<>();

  public Tres(NodeTable table, TresIndex index) {
    this.table = table;
    this.index = index;
  }

  /** What a job holds. GPUs count under the type that it received, whether it named one or not. */
  public TresCounts of(JobRecord job, PartitionRecord partition, JobResources allocation) {
    return count(job, partition, allocation, true);
  }

  /** Just the billing of a job in a partition that weighs only CPUs. */
  static TresCounts billedCpus(PartitionRecord partition, JobResources allocation) {
    var amounts = new TresCounts();
    amounts.set(TresIndex.BILLING, partition.billing.of(cpu -> allocation.totalCpus()));
    return amounts;
  }

  /**
   * What a job asks for, given a typical allocation. GPUs count under a type only if it names one,
   * so a typed limit never holds a job that names none.
   */
  public TresCounts requested(JobRecord job, PartitionRecord partition, JobResources allocation) {
    return count(job, partition, allocation, false);
  }

  private TresCounts count(
      JobRecord job, PartitionRecord partition, JobResources allocation, boolean received) {
    var amounts = new TresCounts();
    long memory = 0;
    long gpus = 0;
    for (int k = 0; k < allocation.size(); k++) {
      memory += allocation.memoryMb(k);
      gpus += allocation.gpus(k);
    }
    amounts.set(TresIndex.CPU, allocation.totalCpus());
    amounts.set(TresIndex.NODE, allocation.size());
    amounts.set(TresIndex.MEM, memory);
    for (Resources.GresRequest asked : job.status.request.resources().gres()) {
      Gres gres = asked.gres();
      long count =
          gres.isGpu()
              ? gpus
              : gres.count() * (asked.per() == Resources.Per.NODE ? allocation.size() : 1);
      amounts.set(indexOf(gres, false), count);
      amounts.set(indexOf(gres, true), count);
    }
    if (gpus > 0) {
      amounts.set(index.of("gres/gpu"), gpus);
    }
    if (received && (gpus > 0 || !job.status.request.resources().gres().isEmpty())) {
      for (Gres gres : allocation.totalGres()) {
        if (!gres.type().isEmpty()) {
          amounts.set(indexOf(gres, true), gres.count());
        }
      }
    }
    Licenses licenses = job.options.licenses();
    if (licenses != null) {
      licenses
          .counts()
          .forEach(
              (name, count) -> amounts.set(index.of("license/" + Ascii.toLowerCase(name)), count));
    }
    amounts.set(TresIndex.BILLING, partition.billing.of(name -> amounts.get(index.of(name))));
    return amounts;
  }

  /** The sum of weight times amount, each over the partition's total if {@code normalized}. */
  double weigh(Map<String, Double> weights, JobQueueEntry entry, boolean normalized) {
    double sum = 0;
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      int resource = index.of(weight.getKey());
      double total =
          normalized
              ? (double) totals.computeIfAbsent(entry.partition, this::total).get(resource)
              : 1;
      sum += total == 0 ? 0 : weight.getValue() * entry.requestedTres.get(resource) / total;
    }
    return sum;
  }

  private TresCounts total(PartitionRecord partition) {
    var sums = new TresCounts();
    for (int node : Bits.toArray(partition.members)) {
      NodeSpec spec = table.spec(node);
      add(sums, TresIndex.CPU, table.cpus(node));
      add(sums, TresIndex.NODE, 1);
      add(sums, TresIndex.MEM, spec.memoryMb());
      for (Gres gres : spec.gres()) {
        add(sums, indexOf(gres, false), gres.count());
        add(sums, indexOf(gres, true), gres.type().isEmpty() ? 0 : gres.count());
      }
    }
    return sums;
  }

  private static void add(TresCounts sums, int resource, long amount) {
    sums.set(resource, sums.get(resource) + amount);
  }

  private int indexOf(Gres gres, boolean byType) {
    return index.ofGres(gres.name(), byType ? gres.type() : "");
  }
}
