package org.slurmtwin.simulator;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.history.Trust;
import org.slurmtwin.simulator.history.TrustListener;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.Tally;

/** Puts the comparison with the jobs' true waits into a run's summary, as {@code history}. */
final class HistoryTally implements Tally {
  private final TrustListener listener = new TrustListener();

  @Override
  public void on(Event event) {
    listener.on(event);
  }

  @Override
  public void report(Figures figures) {
    listener
        .result()
        .ifPresent(
            trust -> {
              figures.put("history", toMap(trust));
              String heading = "History";
              for (String line : trust.toString().lines().toList()) {
                figures.line(heading, line);
                heading = "";
              }
            });
  }

  private static Map<String, Object> toMap(Trust trust) {
    Map<String, Object> map = toMap(trust.overall());
    map.put("not_started", trust.notStarted());
    map.put("by_partition", toMaps(trust.byPartition()));
    map.put("by_size", toMaps(trust.bySize()));
    map.put("by_day", toMaps(trust.byDay()));
    map.put("worst_misses", trust.worstMisses().stream().map(HistoryTally::toMap).toList());
    return map;
  }

  private static Map<String, Object> toMap(Trust.Waits waits) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("jobs", waits.jobs());
    map.put("true_mean_wait_s", rounded(waits.trueMean()));
    map.put("replayed_mean_wait_s", rounded(waits.replayedMean()));
    map.put("mean_error_s", rounded(waits.meanError()));
    if (waits.trueMean() > 0) {
      map.put("relative_error", rounded(waits.meanError() / waits.trueMean()));
    }
    map.put("mean_absolute_error_s", rounded(waits.meanAbsoluteError()));
    map.put("within_1_min", rounded(waits.withinMinute()));
    map.put("within_1_h", rounded(waits.withinHour()));
    return map;
  }

  private static Map<String, Object> toMap(Trust.Miss miss) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("job", miss.job());
    map.put("true_wait_s", miss.trueWait());
    miss.replayedWait().ifPresent(wait -> map.put("replayed_wait_s", wait));
    map.put("likely_cause", miss.likelyCause());
    return map;
  }

  private static Map<String, Object> toMaps(Map<String, Trust.Waits> groups) {
    Map<String, Object> map = new LinkedHashMap<>();
    groups.forEach((name, waits) -> map.put(name, toMap(waits)));
    return map;
  }

  private static double rounded(double value) {
    return Math.round(value * 1000) / 1000.0;
  }
}
