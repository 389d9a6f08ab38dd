package org.slurmtwin.topology.placement.distribute;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * What a job would get on some of its nodes, in node order. A chosen node that is not listed gives
 * all its CPUs, so a job on thousands of idle nodes needs few entries.
 */
public final class NodeShares {
  private final int gresTypes;
  private int[] nodes = new int[1];
  private int[] cpus = new int[1];
  private int[] held = new int[1];
  private long[] memoryMb = new long[1];
  private long[] gres;
  private int size;

  NodeShares(int gresTypes) {
    this.gresTypes = gresTypes;
    gres = new long[gresTypes];
  }

  public void clear() {
    size = 0;
  }

  /**
   * Lists a node after those listed so far, with no GRES.
   *
   * @param reported the CPUs that Slurm reports
   * @param heldCpus the CPUs that other jobs lose
   */
  public void add(int node, int reported, int heldCpus, long memory) {
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * size);
      cpus = Arrays.copyOf(cpus, 2 * size);
      held = Arrays.copyOf(held, 2 * size);
      memoryMb = Arrays.copyOf(memoryMb, 2 * size);
      gres = Arrays.copyOf(gres, 2 * size * gresTypes);
    }
    nodes[size] = node;
    cpus[size] = reported;
    held[size] = heldCpus;
    memoryMb[size] = memory;
    Arrays.fill(gres, size * gresTypes, (size + 1) * gresTypes, 0);
    size++;
  }

  /** The GRES of one type on the node listed last. */
  public long gres(int type) {
    return gres[(size - 1) * gresTypes + type];
  }

  void addGres(int type, long count) {
    gres[(size - 1) * gresTypes + type] += count;
  }

  JobResources toResources(
      JobDetails job, NodeKinds kinds, int[] chosen, JobResources.Tenancy tenancy) {
    int[] allCpus = new int[chosen.length];
    int[] allHeld = new int[chosen.length];
    long[] allMemory = job.rules().tracksMemory ? new long[chosen.length] : null;
    for (int k = 0, at = 0; k < chosen.length; k++) {
      boolean listed = at < size && nodes[at] == chosen[k];
      allCpus[k] = listed ? cpus[at] : kinds.cpus(chosen[k]);
      allHeld[k] = listed ? held[at] : allCpus[k];
      if (allMemory != null) {
        allMemory[k] =
            listed
                ? memoryMb[at]
                : job.memoryOn(kinds.hardware(kinds.of(chosen[k])), allCpus[k], 0);
      }
      at += listed ? 1 : 0;
    }
    return new JobResources(
        kinds,
        chosen,
        allCpus,
        Arrays.equals(allCpus, allHeld) ? allCpus : allHeld,
        allMemory,
        job.wholeNodes() && !job.sharesCpus() ? allGres(kinds, chosen) : askedGres(job),
        tenancy);
  }

  /** A job that asks for GRES has all its nodes listed. */
  private long @Nullable [] askedGres(JobDetails job) {
    return job.gres().isEmpty() ? null : Arrays.copyOf(gres, size * gresTypes);
  }

  private long @Nullable [] allGres(NodeKinds kinds, int[] chosen) {
    if (gresTypes == 0) {
      return null;
    }
    long[] all = new long[chosen.length * gresTypes];
    for (int at = 0; at < all.length; at++) {
      boolean consumable = kinds.gresTypes().get(at % gresTypes).consumable();
      all[at] = consumable ? kinds.gres(kinds.of(chosen[at / gresTypes]), at % gresTypes) : 0;
    }
    return all;
  }
}
