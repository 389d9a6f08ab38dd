package org.slurmtwin.topology.placement.request;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.topology.placement.cluster.Gpus;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** All that a job asks of one name and type of GRES. A count of 0 was not given. */
public final class GresNeed {
  /** The numbers of the cluster's GRES types that serve it. */
  public final int[] types;

  public final boolean gpu;

  /** Whether the nodes give the resource a type, whatever the job asks. */
  public final boolean typed;

  /** Whether it is a part of a GPU. */
  public final boolean share;

  public long perNode;
  long perJob;
  public long perTask;

  private GresNeed(Gres asked, List<Gres> known) {
    gpu = asked.isGpu();
    share = asked.isGpuShare();

    types =
        IntStream.range(0, known.size())
            .filter(type -> known.get(type).name().equals(asked.name()))
            .filter(
                type ->
                    asked.type().isEmpty() || known.get(type).type().equalsIgnoreCase(asked.type()))
            .toArray();
    typed = IntStream.of(types).anyMatch(type -> !known.get(type).type().isEmpty());
  }

  /** Merges requests for the same resource, and puts GPUs or their shares first. */
  public static List<GresNeed> of(List<GresRequest> requests, List<Gres> known) {
    if (requests.isEmpty()) {
      return List.of();
    }
    Map<String, GresNeed> needs = new LinkedHashMap<>();
    for (GresRequest request : requests) {
      Gres gres = request.gres();
      if (gres.count() == 0) {
        continue;
      }
      GresNeed need =
          needs.computeIfAbsent(gres.name() + ":" + gres.type(), key -> new GresNeed(gres, known));
      switch (request.per()) {
        case JOB -> need.perJob = gres.count();
        case TASK -> need.perTask = gres.count();
        default -> need.perNode = gres.count();
      }
    }
    List<GresNeed> sorted = new ArrayList<>(needs.values());
    sorted.sort((a, b) -> Boolean.compare(b.gpu || b.share, a.gpu || a.share));
    return sorted;
  }

  /** The GPUs of a kind of node that are, or have, what the job asks for. */
  public long devicesIn(Gpus gpus) {
    long devices = 0;
    for (int type : types) {
      devices |= gpus.ofType(type);
    }
    return devices;
  }

  /** Those of them that the job could have on a node, or have shares of. */
  public long devicesOn(int node, NodeLoad load) {
    long devices = devicesIn(load.kinds().gpus(load.kinds().of(node)));
    if (devices == 0) {
      return 0;
    }
    return devices & (share ? load.devices().shareableGpus(node) : load.devices().unusedGpus(node));
  }

  /**
   * The shares that the job could have of some GPUs, under a load or with none. Those of a node, or
   * of a task if it counts them so, must lie on one GPU.
   */
  public long shares(NodeKinds kinds, int kind, long devices, @Nullable NodeLoad load, int node) {
    long usable = 0;
    for (long rest = devices; rest != 0; rest &= rest - 1) {
      int device = Long.numberOfTrailingZeros(rest);
      long free =
          load == null ? kinds.gpus(kind).shares(device) : load.devices().freeShares(node, device);
      if (perTask > 0) {
        free -= free % perTask;
      }
      usable = kinds.sharesSpanGpus() ? usable + free : Math.max(usable, free);
    }
    return usable;
  }

  /** The least that a node must have free. */
  public long leastOnNode() {
    return Math.max(1, Math.max(perNode, perTask));
  }

  public long freeOn(int node, NodeLoad load) {
    NodeKinds kinds = load.kinds();
    if (kinds.mostSharedGpus() > 0 && (gpu || share) && kinds.gpus(kinds.of(node)).areShared()) {
      long devices = devicesOn(node, load);
      return gpu ? Long.bitCount(devices) : shares(kinds, kinds.of(node), devices, load, node);
    }
    long free = 0;
    for (int type : types) {
      free += load.freeGres(node, type);
    }
    return free;
  }

  public long installedIn(int kind, NodeKinds kinds) {
    if (share && kinds.gpus(kind).areShared()) {
      return shares(kinds, kind, devicesIn(kinds.gpus(kind)), null, -1);
    }
    return countIn(kind, kinds);
  }

  /** All that a kind of node has, on whichever devices. */
  public long countIn(int kind, NodeKinds kinds) {
    long count = 0;
    for (int type : types) {
      count += kinds.gres(kind, type);
    }
    return count;
  }
}
