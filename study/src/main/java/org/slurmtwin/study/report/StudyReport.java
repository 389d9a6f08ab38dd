package org.slurmtwin.study.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Internal;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.plan.PlanResult;
import org.slurmtwin.study.sweep.SweepResult;
import org.slurmtwin.study.verdict.Samples;
import org.slurmtwin.study.waste.Waste;

/** Writes a study's runs.csv and report.html. The same result always gives the same bytes. */
public final class StudyReport {
  private static final int MOST_ROWS = 500;
  private static final String WHO = "Who loses and who gains";
  private static final String MEAN_WAIT = "mean_wait_s";
  private static final String WAIT = "p95_wait_s";

  private StudyReport() {}

  public static void write(Comparison comparison, Path folder) throws IOException {
    List<Sample> samples = comparison.samples();
    var page =
        new Page(
            "A comparison of " + Words.and(samples.stream().map(Sample::name).toList()),
            comparison.answer());
    if (samples.size() > 2) {
      page.heading("Mean wait");
      var grid = new Grid("Variant", "Mean wait");
      samples.forEach(one -> grid.add(one.name(), one.estimate(MEAN_WAIT).toString(MEAN_WAIT)));
      page.table(grid, samples.stream().map(one -> one.mean(MEAN_WAIT)).toList());
    }
    for (Sample sample : samples.subList(1, samples.size())) {
      page.heading(sample.name() + " against " + samples.get(0).name());
      page.table(Samples.differences(samples, sample));
      page.groups(WHO, samples.get(0), sample);
    }
    finish(page, samples, folder);
  }

  public static void write(SweepResult sweep, Path folder) throws IOException {
    List<Sample> samples = sweep.samples();
    List<String> names = sweep.axes().stream().map(Axis::name).toList();
    var page =
        new Page("A sweep of " + Words.and(names) + " on " + sweep.cluster(), sweep.answer());
    String price = Samples.price(samples);
    List<Sample> frontier =
        price.equals("utilization") ? List.of() : Samples.frontier(sweep.whole(), price, WAIT);
    Set<Sample> onFrontier = Set.copyOf(frontier);
    Set<Sample> whole = Set.copyOf(sweep.whole());
    page.heading("The trade-off");
    StudyCharts.frontier(
        page,
        List.of(price, WAIT),
        samples,
        frontier,
        List.of(
            List.of("Completes fewer jobs", "red", "✕"),
            List.of("A variant", "soft", "○"),
            List.of("On the frontier", "blue", "●")),
        one -> onFrontier.contains(one) ? 2 : whole.contains(one) ? 1 : 0);
    for (Axis axis : sweep.axes()) {
      if (axis.values().size() > 1) {
        page.heading("The effect of " + axis.name());
        StudyCharts.along(page, axis, price, samples);
        StudyCharts.along(page, axis, WAIT, samples);
      }
    }
    table(page, "Variants", samples, Samples.headlines(samples));
    for (Sample winner : sweep.winners()) {
      Sample first = sweep.whole().get(0);
      page.groups(WHO + " with " + winner.name() + ", against " + first.name(), first, winner);
    }
    finish(page, samples, folder);
  }

  public static void write(PlanResult plan, Path folder) throws IOException {
    var page = new Page("A plan for " + plan.cluster(), plan.answer());
    if (plan.best().isPresent()) {
      Sample best = plan.best().get();
      Map<String, String> tiles = new LinkedHashMap<>();
      plan.figures().forEach(figure -> tiles.put(Words.label(figure), best.text(figure)));
      page.tiles(tiles);
    }
    page.heading("The frontier");
    String best = plan.best().map(Sample::name).orElse("");
    StudyCharts.frontier(
        page,
        plan.tradeOff(),
        plan.samples().subList(0, plan.tried().size() + 1),
        plan.frontier(),
        List.of(
            List.of("Misses a goal, or finishes fewer jobs", "red", "✕"),
            List.of("Meets the goals", "blue", "●"),
            List.of("Today", "ink", "◆"),
            List.of("The answer", "orange", "★")),
        one ->
            one.name().equals(best)
                ? 3
                : one.settings().isEmpty() ? 2 : plan.meetsGoals(one) ? 1 : 0);
    if (!plan.diff().isEmpty()) {
      page.heading("The change");
      page.code(plan.diff());
    }
    plan.best().ifPresent(answer -> page.groups(WHO, plan.confirmations().get(0), answer));
    table(page, "On fresh seeds", plan.confirmations(), plan.figures());
    table(page, best.isEmpty() ? "Closest" : "Runners-up", plan.runnersUp(), plan.figures());
    page.folded("Every variant tried", Samples.table(plan.tried(), plan.figures()));
    finish(page, plan.samples(), folder);
  }

  public static void write(Waste waste, Path folder) throws IOException {
    var page = new Page("What overstated requests cost on " + waste.cluster(), waste.answer());
    page.heading("What each kind of request costs");
    Grid requests = waste.requestTable();
    page.table(
        requests, savings(waste, waste.samples().stream().skip(1).limit(requests.rows().size())));
    if (!waste.users().isEmpty()) {
      page.heading("Who could help most");
      page.note(
          "In each row only that user's requests are cut down. The wait is that of all jobs.");
      page.table(waste.userTable(), savings(waste, waste.users().stream().map(waste::of)));
    }
    page.groups(WHO + " if all are accurate", waste.today(), waste.accurate());
    finish(page, waste.samples(), folder);
  }

  private static List<Double> savings(Waste waste, Stream<Sample> variants) {
    return variants.map(one -> Math.max(0, waste.saved(one).mean())).toList();
  }

  private static void table(Page page, String heading, List<Sample> samples, List<String> figures) {
    if (!samples.isEmpty()) {
      page.heading(heading);
      if (samples.size() > MOST_ROWS) {
        page.note("These are the first " + MOST_ROWS + "; runs.csv has all.");
      }
      page.table(Samples.table(samples.subList(0, Math.min(samples.size(), MOST_ROWS)), figures));
    }
  }

  /** Refuses a folder with files of the user's before the runs, and not after them. */
  @Internal
  public static void checkFolder(Path output) throws IOException {
    AtomicFiles.checkResults(output, "runs.csv", Page.FILE);
  }

  private static void finish(Page page, List<Sample> samples, Path folder) throws IOException {
    page.caveats(
        Samples.notes(samples, Outcome::assumptions),
        Samples.notes(samples, Outcome::notModelled),
        Samples.notes(samples, Outcome::warnings));
    page.list("Runs that failed", Samples.errors(samples));
    try (var files = new AtomicFiles()) {
      files.open(folder.resolve("runs.csv")).write(RunsCsv.of(samples).getBytes(UTF_8));
      files.open(folder.resolve(Page.FILE)).write(page.html().getBytes(UTF_8));
      files.commit();
    }
  }
}
