package org.slurmtwin.study.waste;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/**
 * Plays a history again with requests cut down to what jobs used: each kind alone, all together,
 * and those of the users who leave most unused, one user at a time.
 *
 * <pre>{@code
 * Waste waste = WasteStudy.of(baseline).run(Runner.onAllCores());
 * }</pre>
 */
public final class WasteStudy {
  public static final int DEFAULT_SEEDS = 5;
  public static final int DEFAULT_USERS = 5;
  public static final double DEFAULT_MARGIN = 1.25;
  private static final int MOST_USERS = 100;
  private static final int LARGEST_MARGIN = 100;

  private final Baseline baseline;
  private final int seeds;
  private final int users;
  private final double margin;

  private WasteStudy(Baseline baseline, int seeds, int users, double margin) {
    this.baseline = baseline;
    this.seeds = seeds;
    this.users = users;
    this.margin = margin;
  }

  public static WasteStudy of(Baseline baseline) {
    return new WasteStudy(baseline, DEFAULT_SEEDS, DEFAULT_USERS, DEFAULT_MARGIN);
  }

  public WasteStudy seeds(int count) {
    checkArgument(count > 0, "a study needs a seed");
    return new WasteStudy(baseline, count, users, margin);
  }

  /** How many users to try one by one. */
  public WasteStudy users(int count) {
    checkArgument(count >= 0 && count <= MOST_USERS, "give 0 to %s users", MOST_USERS);
    return new WasteStudy(baseline, seeds, count, margin);
  }

  /** A request is cut to the job's use times this. */
  public WasteStudy margin(double factor) {
    checkArgument(
        factor >= 1 && factor <= LARGEST_MARGIN, "give a margin from 1 to %s", LARGEST_MARGIN);
    return new WasteStudy(baseline, seeds, users, factor);
  }

  /** Throws {@code InputException} if no job has a request to set against its use. */
  public Waste run(Runner runner) {
    List<Unused> kinds = Unused.in(baseline.scenario());
    if (kinds.isEmpty()) {
      throw Refusals.of(
          "no-jobs",
          "no job of this workload ran, so none can have asked for too much",
          "give a history with jobs that started");
    }
    Map<String, Scenario> variants = new LinkedHashMap<>();
    variants.put(Waste.TODAY, baseline.scenario());
    kinds.forEach(kind -> variants.put(kind.request.label, cut(List.of(kind), "")));
    if (kinds.size() > 1) {
      variants.put(Waste.ALL, cut(kinds, ""));
    }
    List<String> largest = Unused.largestUsers(kinds, users);
    largest.forEach(user -> variants.put(Waste.nameOf(user), cut(kinds, ".user." + user)));
    return new Waste(
        baseline.name(), kinds, largest, margin, Comparison.run(variants, seeds, runner).samples());
  }

  private Scenario cut(List<Unused> kinds, String whose) {
    Map<String, String> settings = new LinkedHashMap<>();
    kinds.forEach(kind -> settings.put(kind.request.key + whose, Words.exact(margin)));
    return baseline.with(settings);
  }
}
