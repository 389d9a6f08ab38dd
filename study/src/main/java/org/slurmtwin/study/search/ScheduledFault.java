package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * An event of a scenario, and the one that ends it.
 *
 * @param at seconds since time 0
 * @param undo played {@code lasts} seconds later; empty if there is nothing to undo
 */
public record ScheduledFault(long at, String line, long lasts, String undo) {
  public ScheduledFault {
    checkArgument(at >= 0 && lasts >= 0, "the times of '%s' cannot be negative", line);
  }

  public static ScheduledFault once(long at, String line) {
    return new ScheduledFault(at, line, 0, "");
  }

  ScheduledFault withTimes(long from, long length) {
    return new ScheduledFault(from, line, length, undo);
  }

  @Override
  public String toString() {
    return "at " + at + " s: " + line + (undo.isEmpty() ? "" : "; " + lasts + " s later: " + undo);
  }
}
