package org.slurmtwin.topology.placement.select.fast;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.LongHeap;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The runs of consecutive nodes in a set, for {@link FastPathSelector}. A run's <em>size</em> is
 * what the job counts: its nodes, or its free CPUs. Runs are always compared by CPUs.
 */
final class NodeRuns {
  private static final int FEW_RUNS = 16;
  private static final int NO_FIT = Integer.MAX_VALUE;

  /** Each doubling of CPUs is split into 32 buckets. */
  private static final int PRECISION = 5;

  private static final int BUCKETS = 32 << PRECISION;

  /** Each run's first node, then the one after its last. */
  private final int[] edges;

  /** While cutting: the CPUs in use on each run. Else all 0. */
  private final int[] used;

  /** 0 for a run that has been taken. */
  private final int[] cpus;

  private final NodeKinds kinds;
  private boolean byNodes;
  private int count;
  private int totalCpus;
  private long takenCpus;

  // Lists of runs with about equal CPUs, made only when a job needs several of many runs.
  private final int[] firstInBucket = new int[BUCKETS];
  private final int[] nextInBucket;
  private final long[] usedBuckets = new long[BUCKETS >> 6];
  private final LongHeap largest;
  private boolean bucketed;

  NodeRuns(NodeTable table) {
    kinds = table.kinds();
    int most = table.size() / 2 + 2;
    edges = new int[2 * most + 2];
    used = new int[most];
    cpus = new int[most];
    nextInBucket = new int[most];
    largest = new LongHeap(most);
  }

  /**
   * Cuts a set of open nodes into runs, and returns the one with the fewest CPUs that has at least
   * so many, the earliest on ties, or -1. A run with exactly so many may end the cutting.
   */
  int cut(long[] set, NodeLoad load, boolean byNodes, int needCpus) {
    this.byNodes = byNodes;
    bucketed = false;
    int runs = 0;
    int total = 0;
    long tightest = (long) NO_FIT << 32; // the spare CPUs, then the run
    int found = 0;
    for (int first = 0; first < set.length && tightest >>> 32 != 0; first += 64) {
      found = findEdges(set, load, first, found);
      for (; runs < found >> 1; runs++) {
        int free = (int) kinds.cpusInRange(from(runs), to(runs)) - used[runs];
        used[runs] = 0;
        cpus[runs] = free;
        total += free;
        long lead = ((long) spare(free, needCpus) << 32 | runs) - tightest;
        tightest += lead & (lead >> 63);
      }
    }
    used[runs] = 0;
    count = runs;
    totalCpus = total;
    return tightest >>> 32 == NO_FIT ? -1 : (int) tightest;
  }

  /** Adds the edges in 64 words to those known, and returns how many there are. */
  private int findEdges(long[] set, NodeLoad load, int first, int known) {
    long[] idle = load.idle();
    int found = known;
    for (int word = first, end = Math.min(first + 64, set.length); word < end; word++) {
      long bits = set[word];
      if (bits == 0) {
        continue;
      }
      long flips = bits ^ (bits << 1 | (found & 1));
      for (long busy = bits & ~idle[word]; busy != 0; busy &= busy - 1) {
        int run = (found + Long.bitCount(flips & (busy ^ (busy - 1)))) >> 1;
        used[run] += load.usedCpus(Bits.lowest(word, busy));
      }
      // Few words have more than two edges, and writing one too many costs less than a branch.
      int at = found;
      found += Long.bitCount(flips);
      do {
        edges[at++] = Bits.lowest(word, flips);
        flips &= flips - 1;
        edges[at++] = Bits.lowest(word, flips);
        flips &= flips - 1;
      } while (flips != 0);
      long next = word + 1 < set.length ? set[word + 1] : 0;
      edges[found] = (word + 1) << 6;
      found += found & 1 & (int) ~next;
    }
    return found;
  }

  /** A run's first node. */
  int from(int run) {
    return edges[2 * run];
  }

  /** The node after a run's last. */
  int to(int run) {
    return edges[2 * run + 1];
  }

  /** Whether a run fits is as good as random, so this avoids a branch. */
  private static int spare(int cpus, int needCpus) {
    int spare = cpus - needCpus;
    return (spare | (spare >> 31)) & NO_FIT;
  }

  private int size(int run) {
    return byNodes && cpus[run] > 0 ? to(run) - from(run) : cpus[run];
  }

  /** The CPUs of all runs as cut. */
  int totalCpus() {
    return totalCpus;
  }

  /** The CPUs of the runs that the last {@link #takeLargest} took. */
  long takenCpus() {
    return takenCpus;
  }

  /** Of the runs left, returns the one that {@link #cut} would. */
  int tightest(int needCpus) {
    int best = -1;
    int leastSpare = NO_FIT;
    if (!bucketed) {
      for (int run = 0; run < count; run++) {
        if (spare(cpus[run], needCpus) < leastSpare) {
          leastSpare = cpus[run] - needCpus;
          best = run;
        }
      }
      return best;
    }
    for (int bucket = bucketOf(needCpus) - 1;
        best < 0 && (bucket = Bits.next(usedBuckets, bucket + 1)) >= 0; ) {
      for (int run = firstInBucket[bucket]; run >= 0 && leastSpare > 0; run = nextInBucket[run]) {
        if (spare(cpus[run], needCpus) < leastSpare) {
          leastSpare = cpus[run] - needCpus;
          best = run;
        }
      }
    }
    return best;
  }

  /**
   * Returns the run that Slurm takes next where nodes differ in size. That is not always the
   * tightest: a later run with too few nodes displaces it by having more CPUs.
   */
  int favourite(long need) {
    int best = 0;
    for (int run = 1; run < count; run++) {
      boolean better =
          fits(run, need) ? !fits(best, need) || cpus[run] < cpus[best] : cpus[run] > cpus[best];
      best = better ? run : best;
    }
    return best;
  }

  boolean fits(int run, long need) {
    return size(run) >= need;
  }

  /**
   * Takes the run that Slurm takes next, which must not hold {@code need}, and those after it that
   * are sure not to hold the rest. Returns the size taken.
   *
   * @param even whether more CPUs always mean a greater size
   */
  long takeLargest(long need, boolean even, long[] into) {
    takenCpus = 0;
    long limit = even ? need : need - greatestSize();
    long taken = count > FEW_RUNS && limit > 0 ? takeBelow(limit, into) : 0;
    return taken > 0 ? taken : take(favourite(need), into);
  }

  private int greatestSize() {
    int greatest = 0;
    for (int run = 0; run < count; run++) {
      greatest = Math.max(greatest, size(run));
    }
    return greatest;
  }

  /** Takes the largest runs whose sizes sum to less than the limit. */
  private long takeBelow(long limit, long[] into) {
    if (!bucketed) {
      fillBuckets();
    }
    long room = limit;
    for (int word = usedBuckets.length - 1; word >= 0; word--) {
      while (usedBuckets[word] != 0) {
        int bucket = Bits.lowest(word, Long.highestOneBit(usedBuckets[word]));
        long size = 0;
        for (int run = firstInBucket[bucket]; run >= 0; run = nextInBucket[run]) {
          size += size(run);
        }
        if (size >= room) {
          return limit - room + takeInOrder(bucket, room, into);
        }
        for (int run = firstInBucket[bucket]; run >= 0; run = nextInBucket[run]) {
          room -= take(run, into);
        }
        Bits.remove(usedBuckets, bucket);
      }
    }
    return limit - room;
  }

  private long takeInOrder(int bucket, long limit, long[] into) {
    largest.clear();
    for (int run = firstInBucket[bucket]; run >= 0; run = nextInBucket[run]) {
      largest.add(LongHeap.largestFirst(cpus[run], run));
    }
    long taken = 0;
    while (taken + size(LongHeap.index(largest.peek())) < limit) {
      taken += take(LongHeap.index(largest.poll()), into);
    }
    return taken;
  }

  private void fillBuckets() {
    bucketed = true;
    int buckets = bucketOf(totalCpus) + 1;
    Arrays.fill(firstInBucket, 0, buckets, -1);
    for (int run = count - 1; run >= 0; run--) {
      int bucket = bucketOf(cpus[run]);
      nextInBucket[run] = firstInBucket[bucket];
      firstInBucket[bucket] = run;
    }
    Arrays.fill(usedBuckets, 0);
    for (int first = 0; first < buckets; first += 64) {
      long used = 0;
      for (int bucket = first; bucket < Math.min(buckets, first + 64); bucket++) {
        used |= (long) (~firstInBucket[bucket] >>> 31) << bucket;
      }
      usedBuckets[first >> 6] = used;
    }
  }

  private static int bucketOf(int cpus) {
    int dropped = 31 - PRECISION - Integer.numberOfLeadingZeros(cpus | (1 << PRECISION));
    return (dropped << PRECISION) + (cpus >> dropped);
  }

  private int take(int run, long[] into) {
    Bits.addRange(into, from(run), to(run));
    int size = size(run);
    takenCpus += cpus[run];
    cpus[run] = 0;
    return size;
  }
}
