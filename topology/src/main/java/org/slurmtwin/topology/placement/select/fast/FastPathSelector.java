package org.slurmtwin.topology.placement.select.fast;

import java.util.IdentityHashMap;
import java.util.Objects;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.SwitchTree;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.IdleOffers;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeOffer;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Makes the choices of the full rules for jobs that only count CPUs or whole nodes, a word of nodes
 * at a time. Every node taken gives all that it has free, except perhaps the last.
 */
public final class FastPathSelector {
  private final NodeKinds kinds;

  private final NodeRuns runs;
  private final NodeTable table;
  private final Taken taken;
  private final IdentityHashMap<SwitchTree, TreeFill> trees = new IdentityHashMap<>();
  private final long[] free;
  private final long[] tier;

  public FastPathSelector(NodeTable table) {
    kinds = table.kinds();

    runs = new NodeRuns(table);
    this.table = table;
    taken = new Taken(kinds);
    free = new long[table.words()];
    tier = new long[table.words()];
  }

  /**
   * Collects the nodes on offer. Returns false if memory cuts an offer, or a suspended job might:
   * that needs the full rules.
   */
  public boolean prepare(NormalizedRequest request, long[] candidates, NodeLoad load) {
    JobDetails job = request.details;
    long[] eligible = request.eligible();
    long[] available = job.wholeNodes() ? load.idle() : load.open();
    for (int word = 0; word < free.length; word++) {
      free[word] = candidates[word] & eligible[word] & available[word];
    }
    if (load.hasSuspendedJobs() && Bits.overlap(free, load.suspended())) {
      return false;
    }
    return job.wholeNodes() || !job.rules().tracksMemory || dropNodesShortOfMemory(job, load);
  }

  private boolean dropNodesShortOfMemory(JobDetails job, NodeLoad load) {
    long[] idle = load.idle();
    for (int word = 0; word < free.length; word++) {
      for (long busy = free[word] & ~idle[word]; busy != 0; busy &= busy - 1) {
        int node = Bits.lowest(word, busy);
        int cpus = load.freeCpus(node);
        long memoryMb = load.freeMemoryMb(node);
        if (job.memoryPer() == Per.CPU && job.memoryMb() * cpus <= memoryMb) {
          continue;
        }
        int offer = NodeOffer.cpus(job, kinds.hardware(kinds.of(node)), cpus, memoryMb, 0);
        if (offer == 0) {
          Bits.remove(free, node);
        } else if (offer < cpus) {
          return false;
        }
      }
    }
    return true;
  }

  /** Chooses among the nodes that {@link #prepare} collected. */
  public boolean choose(
      NormalizedRequest request, NodeLoad load, NodeRanking ranking, Choice choice) {
    taken.start(request.details, load, choice.nodesToFill());
    if (!takeByTier(request, load, ranking)) {
      return false;
    }
    taken.writeTo(choice);
    return true;
  }

  private boolean takeByTier(NormalizedRequest request, NodeLoad load, NodeRanking ranks) {
    boolean byNodes = request.fastPath == NormalizedRequest.FastPath.NODES;
    long need = byNodes ? request.details.minNodes() : request.details.totalCpus();
    long[][] weights = Objects.requireNonNull(request.details.rules().membersByWeight);

    if (weights.length == 1 && ranks.count() == 1) {
      return takeFrom(free, request, load, byNodes, need) == 0;
    }
    for (int rank = 0; rank < ranks.count(); rank++) {
      for (long[] ofWeight : weights) {
        long any = 0;
        for (int word = 0; word < tier.length; word++) {
          tier[word] = free[word] & ofWeight[word] & ranks.inWord(rank, word);
          any |= tier[word];
        }
        need = any == 0 ? need : takeFrom(tier, request, load, byNodes, need);
        if (need == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Takes from nodes of equal weight, and returns what is still needed. */
  private long takeFrom(
      long[] nodes, NormalizedRequest request, NodeLoad load, boolean byNodes, long wanted) {
    if (request.firstFit) {
      int node = Bits.next(nodes, 0);
      if (node >= 0) {
        taken.addLast(node, wanted);
      }
      return node >= 0 ? 0 : wanted;
    }
    SwitchTree tree = request.details.rules().wholeTree;
    if (tree != null) {
      return takeFromTree(tree, nodes, load, byNodes, wanted);
    }
    IdleOffers sizes = request.idleOffers;
    long need = wanted;
    boolean even = !byNodes || sizes.fewestNodeCpus == sizes.mostNodeCpus;
    int cpusEach = byNodes ? sizes.fewestNodeCpus : 1;
    int run = runs.cut(nodes, load, byNodes, even ? (int) need * cpusEach : Integer.MAX_VALUE);
    if (run < 0) {
      long total = byNodes ? Bits.count(nodes) : runs.totalCpus();
      if (total < need) {
        Bits.addAll(taken.nodes(), nodes);
        taken.addCpus(runs.totalCpus());
        return need - total;
      }
    }
    run = even ? run : runs.favourite(need);
    while (run < 0 || !runs.fits(run, need)) {
      need -= runs.takeLargest(need, even, taken.nodes());
      taken.addCpus(runs.takenCpus());
      run = even ? runs.tightest((int) need * cpusEach) : runs.favourite(need);
    }
    finishIn(runs.from(run), runs.to(run), request, load, need);
    return 0;
  }

  private long takeFromTree(
      SwitchTree tree, long[] nodes, NodeLoad load, boolean byNodes, long wanted) {
    // Each node has a free CPU, so enough nodes spare the count of CPUs.
    long total = Bits.count(nodes);
    total = byNodes || total >= wanted ? total : load.freeCpus(nodes);
    if (total < wanted) {
      Bits.addAll(taken.nodes(), nodes);
      taken.addCpus(byNodes ? load.freeCpus(nodes) : total);
      return wanted - total;
    }
    TreeFill fill = trees.get(tree);
    if (fill == null) {
      fill = new TreeFill(table, tree, taken);
      trees.put(tree, fill);
    }
    fill.fill(nodes, free, byNodes, wanted, taken.cpus() > 0);
    return 0;
  }

  private void finishIn(int from, int to, NormalizedRequest request, NodeLoad load, long need) {
    boolean byNodes = request.fastPath == NormalizedRequest.FastPath.NODES;
    if (need <= (byNodes ? 1 : request.idleOffers.mostNodeCpus)) {
      int node = smallestWith(need, from, to, load);
      if (node >= 0) {
        taken.addLast(node, need);
        return;
      }
    }
    if (byNodes) {
      Bits.addRange(taken.nodes(), from, from + (int) need);
      taken.addCpus(kinds.cpusInRange(from, from + (int) need));
    } else {
      takeUpwards(from, to, load, need);
    }
  }

  /** Returns the first of the nodes with the fewest free CPUs that still has enough, or -1. */
  private int smallestWith(long cpus, int from, int to, NodeLoad load) {
    int best = -1;
    int least = Integer.MAX_VALUE;
    for (int word = from >> 6; word << 6 < to && least > cpus; word++) {
      long nodes = Bits.within(word, from, to);
      if (kinds.ofWord(word) != NodeKinds.MIXED) {
        long idle = nodes & load.idle()[word];
        nodes &= ~(idle & (idle - 1)); // the first idle node stands for the others
      }
      for (; nodes != 0; nodes &= nodes - 1) {
        int node = Bits.lowest(word, nodes);
        int offer = kinds.cpus(node) - load.usedCpus(node);
        if (offer >= cpus && offer < least) {
          least = offer;
          best = node;
        }
      }
    }
    return best;
  }

  private void takeUpwards(int from, int to, NodeLoad load, long need) {
    long rest = need;
    int word = from >> 6;
    long nodes = Bits.within(word, from, to);
    for (long cpus; (cpus = load.freeCpusInWord(word, nodes)) < rest; ) {
      rest -= cpus;
      nodes = Bits.within(++word, from, to);
    }
    int node = Bits.lowest(word, nodes);
    if (kinds.ofWord(word) != NodeKinds.MIXED && (nodes & ~load.idle()[word]) == 0) {
      int each = kinds.cpus(node);
      int filled = ((int) rest - 1) / each;
      node += filled;
      rest -= (long) filled * each;
    }
    for (int cpus; (cpus = kinds.cpus(node) - load.usedCpus(node)) < rest; node++) {
      rest -= cpus;
    }
    Bits.addRange(taken.nodes(), from, node + 1);
    taken.addCpus(need - rest);
    taken.addLast(node, rest);
  }
}
