package org.slurmtwin.topology.placement;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;

/**
 * Makes the choices of {@link Search} for jobs that only count CPUs or whole nodes, a word of nodes
 * at a time. Every node taken gives all that it has free, except perhaps the last.
 */
final class PlainChooser {
  private final NodeKinds kinds;
  private final Ranks ranks;
  private final PlainRuns runs;
  private final long[] free;
  private final long[] tier;
  private final long[] chosen;

  private @Nullable Request lastJob;
  private @Nullable NodeLoad lastLoad;
  private long chosenCpus;
  private int lastNode;
  private int lastNodeCpus;

  PlainChooser(NodeTable table, Ranks ranks, long[] chosen) {
    kinds = table.kinds();
    this.ranks = ranks;
    this.chosen = chosen;
    runs = new PlainRuns(table);
    free = new long[table.words()];
    tier = new long[table.words()];
  }

  /** Collects the nodes on offer. Returns false if memory cuts an offer, which is not plain. */
  boolean prepare(Demand demand, long[] candidates, NodeLoad load) {
    Request job = demand.request;
    long[] eligible = demand.eligible();
    long[] available = job.wholeNodes ? load.idle() : load.open();
    for (int word = 0; word < free.length; word++) {
      free[word] = candidates[word] & eligible[word] & available[word];
    }
    return job.wholeNodes || !job.rules.tracksMemory || dropNodesShortOfMemory(job, load);
  }

  private boolean dropNodesShortOfMemory(Request job, NodeLoad load) {
    long[] idle = load.idle();
    for (int word = 0; word < free.length; word++) {
      for (long busy = free[word] & ~idle[word]; busy != 0; busy &= busy - 1) {
        int node = Bits.lowest(word, busy);
        int cpus = load.freeCpus(node);
        long memoryMb = load.freeMemoryMb(node);
        if (job.memoryPer == Per.CPU && job.memoryMb * cpus <= memoryMb) {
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

  boolean choose(Demand demand, NodeLoad load) {
    boolean byNodes = demand.plain == Demand.Plain.NODES;
    long need = byNodes ? demand.request.minNodes : demand.request.totalCpus;
    long[][] weights = Objects.requireNonNull(demand.request.rules.membersByWeight);
    Arrays.fill(chosen, 0);
    lastJob = demand.request;
    lastLoad = load;
    chosenCpus = 0;
    lastNode = -1;
    if (weights.length == 1 && ranks.count() == 1) {
      return takeFrom(free, demand, load, byNodes, need) == 0;
    }
    for (int rank = 0; rank < ranks.count(); rank++) {
      for (long[] ofWeight : weights) {
        long any = 0;
        for (int word = 0; word < tier.length; word++) {
          tier[word] = free[word] & ofWeight[word] & ranks.inWord(rank, word);
          any |= tier[word];
        }
        need = any == 0 ? need : takeFrom(tier, demand, load, byNodes, need);
        if (need == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Takes from nodes of equal weight, and returns what is still needed. */
  private long takeFrom(long[] nodes, Demand demand, NodeLoad load, boolean byNodes, long wanted) {
    if (demand.firstFit) {
      int node = Bits.next(nodes, 0);
      if (node >= 0) {
        takeLast(demand.request, load, node, wanted);
      }
      return node >= 0 ? 0 : wanted;
    }
    IdleOffers sizes = demand.idleOffers;
    long need = wanted;
    boolean even = !byNodes || sizes.fewestNodeCpus == sizes.mostNodeCpus;
    int cpusEach = byNodes ? sizes.fewestNodeCpus : 1;
    int run = runs.cut(nodes, load, byNodes, even ? (int) need * cpusEach : Integer.MAX_VALUE);
    if (run < 0) {
      long total = byNodes ? Bits.count(nodes) : runs.totalCpus();
      if (total < need) {
        Bits.addAll(chosen, nodes);
        chosenCpus += runs.totalCpus();
        return need - total;
      }
    }
    run = even ? run : runs.favourite(need);
    while (run < 0 || !runs.fits(run, need)) {
      need -= runs.takeLargest(need, even, chosen);
      chosenCpus += runs.takenCpus();
      run = even ? runs.tightest((int) need * cpusEach) : runs.favourite(need);
    }
    finishIn(runs.from(run), runs.to(run), demand, load, need);
    return 0;
  }

  private void finishIn(int from, int to, Demand demand, NodeLoad load, long need) {
    boolean byNodes = demand.plain == Demand.Plain.NODES;
    if (need <= (byNodes ? 1 : demand.idleOffers.mostNodeCpus)) {
      int node = smallestWith(need, from, to, load);
      if (node >= 0) {
        takeLast(demand.request, load, node, need);
        return;
      }
    }
    if (byNodes) {
      Bits.addRange(chosen, from, from + (int) need);
      chosenCpus += kinds.cpusInRange(from, from + (int) need);
    } else {
      takeUpwards(from, to, demand.request, load, need);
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

  private void takeUpwards(int from, int to, Request job, NodeLoad load, long need) {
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
    Bits.addRange(chosen, from, node + 1);
    chosenCpus += need - rest;
    takeLast(job, load, node, rest);
  }

  private void takeLast(Request job, NodeLoad load, int node, long cpus) {
    Bits.add(chosen, node);
    lastNode = node;
    if (job.wholeNodes) {
      lastNodeCpus = load.freeCpus(node);
    } else {
      int threads = kinds.hardware(kinds.of(node)).threads();
      boolean rounded = job.rules.unit != PartitionRules.Unit.CPU;
      lastNodeCpus = rounded ? NodeOffer.roundUp((int) cpus, threads) : (int) cpus;
    }
    chosenCpus += lastNodeCpus;
  }

  long chosenCpus() {
    return chosenCpus;
  }

  Allocation allocation() {
    Request job = Objects.requireNonNull(lastJob);
    NodeLoad load = Objects.requireNonNull(lastLoad);
    int[] nodes = new int[Bits.count(chosen)];
    int[] cpus = new int[nodes.length];
    int k = 0;
    for (int word = 0; k < nodes.length; word++) {
      for (long rest = chosen[word]; rest != 0; rest &= rest - 1) {
        nodes[k] = Bits.lowest(word, rest);
        cpus[k] = nodes[k] == lastNode ? lastNodeCpus : load.freeCpus(nodes[k]);
        k++;
      }
    }
    int[] held = cpus;
    if (lastNode >= 0) {
      int cores = NodeOffer.roundUp(lastNodeCpus, kinds.hardware(kinds.of(lastNode)).threads());
      if (cores != lastNodeCpus) {
        held = cpus.clone();
        held[Arrays.binarySearch(nodes, lastNode)] = cores;
      }
    }
    long[] memoryMb = null;
    if (job.rules.tracksMemory) {
      memoryMb = new long[nodes.length];
      for (k = 0; k < nodes.length; k++) {
        memoryMb[k] = Dealer.memoryMb(job, kinds.hardware(kinds.of(nodes[k])), cpus[k], 0);
      }
    }
    long[] gres = job.wholeNodes ? Dealer.allGres(kinds, nodes) : null;
    return new Allocation(kinds, nodes, cpus, held, memoryMb, gres, Allocation.Tenancy.PLAIN);
  }
}
