package org.slurmtwin.commands.sacct;

import java.util.PriorityQueue;

/**
 * A job's peak memory on one node, from its steps. MaxRSS is the peak of a step's largest task, so
 * each task is taken to reach it, at the same moment. That errs on the high side.
 */
final class PeakMemory {
  private static final double MEGABYTE = 1 << 20;

  private record Step(long end, double bytes) implements Comparable<Step> {
    @Override
    public int compareTo(Step other) {
      return Long.compare(end, other.end);
    }
  }

  private final PriorityQueue<Step> running = new PriorityQueue<>();
  private double runningBytes;
  private double mostInAll;
  private double mostOnNode;
  private long mostNodes = 1;

  /** Takes the steps in the order in which they start. One with no times runs alone. */
  void addStep(long maxRssBytes, long tasks, long nodes, long start, long end) {
    while (!running.isEmpty() && running.element().end <= start) {
      runningBytes -= running.remove().bytes;
    }
    double bytes = (double) maxRssBytes * tasks;
    running.add(new Step(end, bytes));
    runningBytes += bytes;
    mostInAll = Math.max(mostInAll, runningBytes);
    mostOnNode = Math.max(mostOnNode, maxRssBytes * Math.ceil((double) tasks / Math.max(1, nodes)));
    mostNodes = Math.max(mostNodes, nodes);
  }

  /** Steps that overlap are taken to be spread over the nodes. Returns 0 without any MaxRSS. */
  long megabytes() {
    return (long) Math.ceil(Math.max(mostOnNode, mostInAll / mostNodes) / MEGABYTE);
  }
}
