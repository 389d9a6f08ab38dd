package org.slurmtwin.topology.placement.request;

import static org.slurmtwin.topology.placement.cluster.Counts.ceilDiv;
import static org.slurmtwin.topology.placement.cluster.Counts.saturated;
import static org.slurmtwin.topology.placement.cluster.PartitionRules.UNLIMITED;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.Admission.Refused;
import org.slurmtwin.topology.placement.request.Admission.WaitsForever;

/** Slurm's checks of a request that need no choice of nodes, in Slurm's order. */
public final class SubmitValidation {
  private static final WaitsForever DOWN = new WaitsForever("PartitionDown");
  private static final WaitsForever NODE_LIMIT = new WaitsForever("PartitionNodeLimit");
  private static final WaitsForever CONFIG = new WaitsForever("PartitionConfig");
  private static final WaitsForever MEMORY_LIMIT = new WaitsForever("MaxMemPerLimit");

  private final NodeTable table;
  private final Settings gresNames;
  private final boolean countable;
  private final Constraint unconstrained;
  private final IdentityHashMap<Partition, PartitionRules> rules = new IdentityHashMap<>();
  private final Map<String, long[]> features = new HashMap<>();

  public SubmitValidation(NodeTable table) {
    this.table = table;
    Cluster cluster = table.cluster();
    gresNames = cluster.settings().options("GresTypes");
    countable =
        cluster.topologies().stream().noneMatch(BlockTopology.class::isInstance)
            && !table.oversubscribes();
    unconstrained = Constraint.parse("", table.existing(), this::withFeature).orElseThrow();
  }

  public Admission screen(Resources written, Partition partition, boolean oversubscribe) {
    var options = new GresOptions(written, table.cluster().version());
    Refused conflict = options.conflict();
    if (conflict != null) {
      return conflict;
    }
    Resources asked = options.completed();
    Admission plain = screenCompleted(asked, partition, oversubscribe);
    if (asked.preferred().isEmpty() || plain instanceof Refused) {
      return plain;
    }
    Admission first =
        screenCompleted(
            asked.toBuilder().constraint(asked.preferred()).build(), partition, oversubscribe);
    if (first instanceof Refused
        && !table
            .cluster()
            .settings()
            .options("SchedulerParameters")
            .has("ignore_prefer_validation")) {
      return first;
    }
    return plain instanceof Admission.Runnable job && first instanceof Admission.Runnable preferred
        ? new Admission.Runnable(job.request().preferring(preferred.request()))
        : plain;
  }

  private Admission screenCompleted(Resources asked, Partition partition, boolean oversubscribe) {
    PartitionRules limits = rules.computeIfAbsent(partition, p -> new PartitionRules(table, p));
    Constraint constraint =
        asked.constraint().isEmpty()
            ? unconstrained
            : Constraint.parse(asked.constraint(), table.existing(), this::withFeature)
                .orElse(null);
    if (constraint == null) {
      return Refusals.FEATURE;
    }
    if (!knowsGres(asked)) {
      return Refusals.GRES;
    }
    if (!allExist(asked.required()) || !allExist(asked.excluded())) {
      return Refusals.NODE_NAME;
    }
    long[] named = asked.required().isEmpty() ? null : table.setOf(asked.required());
    List<GresNeed> gres = GresNeed.of(asked.gres(), table.kinds().gresTypes());
    var job =
        new Normalizer(asked, limits, gres, named == null ? 0 : Bits.count(named), oversubscribe)
            .details();
    long[] excluded = asked.excluded().isEmpty() ? null : table.setOf(asked.excluded());
    Admission verdict = verdict(job, named, excluded);
    return verdict != null ? verdict : request(job, constraint, named, excluded, asked.switches());
  }

  private static @Nullable Admission verdict(
      JobDetails job, long @Nullable [] named, long @Nullable [] excluded) {
    PartitionRules limits = job.rules();
    if (limits.has(Behavior.SEGMENT_CHECKED_ON_SUBMIT)
        && job.segment() > 0
        && job.segment() < job.askedMinNodes()
        && job.askedMinNodes() % job.segment() != 0) {
      return Refusals.segment(job.segment(), job.askedMinNodes());
    }
    if (limits.state == Partition.State.DRAIN || limits.state == Partition.State.INACTIVE) {
      return Refusals.PARTITION_CLOSED;
    }
    boolean down = limits.state == Partition.State.DOWN;
    Refused broken = down || !limits.enforcesLimits ? null : brokenLimit(job, named);
    if (broken != null) {
      return broken;
    }
    if (named != null && excluded != null && Bits.overlap(named, excluded)) {
      return Refusals.NODE_NAME;
    }
    if (limits.has(Behavior.MIN_NODES_NEEDS_TASKS)
        && job.tasks() > 0
        && job.tasks() < job.minNodes()) {
      return Refusals.TASK_COUNT;
    }
    return down ? DOWN : endlessWait(job);
  }

  private static @Nullable Refused brokenLimit(JobDetails job, long @Nullable [] named) {
    PartitionRules limits = job.rules();
    if (asksTooManyCpus(job)) {
      return Refusals.CPU_COUNT;
    }
    if (job.askedMinNodes() > limits.nodeCount) {
      return Refusals.NODE_COUNT;
    }
    if (named != null && !Bits.containsAll(limits.members, named)) {
      return Refusals.OUTSIDE_PARTITION;
    }
    if (job.askedMinNodes() < limits.minNodes || mostNodesAsked(job) > limits.maxNodes) {
      return Refusals.NODE_COUNT;
    }
    if (asksTooMuchMemory(job)) {
      return job.asksForMemory() ? Refusals.MEMORY : Refusals.PARTITION_CONFIG;
    }
    return null;
  }

  private static @Nullable WaitsForever endlessWait(JobDetails job) {
    PartitionRules limits = job.rules();
    if (mostNodesAsked(job) > limits.maxNodes || job.askedMaxNodes() < limits.minNodes) {
      return NODE_LIMIT;
    }
    if (limits.has(Behavior.OVERSIZED_JOBS_WAIT)
        && (asksTooManyCpus(job) || job.askedMinNodes() > limits.nodeCount)) {
      return CONFIG;
    }
    return asksTooMuchMemory(job) ? MEMORY_LIMIT : null;
  }

  private static int mostNodesAsked(JobDetails job) {
    return job.askedMaxNodes() == UNLIMITED ? job.askedMinNodes() : job.askedMaxNodes();
  }

  private static boolean asksTooManyCpus(JobDetails job) {
    PartitionRules limits = job.rules();
    return job.totalCpus()
        > Math.min(limits.configuredCpus, (long) limits.maxCpusPerNode * limits.nodeCount);
  }

  private static boolean asksTooMuchMemory(JobDetails job) {
    Memory limit = job.rules().maxMemory;
    if (limit == null || limit.per() != Per.NODE || job.memoryPer() == Per.GPU) {
      return false;
    }
    long cpus = 1;
    if (job.memoryPer() == Per.CPU) {
      long tasks =
          job.tasksPerNode() > 0
              ? job.tasksPerNode()
              : Math.max(1, ceilDiv(job.tasks(), job.maxNodes()));
      cpus = job.wholeNodes() ? job.rules().largestNodeCpus : tasks * job.cpusPerTask();
    }
    return saturated(job.rules().limitedMemoryMb(job.memoryMb()), cpus) > limit.megabytes();
  }

  private Admission request(
      JobDetails job,
      Constraint constraint,
      long @Nullable [] named,
      long @Nullable [] excluded,
      int switches) {
    var offers = new IdleOffers(job, table.kinds());
    boolean restricts = named != null && Bits.count(named) > job.askedMinNodes();
    long[] eligible = job.rules().members;
    if (!offers.allServe || restricts || excluded != null || constraint != unconstrained) {
      eligible = eligible.clone();
      Bits.retainAll(eligible, constraint.allowed);
      if (named != null && restricts) {
        Bits.retainAll(eligible, named);
      }
      if (excluded != null) {
        Bits.removeAll(eligible, excluded);
      }
      for (int node = Bits.next(eligible, 0); node >= 0; node = Bits.next(eligible, node + 1)) {
        if (offers.cpus[table.kinds().of(node)] == 0) {
          Bits.remove(eligible, node);
        }
      }
    }
    long[] required = restricts ? null : named;
    return new Admission.Runnable(
        new NormalizedRequest(
            job,
            constraint,
            offers,
            NodeMinimum.of(job, table.kinds()),
            eligible,
            required,
            switches,
            countable,
            NormalizedRequest.Extras.NONE));
  }

  public boolean knowsGres(Resources asked) {
    boolean gpus = false;
    for (GresRequest request : asked.gres()) {
      gpus |= request.gres().isGpu();
      String name = request.gres().name();
      if (!gresNames.has(name)
          && table.kinds().gresTypes().stream().map(Gres::name).noneMatch(name::equals)) {
        return false;
      }
    }
    Memory memory = asked.memory();
    return gpus
        || (asked.cpusPerGpu() == 0
            && (memory == null || memory.per() != Per.GPU || memory.megabytes() == 0));
  }

  private boolean allExist(Hostlist hosts) {
    return hosts.isEmpty() || table.indexesOf(hosts).length == hosts.size();
  }

  private long[] withFeature(String feature) {
    if (features.isEmpty()) {
      long[] nodes = table.existing();
      for (int node = Bits.next(nodes, 0); node >= 0; node = Bits.next(nodes, node + 1)) {
        for (String name : table.spec(node).features()) {
          Bits.add(features.computeIfAbsent(name, key -> new long[table.words()]), node);
        }
      }
    }
    long[] nodes = features.get(feature);
    return nodes != null ? nodes : new long[table.words()];
  }
}
