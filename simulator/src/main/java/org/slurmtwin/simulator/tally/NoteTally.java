package org.slurmtwin.simulator.tally;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;

/**
 * What a reader must know to trust the figures: what was skipped, assumed, warned of or not
 * modelled.
 */
public final class NoteTally implements Tally {
  private static final int MOST_KEPT = 100;
  private static final int MOST_SHOWN = 8;

  private final Map<String, Long> skipped;
  private final List<String> assumptions;
  private final Set<String> notModelled = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private final Map<String, Long> maxTimes = new HashMap<>();
  private long warningCount;
  private long overMaxTime;

  public NoteTally(Map<String, Long> skipped, List<String> assumptions) {
    this.skipped = skipped;
    this.assumptions = new ArrayList<>(assumptions);
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted submitted) {
      List<String> options = submitted.job().request().notModelled();
      for (int i = 0; i < options.size(); i++) {
        notModelled.add("sbatch --" + options.get(i));
      }
    } else if (event instanceof Event.JobEnded ended) {
      JobRun run = ended.run();
      if (!maxTimes.isEmpty() && run.job().history() != null && run.ran() && !run.requeued()) {
        overMaxTime += run.limit() > maxTimes.getOrDefault(run.partition(), Long.MAX_VALUE) ? 1 : 0;
      }
    } else if (event instanceof Event.Configured configured) {
      for (Partition partition : configured.cluster().partitions()) {
        if (!partition.maxTime().isUnlimited()) {
          maxTimes.merge(partition.name(), partition.maxTime().seconds(), Math::max);
        }
      }
    } else if (event instanceof Event.NotModelled note) {
      notModelled.add(note.what());
    } else if (event instanceof Event.Warning warning && warningCount++ < MOST_KEPT) {
      warnings.add("at " + warning.time() + " s, " + warning.message());
    }
  }

  @Override
  public void report(Figures figures) {
    if (warningCount > MOST_KEPT) {
      warnings.add("and " + (warningCount - MOST_KEPT) + " more");
    }
    if (overMaxTime > 0) { // else a MaxTime that was lowered in the file would seem to be harmless
      assumptions.add(
          "recorded jobs over their partition's MaxTime run, as they really did ("
              + overMaxTime
              + " here); to try a lower one, leave the real one in slurm.conf and use --set or compare");
    }
    figures.put("skipped", skipped);
    figures.put("assumptions", assumptions);
    figures.put("warnings", List.copyOf(warnings));
    figures.put("not_modelled", List.copyOf(notModelled));
    list(
        figures,
        "Skipped",
        skipped.entrySet().stream()
            .map(cause -> cause.getValue() + ": " + cause.getKey())
            .toList());
    list(figures, "Assumed", assumptions);
    list(
        figures,
        "Warnings",
        warnings.size() <= MOST_SHOWN
            ? warnings
            : Stream.concat(
                    warnings.stream().limit(MOST_SHOWN), Stream.of("and more in summary.json"))
                .toList());
    list(figures, "Not modelled", notModelled);
  }

  private static void list(Figures figures, String heading, Collection<String> items) {
    String first = heading;
    for (String item : items) {
      figures.line(first, item);
      first = "";
    }
  }
}
