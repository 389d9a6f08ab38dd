package org.slurmtwin.simulator.world.pods;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.controller.admin.ClusterEdits;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.Placer;

/**
 * Counts the pods that the queue asks for. Waiting jobs are placed by Slurm's own rules on a
 * cluster of every pod that could exist, so features, GPUs, memory and exclusive use all count, and
 * a job that no pod could run starts none.
 */
final class PodDemand {
  /** The reasons that more nodes can remove, unlike a dependency, a hold or a limit. */
  private static final Set<PendingReason> FOR_WANT_OF_NODES =
      EnumSet.of(
          PendingReason.NONE,
          PendingReason.PRIORITY,
          PendingReason.RESOURCES,
          PendingReason.NODES_UNAVAILABLE,
          PendingReason.NODES_RESERVED,
          PendingReason.BAD_CONSTRAINTS,
          PendingReason.PARTITION_CONFIG);

  /** After this many jobs in a row have found no room, the pods are taken to be full. */
  private static final int MOST_MISSES = 100;

  private final Map<String, String> setOfPod = new HashMap<>();
  private final Placer filling;
  private final Placer empty;
  private final Map<JobRequest, Hostlist> alone = new HashMap<>();

  PodDemand(List<PodNodes> sets, Cluster cluster) {
    List<Node> nodes = sets.stream().flatMap(pods -> pods.nodes().stream()).toList();
    sets.forEach(
        pods -> pods.nodes().forEach(node -> setOfPod.put(node.name(), pods.set().name())));
    Cluster ofPods = ClusterEdits.withOnlyNodes(cluster, nodes);
    filling = new Placer(ofPods);
    empty = new Placer(ofPods);
  }

  /**
   * Returns the pods wanted of each set, by its name. Those that are {@code busy} are among them.
   */
  Multiset<String> wanted(Collection<JobRecord> jobs, Hostlist busy) {
    Set<String> used = new HashSet<>(busy.names());
    Multiset<String> widest = HashMultiset.create();
    List<Placer.Answer.Runs> placed = new ArrayList<>();
    int misses = 0;
    for (JobRecord job : jobs) {
      if (misses == MOST_MISSES || used.size() == setOfPod.size()) {
        break;
      }
      JobRequest request = job.status.request;
      Hostlist needed = waitsForNodes(job) ? onEmptyPods(request) : Hostlist.EMPTY;
      int tasks = needed.isEmpty() ? 0 : startableTasks(job);
      for (;
          tasks > 0 && filling.place(avoiding(request, busy)) instanceof Placer.Answer.Runs runs;
          tasks--) {
        placed.add(runs);
        used.addAll(runs.nodes().names());
        misses = 0;
      }
      if (tasks > 0) {
        // Slurm plans for a job only once its partition is large enough, so that much must start.
        atLeast(widest, needed.names());
        misses++;
      }
    }
    placed.forEach(filling::release);
    atLeast(widest, used);
    return widest;
  }

  private static int startableTasks(JobRecord job) {
    return job.array == null ? 1 : Math.min(job.count(), job.array.room());
  }

  private static boolean waitsForNodes(JobRecord job) {
    return job.status.state == JobState.PENDING && FOR_WANT_OF_NODES.contains(job.reason.code());
  }

  /** The pods that a job would get if all were free; none if it can never run on pods. */
  private Hostlist onEmptyPods(JobRequest request) {
    if (alone.size() > CloudCluster.MAX_NODES) {
      alone.clear();
    }
    return alone.computeIfAbsent(
        request,
        same -> {
          if (empty.place(request) instanceof Placer.Answer.Runs runs) {
            empty.release(runs);
            return runs.nodes();
          }
          return Hostlist.EMPTY;
        });
  }

  private static JobRequest avoiding(JobRequest request, Hostlist pods) {
    Resources asked = request.resources();
    return request.withResources(asked.toBuilder().excluded(asked.excluded().union(pods)).build());
  }

  private void atLeast(Multiset<String> counts, Collection<String> pods) {
    Multiset<String> bySet =
        HashMultiset.create(Collections2.transform(pods, pod -> requireNonNull(setOfPod.get(pod))));
    bySet.forEachEntry((set, count) -> counts.setCount(set, Math.max(count, counts.count(set))));
  }
}
