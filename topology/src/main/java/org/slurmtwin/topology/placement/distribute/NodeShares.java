package org.slurmtwin.topology.placement.distribute;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.topology.placement.cluster.Gpus;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NamedParts;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * What a job would get on some of its nodes, in node order. A chosen node that is not listed gives
 * all its CPUs, so a job on thousands of idle nodes needs few entries.
 */
public final class NodeShares {
  private final int gresTypes;
  private final int sockets;
  private final int sharedGpus;
  private int[] nodes = new int[1];
  private int[] cpus = new int[1];
  private int[] held = new int[1];
  private long[] memoryMb = new long[1];
  private long[] gres;
  private long[] gpus = new long[1];
  private long[] cores;
  private long[] shares;
  private int size;

  NodeShares(NodeKinds kinds) {
    gresTypes = kinds.gresTypes().size();
    sockets = kinds.mostSockets();
    sharedGpus = kinds.mostSharedGpus();
    cores = new long[sockets];
    shares = new long[sharedGpus];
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
      gpus = Arrays.copyOf(gpus, 2 * size);
      cores = Arrays.copyOf(cores, 2 * size * sockets);
      shares = Arrays.copyOf(shares, 2 * size * sharedGpus);
    }
    nodes[size] = node;
    cpus[size] = reported;
    held[size] = heldCpus;
    memoryMb[size] = memory;
    Arrays.fill(gres, size * gresTypes, (size + 1) * gresTypes, 0);
    Arrays.fill(cores, size * sockets, (size + 1) * sockets, 0);
    Arrays.fill(shares, size * sharedGpus, (size + 1) * sharedGpus, 0);
    gpus[size] = 0;
    size++;
  }

  // All that follows concerns the node listed last.

  public void setCores(CoreDistribution distribution) {
    for (int socket = 0; socket < sockets; socket++) {
      cores[(size - 1) * sockets + socket] = distribution.takenOn(socket);
    }
  }

  public long cores(int socket) {
    return cores[(size - 1) * sockets + socket];
  }

  public long gpus() {
    return gpus[size - 1];
  }

  void addGpu(int gpu, int type) {
    gpus[size - 1] |= 1L << gpu;
    addGres(type, 1);
  }

  public long shares(int gpu) {
    return shares[(size - 1) * sharedGpus + gpu];
  }

  void addShares(int gpu, int type, long count) {
    shares[(size - 1) * sharedGpus + gpu] += count;
    addGres(type, count);
  }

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
    long[] allCores = new long[chosen.length * sockets];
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
      if (listed) {
        System.arraycopy(cores, at * sockets, allCores, k * sockets, sockets);
        at++;
      } else if (kinds.namesSockets(kinds.of(chosen[k]))) {
        Hardware node = kinds.hardwareOf(chosen[k]);
        for (int socket = 0; socket < node.sockets(); socket++) {
          allCores[k * sockets + socket] = node.coresOn(socket);
        }
      }
    }
    boolean allGres = job.wholeNodes() && !job.sharesCpus();
    return new JobResources(
        kinds,
        chosen,
        allCpus,
        Arrays.equals(allCpus, allHeld) ? allCpus : allHeld,
        allMemory,
        allGres ? allGres(job, kinds, chosen) : askedGres(job),
        allGres ? allDevices(job, kinds, chosen) : askedParts(job, allCores),
        tenancy);
  }

  /** A job that asks for GRES has all its nodes listed. */
  private long @Nullable [] askedGres(JobDetails job) {
    return job.gres().isEmpty() ? null : Arrays.copyOf(gres, size * gresTypes);
  }

  private NamedParts askedParts(JobDetails job, long[] allCores) {
    GresNeed need = job.devices();
    if (need == null && sockets == 0) {
      return NamedParts.NONE;
    }
    int width = need != null && need.share ? sharedGpus : 0;
    return new NamedParts(
        Arrays.copyOf(gpus, need == null ? 0 : size),
        sockets,
        allCores,
        width,
        Arrays.copyOf(shares, size * width));
  }

  private NamedParts allDevices(JobDetails job, NodeKinds kinds, int[] chosen) {
    if (gresTypes == 0) {
      return NamedParts.NONE;
    }
    long[] all = new long[chosen.length];
    int width = asksForShares(job) ? sharedGpus : 0;
    long[] allShares = new long[chosen.length * width];
    for (int k = 0; k < chosen.length; k++) {
      Gpus devices = kinds.gpus(kinds.of(chosen[k]));
      for (int gpu = 0; gpu < devices.count(); gpu++) {
        if (gpu < width) {
          allShares[k * width + gpu] = devices.shares(gpu);
        } else {
          all[k] |= 1L << gpu;
        }
      }
    }
    return new NamedParts(all, 0, NamedParts.NONE.cores(), width, allShares);
  }

  private static boolean asksForShares(JobDetails job) {
    return job.gpus() == null && job.devices() != null;
  }

  /** A job on whole nodes gets their GPUs, or all the shares of those if it asks for any. */
  private long @Nullable [] allGres(JobDetails job, NodeKinds kinds, int[] chosen) {
    if (gresTypes == 0) {
      return null;
    }
    long[] all = new long[chosen.length * gresTypes];
    for (int at = 0; at < all.length; at++) {
      Gres type = kinds.gresTypes().get(at % gresTypes);
      boolean given = type.consumable() && !(asksForShares(job) ? type.isGpu() : type.isGpuShare());
      all[at] = given ? kinds.gres(kinds.of(chosen[at / gresTypes]), at % gresTypes) : 0;
    }
    return all;
  }
}
