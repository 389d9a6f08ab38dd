package org.slurmtwin.study.internal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.result.Summary;

/** What a reader must know of a summary before passing its figures on. */
public final class Caveats {
  private Caveats() {}

  /** The run's assumptions, the jobs that it skipped, and what its bill rests on. */
  public static List<String> assumed(Summary summary) {
    Map<String, Object> figures = summary.figures();
    List<String> assumed = Json.strings(figures.get("assumptions"));
    for (Map.Entry<String, Object> cause : Json.fields(figures.get("skipped")).entrySet()) {
      assumed.add(cause.getValue() + " skipped: " + cause.getKey());
    }
    add("prices are those of ", figures.get("price_sources"), assumed);
    add("the boot time is ", figures.get("boot_times"), assumed);
    add("the cost leaves out ", figures.get("cost_left_out"), assumed);
    return assumed;
  }

  /** A bill that leaves nodes out cannot be compared, since work on those would seem free. */
  public static boolean hasComparableCost(Summary summary) {
    return summary.figures().containsKey("cost")
        && !summary.figures().containsKey("unpriced_node_hours");
  }

  private static void add(String opening, @Nullable Object list, List<String> assumed) {
    if (!Json.strings(list).isEmpty()) {
      assumed.add(opening + Words.and(Json.strings(list)));
    }
  }
}
