package org.slurmtwin.topology.placement.request;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** A request, normalised for one partition of one {@code NodeTable}. Immutable. */
public final class NormalizedRequest {
  /** What the fast path counts to place the job, if counting one thing is enough. */
  public enum FastPath {
    NONE,
    CPUS,
    NODES
  }

  public final JobDetails details;
  public final Constraint constraint;
  public final IdleOffers idleOffers;
  public final int switches;
  public final FastPath fastPath;
  public final NodeMinimum minimum;

  /** Whether the job takes the first node that holds it. */
  public final boolean firstFit;

  /** Whether it also gets the same of every node of a kind that has that much free. */
  public final boolean fixedShare;

  private final long[] eligible;
  private final long @Nullable [] required;
  private final boolean countable;
  private final boolean countsDecide;
  private final long minCpus;
  private final Extras extras;

  /**
   * What few requests have.
   *
   * @param preferred the same request with the features of {@code --prefer}
   * @param within the reservation whose cores the job must keep to
   * @param avoided the reservations whose cores it must leave free
   * @param avoidingNone the same request without {@code avoided}, if that has any
   */
  public record Extras(
      @Nullable NormalizedRequest preferred,
      @Nullable CoreReservation within,
      List<CoreReservation> avoided,
      @Nullable NormalizedRequest avoidingNone) {
    public static final Extras NONE = new Extras(null, null, List.of(), null);

    public boolean hasReservations() {
      return within != null || !avoided.isEmpty();
    }

    /** How many of a node's free CPUs the reservations leave to the job. */
    public int usableCpus(int node, int freeCpus, NodeLoad load) {
      return hasReservations() ? outsideReservations(node, freeCpus, load) : freeCpus;
    }

    private int outsideReservations(int node, int freeCpus, NodeLoad load) {
      int free = freeCpus;
      for (int at = 0; at < avoided.size(); at++) {
        free -= avoided.get(at).unusedCpus(node, load);
      }
      return Math.max(0, within == null ? free : Math.min(free, within.unusedCpus(node, load)));
    }
  }

  /**
   * @param countable whether no job of the cluster can keep others off CPUs that count as free
   */
  NormalizedRequest(
      JobDetails details,
      Constraint constraint,
      IdleOffers idleOffers,
      NodeMinimum minimum,
      long[] eligible,
      long @Nullable [] required,
      int switches,
      boolean countable,
      Extras extras) {
    this.extras = extras;
    this.minimum = minimum;
    this.details = details;
    this.constraint = constraint;
    this.idleOffers = idleOffers;
    this.eligible = eligible;
    this.required = required;
    this.switches = switches;
    this.countable = countable;
    PartitionRules rules = details.rules();
    firstFit =
        details.maxNodes() == 1
            && rules.has(Behavior.FIRST_FIT_FOR_ONE_NODE)
            && !rules.linear
            && !rules.leastLoaded
            && !isSerial();
    fastPath =
        required == null && constraint.onlyFilters() && !extras.hasReservations()
            ? classify()
            : FastPath.NONE;
    fixedShare =
        firstFit
            && required == null
            && constraint.onlyFilters()
            && !extras.hasReservations()
            && hasFixedShare(details);
    countsDecide =
        countable && (details.wholeNodes() ? fastPath == FastPath.NODES : isCountedByCpus(rules));
    long perNode = details.wholeNodes() ? idleOffers.fewestNodeCpus : details.floorCpus();
    minCpus =
        details.sharesCpus() ? 0 : Math.max(details.totalCpus(), perNode * details.minNodes());
  }

  private static boolean hasFixedShare(JobDetails job) {
    PartitionRules rules = job.rules();
    return rules.membersByWeight != null
        && rules.rows == 1
        && rules.maxCpusPerNode == PartitionRules.UNLIMITED
        && !job.wholeNodes()
        && !job.ownsTopology()
        && job.tasksPerCore() <= 1
        && job.tasksPerGpu() == 0
        && job.gres().size() <= 1;
  }

  private boolean isCountedByCpus(PartitionRules rules) {
    return fastPath == FastPath.CPUS && !rules.tracksMemory;
  }

  private FastPath classify() {
    JobDetails job = details;
    PartitionRules rules = job.rules();
    boolean ordinaryRules =
        (rules.topology instanceof Topology.Flat
                || firstFit
                || (rules.wholeTree != null && switches == 0))
            && rules.membersByWeight != null
            && Math.max(rules.configuredCpus, job.totalCpus()) < Integer.MAX_VALUE
            && job.minNodes() <= rules.nodeCount
            && rules.maxCpusPerNode == PartitionRules.UNLIMITED
            && !rules.linear
            && !rules.leastLoaded
            && !isSerial();
    boolean ordinaryJob =
        job.gres().isEmpty()
            && !job.contiguous()
            && !job.ownsTopology()
            && rules.rows == 1
            && job.wantedNodes() == job.minNodes()
            && job.memoryPer() != Per.GPU
            && idleOffers.areWholeNodes;
    if (!ordinaryRules || !ordinaryJob) {
      return FastPath.NONE;
    }
    if (job.wholeNodes() && job.totalCpus() <= (long) job.minNodes() * idleOffers.fewestNodeCpus) {
      return FastPath.NODES;
    }
    boolean anyCpusDo =
        job.minNodes() == 1
            && job.cpusPerTask() == 1
            && job.floorCpus() == 1
            && job.tasksPerNode() == 0
            && job.maxNodes() >= job.totalCpus()
            && rules.unit != PartitionRules.Unit.SOCKET;
    return anyCpusDo ? FastPath.CPUS : FastPath.NONE;
  }

  public boolean isSerial() {
    return details.rules().serialAtEnd && details.totalCpus() == 1 && details.wantedNodes() == 1;
  }

  public int minNodes() {
    return details.minNodes();
  }

  /** The job cannot start on candidates with fewer CPUs free, as {@code NodeLoad} counts them. */
  public long minCpus() {
    return minCpus;
  }

  /** Slurm's count of the CPUs asked for. */
  public long askedCpus() {
    return details.totalCpus();
  }

  /** Whether the job starts only on idle nodes, and takes all of each. */
  public boolean wholeNodes() {
    return details.wholeNodes() && !details.sharesCpus();
  }

  /** Whether the job may start on CPUs that others hold, and so on nodes that are not open. */
  public boolean sharesCpus() {
    return details.sharesCpus();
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
   * Whether a choice of nodes succeeds exactly if the eligible candidates hold {@link #minNodes}
   * idle nodes (for a whole-node job) or {@link #minCpus} free CPUs (for any other). While a load
   * has suspended jobs, their memory or GRES can still keep the job off.
   */
  public boolean countsDecide() {
    return countsDecide;
  }

  /** Whether the job closes its nodes to other users, and avoids theirs. See {@code NodeOwners}. */
  public boolean exclusiveUser() {
    return details.exclusiveUser();
  }

  /**
   * The request to try first, with the features of {@code --prefer} in place of the constraint;
   * null if the job prefers none.
   */
  public @Nullable NormalizedRequest preferred() {
    return extras.preferred();
  }

  public Extras extras() {
    return extras;
  }

  NormalizedRequest preferring(NormalizedRequest preferred) {
    return with(eligible, switches, new Extras(preferred, null, List.of(), null));
  }

  /** Returns the request of a job that runs in a reservation of cores, and on its nodes only. */
  public NormalizedRequest within(CoreReservation reservation) {
    long[] nodes = eligible.clone();
    Bits.retainAll(nodes, reservation.nodes());
    return with(nodes, switches, new Extras(null, reservation, List.of(), null));
  }

  /** Returns the request of a job that must leave the cores of these reservations free. */
  public NormalizedRequest avoiding(List<CoreReservation> reservations) {
    if (reservations.equals(extras.avoided())) {
      return this;
    }
    NormalizedRequest plain = avoidingNone();
    return reservations.isEmpty()
        ? plain
        : with(
            eligible,
            switches,
            new Extras(null, extras.within(), List.copyOf(reservations), plain));
  }

  /** The request as it was before {@link #avoiding}: one instance for all jobs that ask alike. */
  public NormalizedRequest avoidingNone() {
    return Objects.requireNonNullElse(extras.avoidingNone(), this);
  }

  /**
   * Returns the request of a job that has waited long enough for its {@code --switches}. It avoids
   * no cores.
   */
  public NormalizedRequest withoutSwitchLimit() {
    return switches == 0 ? avoidingNone() : with(eligible, 0, avoidingNone().extras);
  }

  private NormalizedRequest with(long[] nodes, int mostSwitches, Extras changed) {
    return new NormalizedRequest(
        details,
        constraint,
        idleOffers,
        minimum,
        nodes,
        required,
        mostSwitches,
        countable,
        changed);
  }
}
