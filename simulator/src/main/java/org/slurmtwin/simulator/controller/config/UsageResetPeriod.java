package org.slurmtwin.simulator.controller.config;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import org.slurmtwin.simulator.engine.EventQueue;

/** PriorityUsageResetPeriod. Days begin at midnight UTC, and weeks on Sunday. */
public enum UsageResetPeriod {
  NONE,
  /** Once, whenever slurmctld starts. */
  NOW,
  DAILY,
  WEEKLY,
  MONTHLY,
  QUARTERLY,
  YEARLY;

  static UsageResetPeriod named(String name) {
    return Arrays.stream(values())
        .filter(period -> period.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(NONE);
  }

  /**
   * The first reset after that second, or {@link EventQueue#NEVER}. Second 0 is at Unix time {@code
   * epoch}.
   */
  public long firstAfter(long second, long epoch) {
    if (this == NONE || this == NOW) {
      return EventQueue.NEVER;
    }
    LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(epoch + second), ZoneOffset.UTC);
    LocalDate next =
        switch (this) {
          case WEEKLY -> day.with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
          case MONTHLY -> day.with(TemporalAdjusters.firstDayOfNextMonth());
          case QUARTERLY -> day.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3);
          case YEARLY -> day.with(TemporalAdjusters.firstDayOfNextYear());
          default -> day.plusDays(1);
        };
    return next.atStartOfDay(ZoneOffset.UTC).toEpochSecond() - epoch;
  }
}
