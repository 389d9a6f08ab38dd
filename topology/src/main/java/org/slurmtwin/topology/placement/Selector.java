package org.slurmtwin.topology.placement;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.topology.placement.Admission.Refused;
import org.slurmtwin.topology.placement.Admission.WaitsForever;

/**
 * Admits jobs and chooses their nodes. It reserves nothing: to start a job, add its {@link
 * #allocation} to the load. A selector reuses its working memory, so it serves one thread, and each
 * {@link #admit} or {@link #choose} forgets the choice before it.
 */
@Internal
public final class Selector {
  private static final WaitsForever TIME_LIMIT = new WaitsForever("PartitionTimeLimit");

  private final NodeTable table;
  private final Gatekeeper gatekeeper;
  private final Ranks ranks;
  private final PlainChooser plain;
  private final long[] chosen;
  private final NodeLoad empty;
  private final Spans leaves;
  private final Spans blocks;
  private @Nullable Search search;

  private boolean hasChoice;
  private boolean choseByPlainRules;

  public Selector(NodeTable table) {
    this.table = table;
    gatekeeper = new Gatekeeper(table);
    ranks = new Ranks(table.words());
    chosen = new long[table.words()];
    plain = new PlainChooser(table, ranks, chosen);
    empty = new NodeLoad(table);
    leaves = Spans.ofLeaves(table);
    blocks = Spans.ofBlocks(table);
  }

  /** Returns the refusal if a name is unknown, or if none is given and there is no default. */
  static Optional<Refused> checkPartitionNames(Cluster cluster, List<String> names) {
    if (names.isEmpty() && cluster.defaultPartition().isEmpty()) {
      return Optional.of(Refusals.NO_DEFAULT_PARTITION);
    }
    return names.stream().allMatch(name -> cluster.partition(name).isPresent())
        ? Optional.empty()
        : Optional.of(Refusals.PARTITION_NAME);
  }

  /**
   * Returns a refusal or an endless wait if the limit is above the partition's MaxTime.
   *
   * @param limit null if the job gives none
   */
  static Optional<Admission> checkTimeLimit(
      Cluster cluster, Partition partition, @Nullable TimeLimit limit) {
    if (limit == null
        || !limit.roundedUpToMinutes().exceeds(partition.maxTime().roundedUpToMinutes())) {
      return Optional.empty();
    }
    boolean refused =
        PartitionRules.enforcesLimits(cluster) && partition.state() != Partition.State.DOWN;
    return Optional.of(refused ? Refusals.TIME_LIMIT : TIME_LIMIT);
  }

  /**
   * Judges a request as Slurm does on submission, which includes placing it on an empty cluster.
   *
   * @param oversubscribe whether the job has that option
   */
  public Admission admit(Resources resources, Partition partition, boolean oversubscribe) {
    Admission admission = screen(resources, partition, oversubscribe);
    if (admission instanceof Admission.Runnable runnable) {
      Refused refused = tryOnEmptyCluster(runnable.demand());
      return refused != null ? refused : admission;
    }
    return admission;
  }

  boolean knowsGres(Resources resources) {
    return gatekeeper.knowsGres(resources);
  }

  Admission screen(Resources resources, Partition partition, boolean oversubscribe) {
    hasChoice = false;
    return gatekeeper.screen(resources, partition, oversubscribe);
  }

  @Nullable Refused tryOnEmptyCluster(Demand demand) {
    hasChoice = false;
    Request job = demand.request;
    if (demand.plain != Demand.Plain.NO) {
      boolean fits =
          demand.plain == Demand.Plain.NODES
              ? job.minNodes <= Math.min(job.maxNodes, Bits.count(demand.eligible()))
              : job.totalCpus <= table.kinds().cpusIn(demand.eligible());
      return fits ? null : Refusals.NODES;
    }
    ranks.ignore(true);
    boolean fits = search().couldEverFit(demand.withoutSwitchLimit(), empty);
    ranks.ignore(false);
    return fits ? null : search().blamesTopology() ? Refusals.TOPOLOGY : Refusals.NODES;
  }

  /**
   * Ranks nodes behind all others, before Weight is compared. The sets are read at each choice, so
   * later changes to them count. A node in both ranks third.
   */
  public void rank(long @Nullable [] second, long @Nullable [] third) {
    ranks.set(second, third);
  }

  /** Returns whether the job can start on the candidates. Changes neither them nor the load. */
  public boolean choose(Demand demand, long[] candidates, NodeLoad load) {
    if (demand.minCpus() > load.freeCpus()) {
      hasChoice = false;
      return false;
    }
    choseByPlainRules =
        demand.plain != Demand.Plain.NO
            && !load.tenants().restrictOthers()
            && plain.prepare(demand, candidates, load);
    if (!choseByPlainRules) {
      return chooseByAllRules(demand, candidates, load);
    }
    hasChoice = plain.choose(demand, load);
    return hasChoice;
  }

  /** Chooses as if no job ran and no node were ranked. */
  public boolean chooseOnEmptyCluster(Demand demand) {
    ranks.ignore(true);
    boolean fits = choose(demand.withoutSwitchLimit(), demand.eligible(), empty);
    ranks.ignore(false);
    return fits;
  }

  boolean chooseByAllRules(Demand demand, long[] candidates, NodeLoad load) {
    choseByPlainRules = false;
    hasChoice = search().find(demand, candidates, load);
    if (hasChoice) {
      Bits.copy(search().chosen(), chosen);
    }
    return hasChoice;
  }

  private Search search() {
    if (search == null) {
      search = new Search(table, ranks);
    }
    return search;
  }

  /** The nodes just chosen. The next choice overwrites the set. */
  public long[] chosen() {
    checkChoice();
    return chosen;
  }

  /** The CPUs that the job would get. */
  public long chosenCpus() {
    checkChoice();
    return choseByPlainRules ? plain.chosenCpus() : search().chosenCpus();
  }

  /** What the job would get. Ask before the load changes. */
  public Allocation allocation() {
    checkChoice();
    return choseByPlainRules ? plain.allocation() : search().allocation();
  }

  private void checkChoice() {
    checkState(hasChoice, "the last call chose no nodes");
  }

  /** Returns how many leaf switches the nodes hang on; 0 without a tree. */
  public int leavesSpanned(Allocation allocation) {
    return leaves.count(allocation);
  }

  /** Returns how many base blocks the nodes lie in; 0 without blocks. */
  public int blocksSpanned(Allocation allocation) {
    return blocks.count(allocation);
  }

  /** The cluster's settings that bear on placement but have no effect here. */
  public List<String> notModelled() {
    return Omissions.of(table);
  }
}
