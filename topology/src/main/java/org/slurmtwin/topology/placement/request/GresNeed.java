package org.slurmtwin.topology.placement.request;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** All that a job asks of one name and type of GRES. A count of 0 was not given. */
public final class GresNeed {
  /** The numbers of the cluster's GRES types that serve it. */
  public final int[] types;

  final boolean gpu;

  /** Whether the nodes give the resource a type, whatever the job asks. */
  public final boolean typed;

  public long perNode;
  long perJob;
  public long perTask;

  private GresNeed(Gres asked, List<Gres> known) {
    gpu = asked.isGpu();

    types =
        IntStream.range(0, known.size())
            .filter(type -> known.get(type).name().equals(asked.name()))
            .filter(
                type ->
                    asked.type().isEmpty() || known.get(type).type().equalsIgnoreCase(asked.type()))
            .toArray();
    typed = IntStream.of(types).anyMatch(type -> !known.get(type).type().isEmpty());
  }

  /** Merges requests for the same resource, and puts GPUs first. */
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
    sorted.sort((a, b) -> Boolean.compare(b.gpu, a.gpu));
    return sorted;
  }

  /** The least that a node must have free. */
  public long leastOnNode() {
    return Math.max(1, Math.max(perNode, perTask));
  }

  public long freeOn(int node, NodeLoad load) {
    long free = 0;
    for (int type : types) {
      free += load.freeGres(node, type);
    }
    return free;
  }

  public long installedIn(int kind, NodeKinds kinds) {
    long count = 0;
    for (int type : types) {
      count += kinds.gres(kind, type);
    }
    return count;
  }
}
