package org.slurmtwin.topology.placement;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.NodeSpec.InitialState;
import org.slurmtwin.model.Partition;
import org.slurmtwin.topology.allocation.Allocation;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.Admission.Refused;
import org.slurmtwin.topology.placement.request.Admission.WaitsForever;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.PartitionChecks;
import org.slurmtwin.topology.placement.request.Refusals;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * Answers requests one after another, on a cluster that starts empty. A job that starts keeps its
 * nodes, and one that would wait is withdrawn. There is no queue and no clock.
 */
public final class Placer {
  /** What becomes of a request. */
  public sealed interface Answer {
    /** The job starts; {@code nodes} are in the allocation's order. */
    record Runs(String partition, Hostlist nodes, Allocation allocation) implements Answer {}

    /** The job is accepted, and pending for this reason of Slurm's. */
    record Waits(String reason) implements Answer {}

    /** The job is refused, in Slurm's words. */
    record Rejected(String message) implements Answer {}
  }

  /** Options that only a controller with a queue, a clock and accounts can honour. */
  private static final List<String> NEED_A_CONTROLLER =
      List.of(
          "array",
          "begin",
          "deadline",
          "dependency",
          "hold",
          "licenses",
          "qos",
          "reservation",
          "time-min");

  private final NodeTable table;
  private final Selector selector;
  private final NodeLoad load;
  private final long[] inService;
  private final Choice choice;
  private final IdentityHashMap<Allocation, JobResources> running = new IdentityHashMap<>();

  public Placer(Cluster cluster) {
    table = NodeTable.of(cluster);
    selector = new Selector(table);
    load = new NodeLoad(table);
    choice = new Choice(table);
    inService = new long[table.words()];
    IntStream.range(0, table.size())
        .filter(node -> isInService(table.spec(node).state()))
        .forEach(node -> Bits.add(inService, node));
  }

  private static boolean isInService(InitialState state) {
    return state == InitialState.UNKNOWN
        || state == InitialState.IDLE
        || state == InitialState.CLOUD;
  }

  /** A job sent to several partitions starts in the first that has room, by PriorityTier. */
  public Answer place(JobRequest request) {
    checkArgument(
        !request.isHeterogeneous(), "place each component of a heterogeneous job by itself");
    Cluster cluster = table.cluster();
    Optional<Refused> unknown = PartitionChecks.checkPartitionNames(cluster, request.partitions());
    if (unknown.isPresent()) {
      return answer(selector.knowsGres(request.resources()) ? unknown.get() : Refusals.GRES);
    }
    List<Partition> partitions =
        request.partitions().isEmpty()
            ? cluster.defaultPartition().stream().toList()
            : request.partitions().stream()
                .flatMap(name -> cluster.partition(name).stream())
                .sorted(Comparator.comparingInt(Partition::priorityTier).reversed())
                .toList();
    List<Admission> admissions = partitions.stream().map(p -> screen(request, p)).toList();
    if (cluster.settings().text("EnforcePartLimits", "NO").equalsIgnoreCase("ALL")) {
      Optional<Admission> refused =
          admissions.stream().filter(Refused.class::isInstance).findFirst();
      if (refused.isPresent()) {
        return answer(refused.get());
      }
    }
    Answer best = null;
    for (Admission admission : admissions) {
      if (admission instanceof Admission.Runnable) {
        Answer answer = answer(admission);
        if (answer instanceof Answer.Runs) {
          return answer;
        }
        best = best instanceof Answer.Waits ? best : answer;
      }
    }
    return best != null
        ? best
        : answer(
            admissions.stream()
                .filter(WaitsForever.class::isInstance)
                .findFirst()
                .orElse(admissions.get(0)));
  }

  private Admission screen(JobRequest request, Partition partition) {
    boolean oversubscribe = request.option("oversubscribe").isPresent();
    Admission admission = selector.screen(request.resources(), partition, oversubscribe);
    return admission instanceof Refused
        ? admission
        : PartitionChecks.checkTimeLimit(table.cluster(), partition, request.timeLimit())
            .orElse(admission);
  }

  private Answer answer(Admission admission) {
    if (admission instanceof Refused refused) {
      return new Answer.Rejected(refused.message());
    }
    if (admission instanceof WaitsForever waits) {
      return new Answer.Waits(waits.reason());
    }
    NormalizedRequest request = ((Admission.Runnable) admission).request();
    NormalizedRequest preferred = request.preferred();
    if ((preferred != null && choose(preferred)) || choose(request)) {
      JobResources allocation = choice.allocation();
      running.put(allocation, allocation);
      load.add(allocation);
      return new Answer.Runs(request.details.rules().name, table.hostlist(allocation), allocation);
    }
    Refused refused = selector.tryOnEmptyCluster(request);
    return refused != null ? answer(refused) : new Answer.Waits("Resources");
  }

  private boolean choose(NormalizedRequest request) {
    return selector.choose(request, inService, load, NodeRanking.NONE, choice);
  }

  /**
   * Ends a job that {@link #place} started.
   *
   * @throws IllegalArgumentException if the job was released before, or another placer started it
   */
  public void release(Answer.Runs job) {
    JobResources held = running.remove(job.allocation());
    if (held == null) {
      throw new IllegalArgumentException(
          "the job on "
              + job.nodes()
              + " is not running here: it was released before, or another Placer started it");
    }
    load.remove(held);
  }

  /** The cluster's settings that bear on placement but have no effect here. */
  public List<String> notModelled() {
    return selector.notModelled();
  }

  /** The long names of the job's options that could change the answer but have no effect here. */
  public static List<String> notModelled(JobRequest request) {
    return Stream.concat(
            request.notModelled().stream(),
            NEED_A_CONTROLLER.stream().filter(request.options()::has))
        .sorted()
        .toList();
  }
}
