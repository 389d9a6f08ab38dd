package org.slurmtwin.simulator.controller.job;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.accounting.TresCounts;
import org.slurmtwin.simulator.controller.accounting.TresIndex;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.policy.Tres;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * What placement makes of each distinct request in each partition. Jobs that ask for the same thing
 * get the same {@link NormalizedRequest}, so it is worked out once and can be compared by identity.
 */
public final class RequestCatalog {
  /** Bounds the memory of a run in which every job asks for something else. */
  private static final int MOST_KEPT = 50_000;

  private static final TresCounts UNUSED = new TresCounts();

  private record Asked(
      PartitionRecord partition, boolean oversubscribe, boolean recorded, Admission admission) {}

  private final Selector selector;
  private final Tres tres;
  private final boolean weighsTres;
  private final Map<List<Object>, Admission> admissions = new HashMap<>();
  private final Map<List<Object>, TresCounts> amounts = new HashMap<>();

  /** A workload's jobs share their {@link Resources}, which are slow to hash. */
  private final IdentityHashMap<Resources, Asked> lastAsked = new IdentityHashMap<>();

  public RequestCatalog(Selector selector, Tres tres, PriorityConfig priority) {
    this.selector = selector;
    this.tres = tres;
    weighsTres = !priority.tresWeights().isEmpty();
  }

  Admission admit(JobRecord job, PartitionRecord partition, boolean oversubscribe) {
    Resources resources = job.status.request.resources();

    Job.History history = job.job.history();
    boolean recorded = history != null && history.started();
    Asked last = lastAsked.get(resources);
    if (last == null
        || last.partition != partition
        || last.oversubscribe != oversubscribe
        || last.recorded != recorded) {
      last =
          new Asked(
              partition,
              oversubscribe,
              recorded,
              admit(resources, partition, oversubscribe, recorded));
      kept(lastAsked).put(resources, last);
    }
    return last.admission;
  }

  private Admission admit(
      Resources resources, PartitionRecord partition, boolean oversubscribe, boolean recorded) {
    return kept(admissions)
        .computeIfAbsent(
            List.of(resources, partition, oversubscribe, recorded),
            unused ->
                selector.admit(
                    recorded ? asRecorded(resources) : resources,
                    partition.forQueuedJobs,
                    oversubscribe));
  }

  /** Slurm's answer to a new job in a partition that takes none. */
  Admission admitToClosed(JobRecord job, PartitionRecord partition) {
    return selector.screen(job.status.request.resources(), partition.config, false);
  }

  /**
   * A recorded job's tasks stand for the CPUs that it got: CR_ONE_TASK_PER_CORE is in them already.
   */
  private static Resources asRecorded(Resources resources) {
    return resources.tasksPerCore() > 0
        ? resources
        : resources.toBuilder().tasksPerCore(Resources.ANY_TASKS_PER_CORE).build();
  }

  /** What the job would get on an empty cluster, if a limit or a priority weight will ask. */
  TresCounts requestedTres(
      JobRecord job,
      PartitionRecord partition,
      @Nullable LimitContext limits,
      NormalizedRequest request) {
    if (!weighsTres && (limits == null || !limits.hasLimits())) {
      return UNUSED;
    }
    return kept(amounts)
        .computeIfAbsent(
            List.of(request, Optional.ofNullable(job.options.licenses())),
            unused -> onEmptyCluster(job, partition, request));
  }

  private TresCounts onEmptyCluster(
      JobRecord job, PartitionRecord partition, NormalizedRequest request) {
    JobResources allocation = selector.allocationOnEmptyCluster(request);
    if (allocation != null) {
      return tres.requested(job, partition, allocation);
    }
    var asked = new TresCounts();
    asked.set(TresIndex.CPU, request.askedCpus());
    return asked;
  }

  private static <K, V> Map<K, V> kept(Map<K, V> known) {
    if (known.size() == MOST_KEPT) {
      known.clear();
    }
    return known;
  }
}
