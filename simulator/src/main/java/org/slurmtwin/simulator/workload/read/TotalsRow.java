package org.slurmtwin.simulator.workload.read;

import java.util.regex.Pattern;

/** Recognises the row of sums that a spreadsheet puts below a job list. */
final class TotalsRow {
  private static final Pattern LABEL =
      Pattern.compile("(?i)(.* |sub|grand)?totals?:?|(sum|average|mean|count):?");

  private long rows;
  private long runtimes;
  private long described;

  /**
   * Takes the next row, and returns whether it is such a row. It has neither a user nor options,
   * and is either named like one, or holds the sum of the run times above it, whatever its name.
   */
  boolean matches(String name, long runtime, boolean hasUserOrOptions) {
    if (!hasUserOrOptions && rows > 0) {
      boolean sums = rows > 1 && runtime == runtimes;
      boolean labelled = name.length() <= 40 && mayBeLabel(name) && LABEL.matcher(name).matches();
      if (labelled || (sums && described == rows)) {
        return true;
      }
    }
    rows++;
    runtimes += runtime;
    described += hasUserOrOptions ? 1 : 0;
    return false;
  }

  /** Most names end in a digit, which spares them the pattern. */
  private static boolean mayBeLabel(String name) {
    return !name.isEmpty() && !Character.isDigit(name.charAt(name.length() - 1));
  }
}
