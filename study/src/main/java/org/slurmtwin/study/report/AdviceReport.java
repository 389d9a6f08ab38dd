package org.slurmtwin.study.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.advise.Advice;
import org.slurmtwin.study.advise.Change;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;

/** Writes advice.json and its report.html. */
public final class AdviceReport {
  private static final String JSON = "advice.json";
  private static final int MOST_GROUPS = 8;

  private AdviceReport() {}

  /** Refuses a folder with files of the user's before the runs, and not after them. */
  @Internal
  public static void checkFolder(Path output) throws IOException {
    AtomicFiles.checkResults(output, JSON, Page.FILE);
  }

  public static void write(Advice advice, Path folder) throws IOException {
    var page = new Page("Advice for " + advice.cluster(), advice.answer());
    if (advice.changes().size() > 1) {
      overview(
          page,
          Stream.concat(advice.changes().stream(), advice.together().stream()).toList(),
          advice.together());
    }
    int rank = 0;
    for (Change change : advice.changes()) {
      page.heading(++rank + ". " + change.name());
      page.note(change.why() + " " + String.join(" ", change.sentences()));
      figures(page, change);
      groups(page, "Who waits longer", change.losers());
      groups(page, "Who waits less", change.gainers());
      page.code(change.diff());
      page.note(change.caution());
    }
    if (!advice.hardware().isEmpty()) {
      page.heading("Hardware, with today's settings");
      overview(page, advice.hardware(), Optional.empty());
      advice
          .hardware()
          .forEach(change -> page.note(change.why() + " " + String.join(" ", change.sentences())));
      page.note(advice.hardware().get(0).caution());
    }
    if (!advice.method().isEmpty()) {
      page.heading("How this was found");
      advice.method().forEach(page::note);
      var passedOver = new Grid("Change", "Why not");
      // The nearest misses were dropped last.
      Lists.reverse(advice.passedOver())
          .forEach(
              one -> passedOver.add(String.join(" ", one.settings()), Words.capital(one.why())));
      page.folded("Tried, and not recommended", passedOver);
    }
    page.caveats(
        advice.today().assumptions(), advice.today().notModelled(), advice.today().warnings());
    try (var files = new AtomicFiles()) {
      files.open(folder.resolve(JSON)).write(advice.toJson().getBytes(UTF_8));
      files.open(folder.resolve(Page.FILE)).write(page.html().getBytes(UTF_8));
      files.commit();
    }
  }

  private static void overview(Page page, List<Change> changes, Optional<Change> together) {
    var grid = new Grid("Change", "Lowers", "By", "Share", "Groups that lose");
    List<Double> shares = new ArrayList<>();
    for (Change change : changes) {
      Change.Figure gain = change.gain();
      double share = gain.gain().mean() / gain.before();
      shares.add(share);
      grid.add(
          together.equals(Optional.of(change)) ? "All at once" : change.name(),
          gain.label(),
          gain.gain().toString(gain.name()),
          Math.round(100 * share) + "%",
          Integer.toString(change.losers().size()));
    }
    page.table(grid, shares);
  }

  private static void figures(Page page, Change change) {
    var grid = new Grid("Figure", "Today", "After", "Gain", "");
    for (Change.Figure one : change.figures()) {
      grid.add(
          Words.capital(one.label()),
          Words.value(one.name(), one.before()),
          Words.value(one.name(), one.after()),
          one.gain().toString(one.name()),
          one.gain().mean() == 0
              ? "the same"
              : one.gain().includesZero()
                  ? "within the noise"
                  : one.gain().mean() > 0 ? "better" : "worse");
    }
    page.table(grid);
  }

  private static void groups(Page page, String heading, List<GroupChange> groups) {
    var grid = new Grid("Group", "Jobs", "Mean wait today", "After");
    groups.stream()
        .limit(MOST_GROUPS)
        .forEach(
            one ->
                grid.add(
                    one.group(),
                    Words.number(one.jobs()),
                    Figures.span(one.waitBefore()),
                    Figures.span(one.waitBefore() + one.waitChange().mean())));
    if (!groups.isEmpty()) {
      page.folded(
          heading
              + (groups.size() > MOST_GROUPS
                  ? ": " + MOST_GROUPS + " of " + groups.size() + " groups"
                  : ""),
          grid);
    }
  }
}
