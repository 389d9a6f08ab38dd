package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRows;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.distribute.TaskDistribution;
import org.slurmtwin.topology.placement.request.Admission.Refused;
import org.slurmtwin.topology.placement.request.Constraint;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.Refusals;
import org.slurmtwin.topology.placement.select.Chooser.Outcome;

/** The whole choice for any job: which nodes to offer to which chooser, and what to deal after. */
final class Search {
  private final NodeTable table;
  private final boolean shortcuts;

  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private final Retries retries;
  private final TaskDistribution distribution;
  private final Chooser firstFit;
  private final Chooser leastLoaded;
  private final Chooser serial;
  private final Chooser runs;
  private @Nullable Chooser linear;
  private final IdentityHashMap<TreeTopology, TreeChooser> trees = new IdentityHashMap<>();
  private final IdentityHashMap<BlockTopology, BlockChooser> blocks = new IdentityHashMap<>();
  private final Function<TreeTopology, TreeChooser> newTreeChooser;
  private final Function<BlockTopology, BlockChooser> newBlockChooser;

  private final SelectionTarget target = new SelectionTarget();
  private final long[] allowed;
  private final long[] among;
  private final long[] picked;
  // What the search in progress works with.
  private NodeRanking ranking = NodeRanking.NONE;
  private int row;
  private boolean deals;
  private boolean blamesTopology;

  /** Without shortcuts, a search follows Slurm's steps one by one. Its answers are the same. */
  Search(NodeTable table, boolean shortcuts) {
    this.table = table;
    this.shortcuts = shortcuts;

    offers = new AvailableResources(table);
    selection = new Selection(table, offers);
    tiers = new Tiers(table, offers);
    retries = new Retries(table, offers, selection);
    distribution = new TaskDistribution(table, offers);
    firstFit = new FirstFitChooser(offers, selection, tiers);
    leastLoaded = new LeastLoadedChooser(offers, selection, tiers);
    serial = new SerialChooser(offers, selection, tiers);
    runs = new RunsChooser(table, offers, selection, tiers);
    newTreeChooser =
        topology -> new TreeChooser(table, topology, offers, selection, tiers, shortcuts);
    newBlockChooser =
        topology -> new BlockChooser(table, topology, offers, selection, tiers, shortcuts);
    allowed = new long[table.words()];
    among = new long[table.words()];
    picked = new long[table.words()];
  }

  boolean find(
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking,
      Choice choice) {
    deals = true;
    if (!search(request, candidates, load, ranking)) {
      return false;
    }
    JobDetails job = request.details;
    choice.setCompany(
        row,
        job.ownsTopology() ? domainsOf(job.rules().topology) : null,
        request.extras().within());
    distribution.writeTo(choice, selection.taken);
    return true;
  }

  /**
   * Slurm's test on submission stops short of dealing tasks, so it passes jobs that never start.
   */
  @Nullable Refused testOnSubmission(NormalizedRequest request, NodeLoad empty) {
    deals = false;
    if (search(request, request.eligible(), empty, NodeRanking.NONE)) {
      return null;
    }
    return blamesTopology ? Refusals.TOPOLOGY : Refusals.NODES;
  }

  private boolean search(
      NormalizedRequest request, long[] candidates, NodeLoad load, NodeRanking ranking) {
    this.ranking = ranking;
    JobDetails job = request.details;
    blamesTopology = false;
    Bits.copy(candidates, allowed);
    Bits.retainAll(allowed, request.eligible());
    if (job.ownsTopology() && job.rules().topology instanceof BlockTopology topology) {
      blockChooser(topology).keepIdleBlocks(allowed, load);
    }
    row = -1;
    if (findInAnyAlternative(request, load)) {
      return true;
    }
    // Only when cores that nobody holds will not do does a job share: in the fullest row with room.
    PartitionRows partitionRows = load.rows();
    int rows =
        job.sharesCpus() ? Math.min(job.rules().rows, partitionRows.rows(job.rules().name) + 1) : 0;
    for (int place = 0; place < rows; place++) {
      row = partitionRows.rowByUse(job.rules().name, place);
      if (findInAnyAlternative(request, load)) {
        return true;
      }
    }
    return false;
  }

  private boolean findInAnyAlternative(NormalizedRequest request, NodeLoad load) {
    List<long[]> alternatives = request.constraint.alternatives;
    if (alternatives.isEmpty()) {
      return findWithin(allowed, request, load);
    }
    for (int at = 0; at < alternatives.size(); at++) {
      if (findWithin(alternatives.get(at), request, load)) {
        return true;
      }
    }
    return false;
  }

  private boolean findWithin(long[] nodes, NormalizedRequest request, NodeLoad load) {
    target.set(request);
    if (!request.constraint.quotas.isEmpty() && !pickQuotas(nodes, request, load)) {
      return false;
    }
    Bits.copy(allowed, among);
    Bits.retainAll(among, nodes);
    return reach(request, load) && (!deals || distribution.deal(selection.taken));
  }

  /** Chooses the nodes for each counted feature as a job of their own; they become required. */
  private boolean pickQuotas(long[] nodes, NormalizedRequest request, NodeLoad load) {
    Arrays.fill(picked, 0);
    List<Constraint.Quota> quotas = request.constraint.quotas;
    for (int at = 0; at < quotas.size(); at++) {
      Constraint.Quota quota = quotas.get(at);
      for (int word = 0; word < among.length; word++) {
        among[word] = allowed[word] & nodes[word] & quota.nodes()[word] & ~picked[word];
      }
      target.minNodes = quota.count();
      target.wantedNodes = quota.count();
      target.cpus = quota.count();
      target.gpus = 0;
      target.required = null;
      // odd: all the job's tasks are dealt to these few CPUs, so a job of many tasks never starts
      if (!reach(request, load)
          || (deals && request.details.tasks() > 0 && !distribution.deal(selection.taken))) {
        return false;
      }
      Bits.addAll(picked, selection.taken);
    }
    target.set(request);
    if (target.required != null) {
      Bits.addAll(picked, target.required);
    }
    target.required = picked;
    target.minNodes = Math.max(target.minNodes, Bits.count(picked));
    target.wantedNodes = target.minNodes;
    return true;
  }

  private boolean reach(NormalizedRequest request, NodeLoad load) {
    if (target.minNodes > target.maxNodes) {
      return !deals && !request.constraint.quotas.isEmpty(); // such a job waits for ever
    }
    offers.open(request, among, load, ranking, row);
    // A first fit mostly comes early, so that chooser appraises nodes as it meets them.
    if (!request.firstFit || (target.gpus > 0 && !mayAppraiseLate(request))) {
      offers.appraiseBusyNodes();
      if (!retries.enoughOnOffer(target)) {
        return false;
      }
    }
    target.switches = request.switches;
    Outcome outcome = retries.run(chooser(request), target);
    blamesTopology = outcome == Outcome.BAD_TOPOLOGY;
    return outcome == Outcome.CHOSEN;
  }

  /** Where no offer is rounded up, a first fit that succeeds shows that enough was on offer. */
  private boolean mayAppraiseLate(NormalizedRequest request) {
    return shortcuts
        && target.required == null
        && request.details.cpusPerGpu() == 0
        && !request.details.bindsGres();
  }

  private Chooser chooser(NormalizedRequest request) {
    PartitionRules rules = request.details.rules();
    if (rules.linear) {
      linear = linear != null ? linear : new LinearChooser(table, offers, selection, runs);
      return linear;
    }
    if (request.firstFit) {
      return firstFit;
    }
    if (rules.topology instanceof BlockTopology topology) {
      return blockChooser(topology);
    }
    if (rules.leastLoaded) {
      return leastLoaded;
    }
    if (request.isSerial()) {
      return serial;
    }
    if (rules.topology instanceof TreeTopology topology && !request.details.contiguous()) {
      return trees.computeIfAbsent(topology, newTreeChooser);
    }
    return runs;
  }

  private BlockChooser blockChooser(BlockTopology topology) {
    return blocks.computeIfAbsent(topology, newBlockChooser);
  }

  private @Nullable NodeGroups domainsOf(Topology topology) {
    if (topology instanceof BlockTopology racks) {
      return blockChooser(racks).blocks();
    }
    return topology instanceof TreeTopology tree
        ? trees.computeIfAbsent(tree, newTreeChooser).leaves()
        : null;
  }
}
