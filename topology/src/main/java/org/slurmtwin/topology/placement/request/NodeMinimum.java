package org.slurmtwin.topology.placement.request;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/**
 * What a node must have free to give a job anything. That is necessary, and for most jobs also
 * enough. It follows from {@link NodeOffer}, and can be tested without working out an offer.
 *
 * @param memoryMb {@code Long.MIN_VALUE} if any amount will do
 * @param gresTypes the cluster's GRES types that serve the job's first GRES; none if it asks for
 *     none
 * @param gres how many of those, all types together
 * @param gresOfOneType how many of those must be of a single type
 * @param limitedIn the job's partition, if that has MaxCPUsPerNode; null too for a job that shares
 *     cores or runs under select/linear
 * @param mostHeld with {@code limitedIn}, the CPUs that this partition may hold on the node already
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record NodeMinimum(
    int cpus,
    long memoryMb,
    int[] gresTypes,
    long gres,
    long gresOfOneType,
    @Nullable String limitedIn,
    long mostHeld) {
  private static final int[] NO_TYPES = {};

  public static NodeMinimum of(JobDetails job, NodeKinds kinds) {
    GresNeed need = job.gres().isEmpty() ? null : job.gres().get(0);
    long gres = need == null ? 0 : need.leastOnNode();
    long ofTasks = job.rules().linear ? 0 : (long) job.leastTasksOnNode() * job.cpusPerTask();
    long cpus =
        Math.max(Math.max(job.floorCpus(), ofTasks), Counts.saturated(job.cpusPerGpu(), gres));
    long memoryMb =
        switch (job.memoryPer()) {
          case CPU -> Counts.saturated(job.memoryMb(), ofTasks);
          case GPU -> Counts.saturated(job.memoryMb(), gres);
          default -> job.memoryMb();
        };
    PartitionRules rules = job.rules();
    boolean limited =
        rules.maxCpusPerNode != PartitionRules.UNLIMITED && !rules.linear && !job.sharesCpus();
    return new NodeMinimum(
        PartitionRules.capped(cpus),
        rules.tracksMemory ? memoryMb : Long.MIN_VALUE,
        need == null ? NO_TYPES : need.types,
        gres,
        need != null && anyKindMixes(need, kinds) ? 1 : gres,
        limited ? rules.name : null,
        rules.maxCpusPerNode - Math.max(1, ofTasks));
  }

  private static boolean anyKindMixes(GresNeed need, NodeKinds kinds) {
    for (int kind = 0; kind < kinds.count() && need.types.length > 1; kind++) {
      int types = 0;
      for (int type : need.types) {
        types += kinds.gres(kind, type) > 0 ? 1 : 0;
      }
      if (types > 1) {
        return true;
      }
    }
    return false;
  }

  /** Whether it needs at least the other's GRES of a single type, and of the same types. */
  public boolean hasGresOf(NodeMinimum other) {
    return gresOfOneType >= other.gresOfOneType && Arrays.equals(gresTypes, other.gresTypes);
  }

  /** Whether an open node has it. */
  public boolean isFreeOn(int node, NodeLoad load) {
    return isFreeOn(node, load, 0);
  }

  /** The same for a job that may share so many of the node's busy CPUs. */
  public boolean isFreeOn(int node, NodeLoad load, int sharedCpus) {
    if (load.unusedCpus(node) + sharedCpus < cpus || load.freeMemoryMb(node) < memoryMb) {
      return false;
    }
    long free = 0;
    for (int type : gresTypes) {
      free += load.freeGres(node, type);
    }
    return free >= gres && (limitedIn == null || heldInPartition(node, load) <= mostHeld);
  }

  /** The CPUs of a node that count against the job's MaxCPUsPerNode. */
  public int heldInPartition(int node, NodeLoad load) {
    return limitedIn == null ? 0 : load.rows().heldBy(limitedIn, node);
  }
}
