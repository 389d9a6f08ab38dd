package org.slurmtwin.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.slurmtwin.model.internal.NaturalOrder;

/** Builds a hostlist, joining each run to the one before where Slurm does. */
final class HostRuns {
  private static final Comparator<HostRun> SLURM_ORDER =
      (a, b) -> {
        if (!a.prefix().equals(b.prefix())) {
          return NaturalOrder.INSTANCE.compare(a.prefix(), b.prefix());
        }
        return a.width() != b.width() ? a.width() - b.width() : Long.compare(a.low(), b.low());
      };

  private final List<HostRun> runs = new ArrayList<>();

  void add(HostRun run) {
    int last = runs.size() - 1;
    if (last >= 0 && runs.get(last).isContinuedBy(run)) {
      HostRun tail = runs.get(last);
      runs.set(last, new HostRun(tail.prefix(), tail.low(), run.high(), tail.width()));
    } else {
      runs.add(run);
    }
  }

  /** Adds runs in Slurm's order, which moves whole runs and interleaves those that overlap. */
  void addSorted(List<HostRun> unsorted) {
    var sorted = new ArrayList<>(unsorted);
    sorted.sort(SLURM_ORDER);
    for (int from = 0, to; from < sorted.size(); from = to) {
      HostRun first = sorted.get(from);
      long high = first.high();
      for (to = from + 1; to < sorted.size(); to++) {
        HostRun next = sorted.get(to);
        if (next.low() > high || !first.alsoPrints(next)) {
          break;
        }
        high = Math.max(high, next.high());
      }
      if (to == from + 1) {
        add(first);
      } else {
        interleave(sorted.subList(from, to));
      }
    }
  }

  private void interleave(List<HostRun> overlapping) {
    var queue = new PriorityQueue<>(Comparator.comparingLong(HostRun::low));
    queue.addAll(overlapping);
    while (!queue.isEmpty()) {
      HostRun run = queue.remove();
      long end = queue.isEmpty() ? run.high() : Math.min(run.high(), queue.element().low());
      add(run.slice(run.low(), end));
      if (end < run.high()) {
        queue.add(run.slice(end + 1, run.high()));
      }
    }
  }

  HostRun[] toArray() {
    return runs.toArray(new HostRun[0]);
  }

  Hostlist build() {
    return new Hostlist(toArray());
  }
}
