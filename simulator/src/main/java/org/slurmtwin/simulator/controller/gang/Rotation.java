package org.slurmtwin.simulator.controller.gang;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slurmtwin.simulator.controller.gang.GangJob.Turn;
import org.slurmtwin.simulator.controller.state.PartitionRecord;

/**
 * Whose turn it is. Each partition's jobs stand in a line, and run in that order as far as their
 * CPUs are not in use by one ahead of them or by a higher tier.
 */
final class Rotation {
  /** Higher tiers first, since they decide what is left for the lower ones. */
  private final Map<PartitionRecord, Set<GangJob>> lines =
      new TreeMap<>(
          Comparator.<PartitionRecord>comparingInt(each -> -each.tier)
              .thenComparingInt(each -> each.index));

  /** The jobs with a rival, which alone can have to wait. */
  private final Set<GangJob> contested = new LinkedHashSet<>();

  /** Puts a job at the back of its line. It runs at once if it can. */
  void add(GangJob job) {
    lineOf(job.partition).add(job);
    job.turn = job.fits() ? Turn.FILLER : Turn.WAITING;
    if (!job.rivals.isEmpty()) {
      contested.add(job);
      contested.addAll(job.rivals);
      refill();
    }
  }

  void remove(GangJob job) {
    lineOf(job.partition).remove(job);
    if (contested.remove(job)) {
      refill();
    }
  }

  /** Every job whose turn may have changed since the last call. */
  List<GangJob> takeChanged() {
    List<GangJob> changed = List.copyOf(contested);
    contested.removeIf(job -> job.rivals.isEmpty());
    return changed;
  }

  Set<GangJob> lineOf(PartitionRecord partition) {
    return lines.computeIfAbsent(partition, unused -> new LinkedHashSet<>());
  }

  boolean anyWaits() {
    return contested.stream().anyMatch(job -> !job.runs());
  }

  /** Begins a time slice in each partition in which a job waits. */
  void nextSlice() {
    for (Set<GangJob> line : lines.values()) {
      if (line.stream().anyMatch(job -> !job.runs() || job.isShadowed())) {
        List<GangJob> served = line.stream().filter(job -> job.turn == Turn.ACTIVE).toList();
        served.forEach(line::remove);
        line.addAll(served);
        line.forEach(job -> job.turn = Turn.WAITING);
        line.forEach(job -> job.turn = job.fits() ? Turn.ACTIVE : Turn.WAITING);
      }
    }
  }

  /** Within a slice, stops the jobs that a higher tier displaces, and fills what has come free. */
  private void refill() {
    for (Set<GangJob> line : lines.values()) {
      for (GangJob job : line) {
        if (job.runs() && !job.rivals.isEmpty() && job.isShadowed()) {
          job.turn = Turn.WAITING;
        }
      }
      for (GangJob job : line) {
        if (!job.runs() && job.fits()) {
          job.turn = Turn.FILLER;
        }
      }
    }
  }
}
