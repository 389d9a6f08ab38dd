package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.Locale;
import java.util.Map;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;

final class BadOptionValue implements Rule.OfConfig {
  private static final String NAME = "bad-option-value";
  private static final long ANY = Integer.MAX_VALUE;
  private static final Map<String, Range> RANGES =
      Map.ofEntries(
          Map.entry("bf_interval", new Range(-1, 10_800)),
          Map.entry("bf_max_job_start", new Range(0, 10_000)),
          Map.entry("bf_max_job_test", new Range(1, 1_000_000)),
          Map.entry("bf_max_job_part", new Range(0, ANY)),
          Map.entry("bf_max_job_user", new Range(0, ANY)),
          Map.entry("bf_max_time", new Range(1, 3600)),
          Map.entry("bf_resolution", new Range(1, 3600)),
          Map.entry("bf_window", new Range(1, 43_200)),
          Map.entry("default_queue_depth", new Range(0, ANY)),
          Map.entry("partition_job_depth", new Range(0, ANY)),
          Map.entry("sched_interval", new Range(-1, ANY)));

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The scheduler logs an option whose value is missing or out of range, and uses its \
            default.\
            """)
        .bad("SchedulerParameters=bf_window=100000")
        .good("SchedulerParameters=bf_window=43200")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Setting list : config.globals().each("SchedulerParameters")) {
      for (String item : list.items()) {
        String name = Items.name(item).toLowerCase(Locale.ROOT);
        Range range = RANGES.get(name);
        String value = item.substring(Math.min(item.length(), name.length() + 1));
        if (range != null
            && !(value.matches("-?\\d{1,18}") && range.holds(Long.parseLong(value)))) {
          findings
              .warning(NAME, list.pair().spanOf(item), quote(item) + " is not read as written")
              .fix("give a whole number from " + range.least() + " to " + range.most());
        }
      }
    }
  }

  private record Range(long least, long most) {
    boolean holds(long value) {
      return least <= value && value <= most;
    }
  }
}
