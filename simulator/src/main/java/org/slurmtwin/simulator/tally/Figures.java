package org.slurmtwin.simulator.tally;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.Summary;

/** A summary in the making: named figures for summary.json, and lines for people. */
public final class Figures {
  /** A smaller share would read as 0.0%. */
  public static final double LEAST_SHARE_SHOWN = 0.0005;

  /**
   * In version 1, waits ran from submission to the first start, and utilization to the last end.
   */
  private static final int FORMAT_VERSION = 2;

  private final Map<String, Object> values = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();

  private final Groups groups;

  private Figures(Groups groups) {
    this.groups = groups;
  }

  /** Gathers what the tallies have counted. */
  public static Summary summaryOf(List<? extends Tally> tallies, Groups groups) {
    var figures = new Figures(groups);
    figures.put("version", FORMAT_VERSION);
    tallies.forEach(tally -> tally.report(figures));
    return new Summary(figures.values, figures.lines, groups.total(), groups.byKind());
  }

  /** The figures of all jobs together. */
  Group total() {
    return groups.total();
  }

  /** The value is a number, a string or a boolean, or a list or map of such. */
  public void put(String name, Object value) {
    values.put(name, value);
  }

  /** Adds a line under a short heading, which is empty to go on under the last one. */
  public void line(String heading, String text) {
    lines.add(
        Strings.padEnd(heading, 14, ' ') + CharMatcher.javaIsoControl().replaceFrom(text, ' '));
  }

  /** Rounds to that many decimals, so that the figure reads the same everywhere. */
  public static double rounded(double value, int decimals) {
    double scale = Math.pow(10, decimals);
    return Math.round(value * scale) / scale;
  }

  /** Returns a share as text. It rounds as summary.json does first, so that pages agree with it. */
  public static String percent(double share) {
    return rounded(100 * rounded(share, 4), 1) + "%";
  }

  /** Returns a rounded number with no exponent, and no zeros at its end. */
  static String plain(double value, int decimals) {
    return BigDecimal.valueOf(rounded(value, decimals)).stripTrailingZeros().toPlainString();
  }

  /** Returns a span such as {@code 45 s}, {@code 12.5 min} or {@code 3.1 d}. */
  public static String span(double seconds) {
    if (seconds < 120) {
      return Math.round(seconds) + " s";
    }
    return seconds < 7200
        ? rounded(seconds / 60, 1) + " min"
        : seconds < 172_800
            ? rounded(seconds / 3600, 1) + " h"
            : rounded(seconds / 86_400, 1) + " d";
  }
}
