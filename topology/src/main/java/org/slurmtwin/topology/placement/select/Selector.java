package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.NotModelled;
import org.slurmtwin.topology.placement.cluster.Spans;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.Admission.Refused;
import org.slurmtwin.topology.placement.request.IdleShare;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.Refusals;
import org.slurmtwin.topology.placement.request.SubmitValidation;
import org.slurmtwin.topology.placement.select.fast.FastPathSelector;
import org.slurmtwin.topology.placement.select.fast.FirstFitPath;
import org.slurmtwin.topology.placement.select.fast.NodeScreen;

/**
 * Admits jobs and chooses their nodes. It reserves nothing: to start a job, add the allocation of
 * its {@link Choice} to the load. No call bears on the result of another, but a selector reuses its
 * working memory, so it serves one thread.
 */
public final class Selector {
  private final NodeTable table;
  private final SubmitValidation validation;
  private final FastPathSelector fastPath;
  private final FirstFitPath firstFit;
  private final Choice discarded;
  private final Choice onIdleNode;
  private final NodeLoad empty;
  private final Spans leaves;
  private final Spans blocks;
  private final long[] screened;
  private final IdleChoices idleChoices = new IdleChoices();
  private @Nullable Search search;
  private @Nullable Search stepByStep;

  public Selector(NodeTable table) {
    this.table = table;
    validation = new SubmitValidation(table);
    fastPath = new FastPathSelector(table);
    firstFit = new FirstFitPath(table.kinds(), this::idleShare);
    discarded = new Choice(table);
    onIdleNode = new Choice(table);
    empty = new NodeLoad(table);
    screened = new long[table.words()];
    leaves = Spans.ofLeaves(table);
    blocks = Spans.ofBlocks(table);
  }

  /**
   * Judges a request as Slurm does on submission, which includes placing it on an empty cluster.
   *
   * @param oversubscribe whether the job has that option
   */
  public Admission admit(Resources resources, Partition partition, boolean oversubscribe) {
    Admission admission = screen(resources, partition, oversubscribe);
    if (admission instanceof Admission.Runnable runnable) {
      Refused refused = tryOnEmptyCluster(runnable.request());
      return refused != null ? refused : admission;
    }
    return admission;
  }

  /** Whether the cluster knows every GRES that the job names. */
  public boolean knowsGres(Resources resources) {
    return validation.knowsGres(resources);
  }

  /** The first half of {@link #admit}: the checks that need no choice of nodes. */
  public Admission screen(Resources resources, Partition partition, boolean oversubscribe) {
    return validation.screen(resources, partition, oversubscribe);
  }

  /** The second half of {@link #admit}. Returns null if the job fits. */
  public @Nullable Refused tryOnEmptyCluster(NormalizedRequest request) {
    JobDetails job = request.details;
    if (request.fastPath == NormalizedRequest.FastPath.NONE) {
      return search().testOnSubmission(request.withoutSwitchLimit(), empty);
    }
    boolean fits =
        request.fastPath == NormalizedRequest.FastPath.NODES
            ? job.minNodes() <= Math.min(job.maxNodes(), Bits.count(request.eligible()))
            : job.totalCpus() <= table.kinds().cpusIn(request.eligible());
    return fits ? null : Refusals.NODES;
  }

  /**
   * Returns whether the job can start on the candidates. Changes neither them nor the load.
   *
   * @param choice receives the nodes, or is left empty
   */
  public boolean choose(
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking,
      Choice choice) {
    choice.clear(table.kinds());
    if (request.minCpus() > load.freeCpus()) {
      return false;
    }
    if (request.fixedShare && !load.rows().restrictOthers()) {
      FirstFitPath.Result result = firstFit.choose(request, candidates, load, ranking, choice);
      if (result != FirstFitPath.Result.UNDECIDED) {
        return result == FirstFitPath.Result.CHOSEN;
      }
    }
    boolean fast =
        request.fastPath != NormalizedRequest.FastPath.NONE
            && !load.rows().restrictOthers()
            && fastPath.prepare(request, candidates, load);
    if (fast) {
      return fastPath.choose(request, load, ranking, choice);
    }
    // A first fit appraises nodes only until it finds one, so it need not have them all screened.
    int enough = request.firstFit ? 1 : Integer.MAX_VALUE;
    if (NodeScreen.narrow(request, candidates, load, enough, screened) < request.minNodes()) {
      return false;
    }
    boolean allIdle = IdleChoices.apply(request, screened, load, choice);
    if (allIdle && idleChoices.recall(request, screened, ranking, choice)) {
      return true;
    }
    boolean found = search().find(request, screened, load, ranking, choice);
    if (allIdle && found) {
      idleChoices.remember(request, choice);
    }
    return found;
  }

  /**
   * Returns false only if {@link #choose} would. It is far quicker, and for a job of one node it
   * seldom errs the other way.
   */
  public boolean mayFit(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return NodeScreen.passesEnough(request, candidates, load);
  }

  /** As {@link #mayFit}, but slower, and it seldom errs for a job of several nodes either. */
  public boolean offersMayFit(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return NodeScreen.offerEnough(request, candidates, load);
  }

  /**
   * No more of the candidates than this have free what the job needs of its first GRES on each
   * node.
   */
  public int mostWithGres(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return NodeScreen.withGres(request, candidates, load);
  }

  /** Drops candidates that {@link #choose} would not look at, and returns how many are left. */
  public int keepWithRoom(NormalizedRequest request, long[] candidates, NodeLoad load) {
    return NodeScreen.narrow(request, candidates, load, Integer.MAX_VALUE, candidates);
  }

  /** Returns what {@link #choose} would, for a caller that has no use for the nodes. */
  public boolean fits(
      NormalizedRequest request, long[] candidates, NodeLoad load, NodeRanking ranking) {
    return choose(request, candidates, load, ranking, discarded);
  }

  /** Returns what the job would get if no job ran and no node were ranked, or null if nothing. */
  public @Nullable JobResources allocationOnEmptyCluster(NormalizedRequest request) {
    return fits(request.withoutSwitchLimit(), request.eligible(), empty, NodeRanking.NONE)
        ? discarded.allocation()
        : null;
  }

  /** As {@link #choose}, but never by a fast path. The two always agree. */
  public boolean chooseByAllRules(
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking,
      Choice choice) {
    choice.clear(table.kinds());
    if (stepByStep == null) {
      stepByStep = new Search(table, false);
    }
    return stepByStep.find(request, candidates, load, ranking, choice);
  }

  private IdleShare idleShare(NormalizedRequest request, int node) {
    Arrays.fill(screened, 0);
    Bits.add(screened, node);
    onIdleNode.clear(table.kinds());
    if (!search().find(request, screened, empty, NodeRanking.NONE, onIdleNode)) {
      return IdleShare.NONE;
    }
    JobResources got = onIdleNode.allocation();
    long gres = 0;
    for (Gres each : got.gres(0)) {
      gres += each.count();
    }
    return new IdleShare(got.cpus(0), got.heldCpus(0), got.memoryMb(0), gres);
  }

  private Search search() {
    if (search == null) {
      search = new Search(table, true);
    }
    return search;
  }

  /** Returns how many leaf switches the nodes hang on; 0 without a tree. */
  public int leavesSpanned(JobResources allocation) {
    return leaves.count(allocation);
  }

  /** Returns how many base blocks the nodes lie in; 0 without blocks. */
  public int blocksSpanned(JobResources allocation) {
    return blocks.count(allocation);
  }

  /** The cluster's settings that bear on placement but have no effect here. */
  public List<String> notModelled() {
    return NotModelled.of(table);
  }
}
