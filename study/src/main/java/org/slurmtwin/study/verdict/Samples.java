package org.slurmtwin.study.verdict;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.GroupFigures;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/** What studies say of several samples at once. */
public final class Samples {
  private static final List<String> HEADLINES =
      List.of(
          "completed",
          "rejected",
          "never_started",
          "cost",
          "mean_wait_s",
          "p95_wait_s",
          "utilization",
          "gpu_utilization",
          "stranded_gpu_hours",
          "lost_cpu_hours",
          "lost_gpu_hours",
          "maintenance_node_hours",
          "maintenance_recovery_s",
          "powered_node_hours",
          "availability");

  /**
   * The share of another variant's completed jobs that one must reach. Slurm looks for jobs past
   * their limit only now and then, so a few end as COMPLETED or as TIMEOUT by chance.
   */
  public static final double LEAST_COMPLETED = 0.98;

  private Samples() {}

  /** Returns the figures that a table should show. Jobs completed are always among them. */
  public static List<String> headlines(List<Sample> samples) {
    return HEADLINES.stream()
        .filter(
            figure ->
                switch (figure) {
                  case "completed" -> true;
                  case "rejected", "never_started", "lost_cpu_hours", "lost_gpu_hours" ->
                      samples.stream().anyMatch(one -> one.mean(figure) > 0);
                  case "stranded_gpu_hours" ->
                      samples.stream().anyMatch(one -> one.mean(figure) >= 1);
                  case "powered_node_hours" -> price(samples).equals(figure);
                  default -> samples.stream().anyMatch(one -> one.has(figure));
                })
        .toList();
  }

  /** Returns the fault in asking for a figure that none of the samples has. */
  public static Optional<Diagnostic> whyUnknown(String figure, List<Sample> samples) {
    Set<String> known = new TreeSet<>();
    samples.forEach(one -> one.runs().forEach(run -> known.addAll(run.figures().keySet())));
    if (known.isEmpty() || known.contains(figure) || Outcome.isOccasional(figure)) {
      return Optional.empty();
    }
    // A group none of whose jobs started has no waits, though another variant's may.
    if (GroupFigures.isOfGroup(figure)
        && figure.matches(
            ".*\\.((mean|p50|p95|max)_wait_s|mean_turnaround_s|mean_bounded_slowdown)")
        && known.contains(figure.substring(0, figure.lastIndexOf('.')) + ".completed")) {
      return Optional.empty();
    }
    return Optional.of(
        figure.equals("cost")
            ? Diagnostic.fatal(
                "no-prices",
                null,
                "the scenario gives no prices for some or all of its nodes, so its cost is unknown",
                "give each array a price under cloud: arrays (simulate names those without), or use powered_node_hours")
            : Diagnostic.fatal(
                "unknown-figure",
                null,
                "there is no figure "
                    + figure
                    + (figure.startsWith("user.")
                        ? "; a study has those of the "
                            + GroupFigures.MOST_USERS
                            + " users with the most jobs"
                        : ""),
                Refusals.nearest(figure, known)));
  }

  /** Returns text such as {@code 3 jobs are refused and 1 never starts}; empty if all start. */
  public static String jobsLeftOut(Sample sample) {
    double refused = sample.mean("rejected");
    double waiting = sample.mean("never_started");
    List<String> parts = new ArrayList<>();
    if (refused > 0) {
      parts.add(Words.number(refused) + (refused == 1 ? " job is" : " jobs are") + " refused");
    }
    if (waiting > 0) {
      parts.add(Words.number(waiting) + (waiting == 1 ? " job never starts" : " jobs never start"));
    }
    return Words.and(parts);
  }

  /** Returns a sentence on the jobs of these samples that no wait covers, if there are any. */
  public static Optional<String> leftOut(List<Sample> samples) {
    int shown = 3;
    List<String> each = samples.stream().map(Samples::jobsLeftOut).toList();
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      if (!each.get(i).isEmpty()) {
        parts.add("in " + samples.get(i).name() + ", " + each.get(i));
      }
    }
    if (parts.size() > 1 && each.stream().distinct().count() == 1) {
      parts = List.of((samples.size() == 2 ? "in both, " : "in each variant, ") + each.get(0));
    } else if (parts.size() > shown) {
      parts.set(shown, "and some in " + Words.count(parts.size() - shown, "more variant"));
      parts = parts.subList(0, shown + 1);
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(Words.capital(String.join("; ", parts)) + ". The waits leave these out.");
  }

  /** Says what the seeds can support. */
  public static String onSeeds(int seeds) {
    return seeds == 1
        ? "With one seed, every difference is untested; add --seeds 5."
        : "Each ± is a 95% confidence interval over " + seeds + " seeds.";
  }

  /** Returns the figure that is traded against waiting: the cost, or what comes nearest to it. */
  public static String price(List<Sample> samples) {
    return Stream.of("cost", "powered_node_hours")
        .filter(figure -> samples.stream().anyMatch(one -> one.has(figure)))
        .findFirst()
        .orElse("utilization");
  }

  public static Grid table(List<Sample> samples, List<String> figures) {
    var grid =
        new Grid(
            Stream.concat(
                    Stream.of("Variant"), figures.stream().map(Words::label).map(Words::capital))
                .toList());
    for (Sample sample : samples) {
      grid.add(
          Stream.concat(
                  Stream.of(sample.name() + (sample.error().isPresent() ? " (failed)" : "")),
                  figures.stream().map(figure -> sample.estimate(figure).toString(figure)))
              .toList());
    }
    return grid;
  }

  /** Sets one sample beside the first, a row a figure. */
  public static Grid differences(List<Sample> samples, Sample other) {
    Sample first = samples.get(0);
    var grid = new Grid("Figure", first.name(), other.name(), "Difference", "");
    for (String figure : headlines(samples)) {
      Estimate change = other.minus(first, figure);
      boolean same =
          change.mean() == 0 && !(Double.isFinite(change.margin()) && change.margin() > 0);
      String verdict =
          !change.isTested()
              ? "untested"
              : change.includesZero() ? "within the noise" : change.mean() < 0 ? "lower" : "higher";
      grid.add(
          Words.capital(Words.label(figure)),
          first.estimate(figure).toString(figure),
          other.estimate(figure).toString(figure),
          (change.mean() > 0 ? "+" : "") + change.toString(figure),
          Double.isNaN(change.mean()) ? "unknown" : same ? "the same" : verdict);
    }
    return grid;
  }

  /** Returns those that no other beats on both figures, in order of the first. */
  public static List<Sample> frontier(List<Sample> samples, String first, String second) {
    record Placed(Sample sample, double x, double y) {}
    List<Sample> frontier = new ArrayList<>();
    double least = Double.POSITIVE_INFINITY;
    for (Placed one :
        samples.stream()
            .map(sample -> new Placed(sample, sample.mean(first), sample.mean(second)))
            .sorted(Comparator.comparingDouble(Placed::x).thenComparingDouble(Placed::y))
            .toList()) {
      if (one.y < least && !Double.isNaN(one.x)) {
        least = one.y;
        frontier.add(one.sample);
      }
    }
    return frontier;
  }

  /** Returns each note once. One that holds for a single variant of several names it. */
  public static List<String> notes(List<Sample> samples, Function<Outcome, List<String>> kind) {
    Map<String, List<String>> holders = new LinkedHashMap<>();
    for (Sample sample : samples) {
      sample.runs().stream()
          .flatMap(run -> kind.apply(run).stream())
          .distinct()
          .forEach(
              note -> holders.computeIfAbsent(note, same -> new ArrayList<>()).add(sample.name()));
    }
    List<String> notes = new ArrayList<>();
    holders.forEach(
        (note, names) ->
            notes.add(names.size() == 1 && samples.size() > 1 ? names.get(0) + ": " + note : note));
    return notes;
  }

  public static List<String> errors(List<Sample> samples) {
    return notes(samples, run -> run.failed() ? List.of(run.error()) : List.of());
  }

  /** Returns an answer, then its details and the caveats, for a terminal. */
  public static String text(List<String> answer, String details, List<Sample> samples) {
    var text = new StringBuilder(String.join("\n", answer)).append("\n\n").append(details);
    var notes = new StringBuilder();
    list("Failed", errors(samples), notes);
    list("Assumed", notes(samples, Outcome::assumptions), notes);
    list("Not modelled", notes(samples, Outcome::notModelled), notes);
    list("Warnings", notes(samples, Outcome::warnings), notes);
    text.append(notes.isEmpty() ? "" : "\n").append(notes);
    return text.toString().stripTrailing().replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?");
  }

  private static void list(String heading, List<String> notes, StringBuilder text) {
    int shown = 6;
    for (int i = 0; i < Math.min(notes.size(), shown + 1); i++) {
      text.append(Strings.padEnd(i == 0 ? heading : "", 14, ' '))
          .append(i < shown ? notes.get(i) : "and " + (notes.size() - shown) + " more")
          .append('\n');
    }
  }
}
