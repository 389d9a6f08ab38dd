package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.LongHeap;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * The usable nodes, cut into runs that are consecutive and of equal weight. Yields them in the
 * order in which Slurm takes them: the tightest that fits, or else the largest.
 */
final class Runs {
  final int[] first;
  final int[] last;

  /** The first required node of each run, or -1. Required nodes add nothing to a run's size. */
  final int[] firstRequired;

  /** 0 once the run has been yielded. */
  private final int[] nodes;

  private final long[] cpus;
  private final long[] gpus;
  private final long[] weights;
  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private int count;
  private int requiredRuns;

  // After a search in which no run fits: the runs of that weight, and the most that any has.
  private final LongHeap largest;
  private int mostNodes;
  private long mostGpus;

  Runs(NodeTable table, AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
    int capacity = table.size() + 1;
    first = new int[capacity];
    last = new int[capacity];
    firstRequired = new int[capacity];
    nodes = new int[capacity];
    cpus = new long[capacity];
    gpus = new long[capacity];
    weights = new long[capacity];
    largest = new LongHeap(capacity);
  }

  /** The nodes already taken are the required ones. */
  void cut() {
    JobDetails job = offers.job();
    boolean weighed = !job.rules().linear;
    count = 0;
    requiredRuns = 0;
    largest.clear();
    int run = -1;
    for (int word = 0; word < offers.usable.length; word++) {
      for (long rest = offers.usable[word]; rest != 0; ) {
        int node = Bits.lowest(word, rest);
        boolean required = Bits.has(selection.taken, node);
        long weight = weighed ? tiers.weight(node) : 0;
        if (run < 0
            || last[run] != node - 1
            || (!required && !job.contiguous() && nodes[run] > 0 && weight != weights[run])) {
          run = start(node);
        }
        long alike = offers.likeFirst(word, rest) & tiers.likeInRankAndWeight(node);
        long stretch = alike & ~(alike + (alike & -alike));
        int length = Long.bitCount(stretch);
        rest ^= stretch;
        last[run] = node + length - 1;
        if (!required) {
          int slot = offers.slot(node);
          weights[run] = nodes[run] == 0 ? weight : weights[run];
          nodes[run] += length;
          cpus[run] += (long) length * offers.cpus[slot];
          gpus[run] += (long) length * offers.gpus[slot];
        } else if (firstRequired[run] < 0) {
          firstRequired[run] = node;
          requiredRuns++;
        }
      }
    }
  }

  private int start(int node) {
    first[count] = node;
    firstRequired[count] = -1;
    nodes[count] = 0;
    cpus[count] = 0;
    gpus[count] = 0;
    return count++;
  }

  int requiredRuns() {
    return requiredRuns;
  }

  /** Returns the next run to take from, or -1. A contiguous job gets only a run that fits. */
  int next() {
    int run = nextLargest();
    if (run < 0) {
      run = search();
    }
    if (run < 0 || (offers.job().contiguous() && !fits(run))) {
      return -1;
    }
    boolean more = !fits(run) && largest.isEmpty() && requiredRuns == 0;
    nodes[run] = 0;
    if (more) {
      queueRunsOfWeight(weights[run]);
    }
    return run;
  }

  /** Spares the search for as long as no run can fit. */
  private int nextLargest() {
    if (largest.isEmpty()) {
      return -1;
    }
    if (selection.fits(mostNodes, cpus[LongHeap.index(largest.peek())], mostGpus)) {
      largest.clear();
      return -1;
    }
    return LongHeap.index(largest.poll());
  }

  private void queueRunsOfWeight(long weight) {
    mostNodes = 0;
    mostGpus = 0;
    for (int run = 0; run < count; run++) {
      if (nodes[run] > 0 && weights[run] == weight) {
        largest.add(LongHeap.largestFirst(cpus[run], run));
        mostNodes = Math.max(mostNodes, nodes[run]);
        mostGpus = Math.max(mostGpus, gpus[run]);
      }
    }
  }

  private int search() {
    boolean besideRequired = offers.job().contiguous() && requiredRuns > 0;
    int best = -1;
    for (int run = 0; run < count; run++) {
      boolean allowed = nodes[run] > 0 && (!besideRequired || firstRequired[run] >= 0);
      if (allowed && (best < 0 || beats(run, best))) {
        best = run;
      }
    }
    return best;
  }

  private boolean beats(int run, int best) {
    if ((firstRequired[run] >= 0 && firstRequired[best] < 0) || weights[run] < weights[best]) {
      return true;
    }
    if (weights[run] > weights[best]) {
      return offers.job().contiguous() && fits(run) && !fits(best);
    }
    // odd: a run with too few nodes but more CPUs displaces one that fits
    return fits(run) ? !fits(best) || cpus[run] < cpus[best] : cpus[run] > cpus[best];
  }

  private boolean fits(int run) {
    return selection.fits(nodes[run], cpus[run], gpus[run]);
  }
}
