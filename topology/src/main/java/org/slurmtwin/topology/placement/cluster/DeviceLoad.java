package org.slurmtwin.topology.placement.cluster;

/**
 * The part of a load that names things: which GPUs are held, how many shares of each, and how many
 * cores of each socket. As in {@link NodeLoad}, a node that one job fills is not entered.
 */
public final class DeviceLoad {
  private final NodeKinds kinds;
  private final long[] wholeGpus;

  /** For each node, the GPUs of which a job holds shares. */
  private final long[] sharedGpus;

  private final long[] shares;
  private final int[] cores;

  /** By kind: whether a GPU of which a job holds shares is closed to jobs that want it whole. */
  private final boolean[] seesShares;

  DeviceLoad(NodeTable table, boolean looksAhead) {
    kinds = table.kinds();
    // odd: if GresTypes names both shard and mps, Slurm looks ahead as if the first used no GPU
    String types = table.cluster().settings().text("GresTypes", "");
    String last = types.lastIndexOf("mps") > types.lastIndexOf("shard") ? "mps" : "shard";
    seesShares = new boolean[kinds.count()];
    for (int kind = 0; kind < seesShares.length; kind++) {
      seesShares[kind] =
          kinds.gpus(kind).areShared()
              && (!looksAhead
                  || kinds.hardware(kind).gres().stream()
                      .anyMatch(gres -> gres.name().equals(last)));
    }
    wholeGpus = new long[kinds.gresTypes().isEmpty() ? 0 : table.size()];
    sharedGpus = new long[kinds.mostSharedGpus() == 0 ? 0 : table.size()];
    shares = new long[table.size() * kinds.mostSharedGpus()];
    cores = new int[table.size() * kinds.mostSockets()];
  }

  /** Adds the parts that a job holds on its {@code k}th node, or removes them if the sign is -1. */
  void account(int node, NamedParts parts, int k, int sign) {
    long gpus = parts.gpusOn(k);
    if (gpus != 0) {
      accountGpus(node, gpus, sign);
    }
    for (int socket = Math.min(parts.sockets(), kinds.mostSockets()) - 1; socket >= 0; socket--) {
      cores[node * kinds.mostSockets() + socket] += sign * parts.coresOn(k, socket);
    }
    for (int gpu = Math.min(parts.sharedGpus(), kinds.mostSharedGpus()) - 1; gpu >= 0; gpu--) {
      int at = node * kinds.mostSharedGpus() + gpu;
      shares[at] += sign * parts.sharesOn(k, gpu);
      sharedGpus[node] = (sharedGpus[node] & ~(1L << gpu)) | (Bits.any(shares[at]) << gpu);
    }
  }

  void accountGpus(int node, long gpus, int sign) {
    wholeGpus[node] = sign > 0 ? wholeGpus[node] | gpus : wholeGpus[node] & ~gpus;
  }

  void copyFrom(DeviceLoad other) {
    Bits.copy(other.wholeGpus, wholeGpus);
    Bits.copy(other.sharedGpus, sharedGpus);
    Bits.copy(other.shares, shares);
    System.arraycopy(other.cores, 0, cores, 0, cores.length);
  }

  /** For a node whose kind names its sockets. */
  public int freeCores(int node, int socket) {
    return Math.max(
        0, kinds.hardwareOf(node).coresOn(socket) - cores[node * kinds.mostSockets() + socket]);
  }

  /** The GPUs of which no job holds anything. Bits beyond the node's GPUs are set too. */
  public long unusedGpus(int node) {
    return ~(wholeGpus[node] | (seesShares[kinds.of(node)] ? sharedGpus[node] : 0));
  }

  /** The GPUs of which a job may get shares, if they have any left. */
  public long shareableGpus(int node) {
    boolean onlyBusy = sharedGpus[node] != 0 && kinds.gpus(kinds.of(node)).shareOneAtATime();
    return onlyBusy ? sharedGpus[node] : ~wholeGpus[node];
  }

  public long freeShares(int node, int gpu) {
    return Math.max(
        0, kinds.gpus(kinds.of(node)).shares(gpu) - shares[node * kinds.mostSharedGpus() + gpu]);
  }
}
