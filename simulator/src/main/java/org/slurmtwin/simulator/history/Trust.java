package org.slurmtwin.simulator.history;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A replay beside what really happened. It covers the jobs that really started after time 0; a wait
 * runs from becoming eligible to the start, and an error is the replayed wait minus the true one.
 *
 * @param notStarted jobs that really ran, but were refused or never started in the replay; the
 *     means leave them out
 * @param bySize by the CPUs asked for
 * @param byDay by the day of submission, counted from time 0
 * @param worstMisses the worst first
 */
public record Trust(
    Waits overall,
    long notStarted,
    Map<String, Waits> byPartition,
    Map<String, Waits> bySize,
    Map<String, Waits> byDay,
    List<Miss> worstMisses) {
  private static final int MISSES_IN_TEXT = 3;

  /**
   * The waits of some jobs, in seconds.
   *
   * @param withinMinute the share of jobs whose error is at most a minute
   */
  public record Waits(
      long jobs,
      double trueMean,
      double replayedMean,
      double meanAbsoluteError,
      double withinMinute,
      double withinHour) {
    public double meanError() {
      return replayedMean - trueMean;
    }
  }

  /**
   * A job that the replay got wrong.
   *
   * @param replayedWait empty if it never started in the replay
   * @param likelyCause what the replay shows of the cause; it begins with "not known" if nothing
   */
  public record Miss(String job, long trueWait, OptionalLong replayedWait, String likelyCause) {}

  /** Returns a few lines, as in a run's printed summary. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    if (overall.jobs() > 0) {
      lines.add(format("mean wait of %,d jobs: %s", overall.jobs(), means(overall)));
      lines.add(
          format(
              "error of one job: %,.0f s on average; %.0f%% within a minute, %.0f%% within an hour",
              overall.meanAbsoluteError(),
              100 * overall.withinMinute(),
              100 * overall.withinHour()));
    }
    if (notStarted > 0) {
      lines.add(format("really ran, but did not start in the replay: %,d", notStarted));
    }
    furthestOff("partition", byPartition).ifPresent(lines::add);
    furthestOff("size", bySize).ifPresent(lines::add);
    furthestOff("day", byDay).ifPresent(lines::add);
    for (Miss miss : worstMisses.subList(0, Math.min(MISSES_IN_TEXT, worstMisses.size()))) {
      String replayed =
          miss.replayedWait().isPresent()
              ? format("%,d s replayed", miss.replayedWait().getAsLong())
              : "not started";
      lines.add(
          format(
              "job %s: %,d s true, %s; %s",
              miss.job(), miss.trueWait(), replayed, miss.likelyCause()));
    }
    return String.join("\n", lines);
  }

  /** Names the group that adds most to the error of the mean, if it adds a minute a job. */
  private static Optional<String> furthestOff(String kind, Map<String, Waits> groups) {
    return groups.entrySet().stream()
        .filter(group -> groups.size() > 1 && Math.abs(group.getValue().meanError()) >= 60)
        .max(
            Comparator.comparingDouble(
                group -> Math.abs(group.getValue().meanError()) * group.getValue().jobs()))
        .map(
            group ->
                format(
                    "furthest off by %s: %s, %s", kind, group.getKey(), means(group.getValue())));
  }

  private static String means(Waits waits) {
    String share =
        waits.trueMean() > 0
            ? format(" (%+.1f%%)", 100 * waits.meanError() / waits.trueMean())
            : "";
    return format(
        "%,.0f s true, %,.0f s replayed%s", waits.trueMean(), waits.replayedMean(), share);
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
