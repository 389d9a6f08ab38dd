package org.slurmtwin.study;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Cost;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.internal.Caveats;
import org.slurmtwin.study.internal.GroupFigures;
import org.slurmtwin.study.internal.Json;

/**
 * What one run of a study came to.
 *
 * @param figures the numbers of summary.json; {@code finished}, the jobs that ran to their own end
 *     or their limit; and those of each group of jobs, such as {@code partition.gpu.p95_wait_s}
 * @param currency that of {@code cost}; empty without one
 * @param error why the run failed; empty if it did not
 */
public record Outcome(
    long seed,
    Map<String, Double> figures,
    List<String> assumptions,
    List<String> notModelled,
    List<String> warnings,
    String currency,
    String error) {
  private static final int WARNINGS_KEPT = 3;

  /** Counts that a summary leaves out if what they count never happened. */
  private static final Set<String> OCCASIONAL =
      Set.of(
          "controller_outages",
          "mean_recovery_s",
          "max_recovery_s",
          "jobs_lost",
          "jobs_rerun",
          "jobs_refused_in_outage",
          "boots",
          "failed_boots",
          "powered_node_hours",
          "peak_powered_nodes",
          "storage_outage_s",
          "jobs_refused_by_storage",
          "accounting_outage_s",
          "max_dbd_queue",
          "dbd_records_lost",
          "hosts_recreated",
          "vms",
          "peak_vms",
          "vms_at_end",
          "vms_unaccounted",
          "unpriced_node_hours",
          "maintenance_node_hours",
          "maintenance_recovery_s",
          "fragmented_cpu_hours",
          "fragmentation",
          "runs_split_over_racks");

  private static final Pattern CONDITIONAL =
      Pattern.compile(
          "cost|never_started|utilization_span_s|(\\w+_)?[cg]pu_hours|(gpu|memory)_utilization|stranded_gpu_share|mean_(blocks|leaves|racks)_spanned|mean_turnaround_s|mean_bounded_slowdown");

  public Outcome {
    figures = ImmutableMap.copyOf(figures);
    assumptions = List.copyOf(assumptions);
    notModelled = List.copyOf(notModelled);
    warnings = List.copyOf(warnings);
  }

  static Outcome of(Scenario scenario) {
    Summary summary = Simulation.of(scenario).run();
    Map<String, Double> figures = new LinkedHashMap<>();
    summary
        .figures()
        .forEach(
            (name, value) -> {
              if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                figures.put(name, number.doubleValue());
              }
            });
    figures.remove("version");
    if (!Caveats.hasComparableCost(summary)) {
      figures.keySet().removeIf(name -> name.startsWith("cost"));
    }
    Map<String, Object> states = Json.fields(summary.figures().get("states"));
    figures.put(
        "finished",
        Stream.of("COMPLETED", "FAILED", "TIMEOUT")
            .mapToDouble(state -> Json.number(states.getOrDefault(state, 0)))
            .sum());
    GroupFigures.addTo(summary, figures);
    List<String> assumed = new ArrayList<>(Caveats.assumed(summary));
    assumed.add("utilization covers the time " + summary.figures().get("utilization_span"));
    return new Outcome(
        scenario.seed(),
        figures,
        assumed,
        summary.notModelled(),
        summary.warnings().stream().limit(WARNINGS_KEPT).toList(),
        summary.figures().getOrDefault("currency", "").toString(),
        "");
  }

  static Outcome failure(long seed, Throwable cause) {
    String message =
        cause instanceof InputException input
            ? input.diagnostics().get(0).message()
            : cause.toString();
    return new Outcome(seed, Map.of(), List.of(), List.of(), List.of(), "", message);
  }

  public boolean failed() {
    return !error.isEmpty();
  }

  /**
   * Returns a figure. A summary leaves out what never happened, so an absent count is 0 and an
   * absent availability 1. Any other figure that the run lacks is NaN, such as an unknown cost and
   * every figure of a failed run.
   */
  public double figure(String name) {
    boolean occasional = !failed() && isOccasional(name);
    return figures.getOrDefault(
        name, !occasional ? Double.NaN : name.equals("availability") ? 1 : 0);
  }

  /** Whether a summary has the figure only once something has happened. */
  @Internal
  public static boolean isOccasional(String name) {
    return name.equals("availability") || OCCASIONAL.contains(name);
  }

  /**
   * Whether a run may lack the figure: it has no prices, GPUs, topology or such a group, or is of
   * release 0.1.
   */
  static boolean mayBeAbsent(String name) {
    return isOccasional(name)
        || GroupFigures.isOfGroup(name)
        || CONDITIONAL.matcher(name).matches()
        || Arrays.stream(Cost.Part.values()).anyMatch(part -> part.figure().equals(name));
  }
}
