package org.slurmtwin.topology.placement;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;

/** A request, normalised for one partition of one {@link NodeTable}. Immutable. */
@Internal
public final class Demand {
  /** What, if anything, is all that a chooser has to count for the job. */
  enum Plain {
    NO,
    CPUS,
    NODES
  }

  final Request request;
  final Constraint constraint;
  final IdleOffers idleOffers;
  final int switches;
  final Plain plain;

  /** Whether the job takes the first node that holds it. */
  final boolean firstFit;

  private final long[] eligible;
  private final long @Nullable [] required;
  private final boolean countable;
  private final boolean countsDecide;
  private final long minCpus;

  /**
   * @param countable whether no job of the cluster can keep others off CPUs that count as free
   */
  Demand(
      Request request,
      Constraint constraint,
      IdleOffers idleOffers,
      long[] eligible,
      long @Nullable [] required,
      int switches,
      boolean countable) {
    this.request = request;
    this.constraint = constraint;
    this.idleOffers = idleOffers;
    this.eligible = eligible;
    this.required = required;
    this.switches = switches;
    this.countable = countable;
    PartitionRules rules = request.rules;
    firstFit =
        request.maxNodes == 1
            && rules.has(Behavior.FIRST_FIT_FOR_ONE_NODE)
            && !rules.linear
            && !rules.leastLoaded
            && !isSerial();
    plain = required == null && constraint.onlyFilters() ? classify() : Plain.NO;
    countsDecide =
        countable && (request.wholeNodes ? plain == Plain.NODES : isCountedByCpus(rules));
    long perNode = request.wholeNodes ? idleOffers.fewestNodeCpus : request.floorCpus;
    minCpus = request.sharesCpus ? 0 : Math.max(request.totalCpus, perNode * request.minNodes);
  }

  private boolean isCountedByCpus(PartitionRules rules) {
    return plain == Plain.CPUS && !rules.tracksMemory;
  }

  private Plain classify() {
    Request job = request;
    PartitionRules rules = job.rules;
    boolean ordinaryRules =
        rules.topology instanceof Topology.Flat
            && rules.membersByWeight != null
            && Math.max(rules.configuredCpus, job.totalCpus) < Integer.MAX_VALUE
            && job.minNodes <= rules.nodeCount
            && rules.maxCpusPerNode == PartitionRules.UNLIMITED
            && !rules.linear
            && !rules.leastLoaded
            && !isSerial();
    boolean ordinaryJob =
        job.gres.isEmpty()
            && !job.contiguous
            && !job.ownsTopology
            && rules.rows == 1
            && job.wantedNodes == job.minNodes
            && job.memoryPer != Per.GPU
            && idleOffers.areWholeNodes;
    if (!ordinaryRules || !ordinaryJob) {
      return Plain.NO;
    }
    if (job.wholeNodes && job.totalCpus <= (long) job.minNodes * idleOffers.fewestNodeCpus) {
      return Plain.NODES;
    }
    boolean anyCpusDo =
        job.minNodes == 1
            && job.cpusPerTask == 1
            && job.floorCpus == 1
            && job.tasksPerNode == 0
            && job.maxNodes >= job.totalCpus
            && rules.unit != PartitionRules.Unit.SOCKET;
    return anyCpusDo ? Plain.CPUS : Plain.NO;
  }

  boolean isSerial() {
    return request.rules.serialAtEnd && request.totalCpus == 1 && request.wantedNodes == 1;
  }

  public int minNodes() {
    return request.minNodes;
  }

  /** The job cannot start on candidates with fewer CPUs free, as {@link NodeLoad} counts them. */
  public long minCpus() {
    return minCpus;
  }

  /** Slurm's count of the CPUs asked for. */
  public long askedCpus() {
    return request.totalCpus;
  }

  /** Whether the job starts only on idle nodes, and takes all of each. */
  public boolean wholeNodes() {
    return request.wholeNodes && !request.sharesCpus;
  }

  /** Whether the job may start on CPUs that others hold, and so on nodes that are not open. */
  public boolean sharesCpus() {
    return request.sharesCpus;
  }

  /** The partition's nodes that are not excluded and could serve the job when idle. */
  public long[] eligible() {
    return eligible;
  }

  /** The nodes that the job must have; null for none. */
  public long @Nullable [] required() {
    return required;
  }

  /**
   * Whether {@link Selector#choose} succeeds exactly if the eligible candidates hold {@link
   * #minNodes} idle nodes (for a whole-node job) or {@link #minCpus} free CPUs (for any other).
   */
  public boolean countsDecide() {
    return countsDecide;
  }

  /** Whether the jobs on other nodes than its candidates have no bearing on its choice. */
  public boolean dependsOnCandidatesAlone() {
    return countable && plain != Plain.NO;
  }

  /** Returns the demand of a job that has waited long enough for its {@code --switches}. */
  public Demand withoutSwitchLimit() {
    return switches == 0
        ? this
        : new Demand(request, constraint, idleOffers, eligible, required, 0, countable);
  }
}
