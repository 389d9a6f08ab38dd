package org.slurmtwin.simulator.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.explain.Explanation.Step;
import org.slurmtwin.simulator.tally.WaitCounter;
import org.slurmtwin.simulator.timeline.Timeline;
import org.slurmtwin.simulator.timeline.Timeline.Entry;

/** Follows one job through the timeline, with the troubles of its nodes and of the cluster. */
final class JobStory {
  private static final String RUNNING = "running";
  private static final String QUEUED = "waiting for the scheduler to look at it";
  private static final String LOST = "running, lost to preemption or a failure";
  private static final String RUN_AGAIN = "running, until it was requeued";

  private static final String WAITS = "waits: ";
  private static final int MOST_CHANGES = 8;
  private static final String NO_SCENARIO =
      "The cause of its wait takes a replay, and the inputs of this run are not at hand. Run simulate again, on files that stay in place.";
  private static final String CHANGED =
      "The cause of its wait takes a replay, which differed from this run: an input or slurmtwin has changed since. Run simulate again.";

  /** Slurm's reason for a job that is about to start. */
  private static final String NO_REASON = "None";

  private final ResultFiles files;
  private final String name;
  private final String array;
  private final List<Step> steps = new ArrayList<>();
  private final Stopwatch watch = new Stopwatch();
  private final Set<String> known = new HashSet<>();

  /** The components of a heterogeneous job each have a row, with one time of submission. */
  private final Set<String> submissionsTold = new HashSet<>();

  private final Set<String> submissionsCounted = new HashSet<>();
  private Hostlist nodes = Hostlist.EMPTY;
  private boolean hasOwnEntries;
  private boolean requeued;
  private boolean killed;
  private long waited = -1;

  JobStory(ResultFiles files, String name) {
    this.files = files;
    this.name = name;
    array = name.replaceFirst("_\\d+$", "");
  }

  /** {@code scenario} is asked only if a replay would tell more than the folder does. */
  Explanation tell(Supplier<Optional<Scenario>> scenario) {
    List<Table.Row> rows = new ArrayList<>();
    files.forEachRun(
        "name",
        this::isWanted,
        row -> {
          addWait(row);
          rows.add(row);
        });
    boolean detailed = files.has(Timeline.FILE);
    if (detailed) {
      files.forEachEntry(this::follow);
    }
    var replay = new Replay(name, rows);
    List<String> notes = new ArrayList<>();
    if (replay.isWorthwhile(detailed)) {
      scenario
          .get()
          .ifPresentOrElse(
              given -> {
                if (!replay.play(given)) {
                  notes.add(CHANGED);
                }
              },
              () -> notes.add(NO_SCENARIO));
    }
    if (!detailed && replay.entries().isEmpty()) {
      rows.forEach(this::summarize);
    } else if (!detailed) {
      replay.entries().forEach(this::follow);
    }
    if (!hasOwnEntries) {
      throw files.unknown("job", name, known);
    }
    if (waited >= 0) {
      notes.add(
          0,
          "It waited "
              + Timeline.span(waited)
              + ": the time for which it was eligible and not running.");
    }
    if (known.contains(name + "_0") || known.contains(name + "_1")) {
      notes.add("If this is an array, name one of its tasks, such as " + name + "_1.");
    }
    return new Explanation(
        "Job " + name, replay.findings(), abridged(steps), watch.seconds(), notes);
  }

  private boolean isWanted(String cell) {
    ResultFiles.remember(known, cell);
    return CsvWriter.unguarded(cell).equals(name);
  }

  /** In a long wait the pending reason may change hundreds of times, which the totals sum up. */
  private static List<Step> abridged(List<Step> steps) {
    List<Step> kept = new ArrayList<>();
    int changes = 0;
    for (Step step : steps) {
      changes = step.text().startsWith(WAITS) ? changes + 1 : 0;
      if (changes <= MOST_CHANGES) {
        kept.add(step);
      } else if (changes == MOST_CHANGES + 1) {
        kept.add(new Step(step.time(), step.text() + "; later changes of reason are left out"));
      }
    }
    return kept;
  }

  private void follow(Entry entry) {
    if (entry.kind().equals(Timeline.JOB)) {
      ResultFiles.remember(known, entry.subject());
      boolean own = entry.subject().equals(name);
      // An array's tasks wait under the array's name.
      boolean shared =
          !hasOwnEntries
              && entry.subject().equals(array)
              && Set.of(Timeline.SUBMITTED, Timeline.WAITS).contains(entry.event());
      if (own && entry.event().equals(Timeline.SUBMITTED) && !hasOwnEntries) {
        steps.clear();
      }
      hasOwnEntries |= own;
      if ((own || shared) && !entry.detail().equals(NO_REASON)) {
        steps.add(new Step(entry.time(), advance(entry)));
      }
    } else if (entry.kind().equals(Timeline.CLUSTER) && !watch.state().isEmpty()) {
      steps.add(new Step(entry.time(), "  " + entry.subject() + " " + entry.detail()));
    } else if (!nodes.isEmpty() && isNews(entry)) {
      Hostlist struck = nodes.intersect(Hostlist.parse(entry.subject()));
      if (!struck.isEmpty()) {
        steps.add(new Step(entry.time(), "  " + struck + ": " + entry.detail()));
      }
    }
  }

  private static boolean isNews(Entry entry) {
    return entry.kind().equals(Timeline.NODE) && !entry.event().equals(Timeline.VM);
  }

  /** Returns the entry in words. */
  private String advance(Entry entry) {
    String detail = entry.detail();
    switch (entry.event()) {
      case Timeline.SUBMITTED -> {
        watch.enter(
            "sbatch waiting for a controller",
            Math.min(entry.time(), ResultFiles.seconds("detail", detail)));
        return enter(entry, QUEUED, "is submitted");
      }
      case Timeline.WAITS -> {
        String kind =
            requeued && detail.equals("BeginTime")
                ? " (the requeue delay)"
                : WaitCounter.NOT_ELIGIBLE.contains(detail) ? " (not eligible, so no wait)" : "";
        return enter(entry, "pending: " + detail + kind, WAITS + detail);
      }
      case Timeline.CONFIGURING, Timeline.STARTED -> {
        boolean started = entry.event().equals(Timeline.STARTED);
        watch.enter(started ? RUNNING : "waiting for its nodes to boot", entry.time());
        nodes = Hostlist.parse(detail);
        return started
            ? "runs" + (detail.isEmpty() ? "" : " on " + detail)
            : "is given " + detail + ", and waits for the boot";
      }
      case Timeline.SUSPENDED -> {
        return enter(entry, "suspended", "is suspended");
      }
      case Timeline.REQUEUED -> {
        requeued = true;
        killed = false;
        watch.rename(watch.state().equals(RUNNING) ? RUN_AGAIN : watch.state());
        return enter(
            entry, "clean-up and requeue delay", "ends as " + detail + ", and is requeued");
      }
      case Timeline.ROLLED_BACK -> {
        String state =
            detail.isEmpty() ? "" : detail.equals("PENDING") ? QUEUED : "taken for " + detail;
        return enter(
            entry,
            state,
            detail.isEmpty()
                ? "is lost with the controller's state"
                : "is " + detail + " again, as the controller had not saved its state");
      }
      case Timeline.KILLED -> {
        killed = true;
        return detail;
      }
      case Timeline.ENDED -> {
        boolean lost = killed || detail.equals("PREEMPTED") || detail.equals("NODE_FAIL");
        watch.rename(lost && watch.state().equals(RUNNING) ? LOST : watch.state());
        return enter(entry, "", "ends as " + detail);
      }
      case Timeline.UNFINISHED -> {
        return enter(entry, "", "is still " + detail + " when the run ends");
      }
      case Timeline.REFUSED -> {
        return "is refused: " + detail;
      }
      default -> {
        return detail;
      }
    }
  }

  private String enter(Entry entry, String state, String words) {
    watch.enter(state, entry.time());
    nodes = Hostlist.EMPTY;
    return words;
  }

  /** A result folder of release 0.1 has no such column. */
  private void addWait(Table.Row row) {
    if (!row.get("waited").isEmpty()
        && !row.get("state").equals("REJECTED")
        && submissionsCounted.add(row.get("submit"))) {
      waited = Math.max(0, waited) + ResultFiles.time(row, "waited");
    }
  }

  /** All that jobs.csv can tell. */
  private void summarize(Table.Row row) {

    if (!submissionsTold.add(row.get("submit"))) {
      if (!row.get("start").isEmpty()) {
        steps.add(
            steps.size() - 1,
            new Step(
                ResultFiles.time(row, "start"),
                "and, as a heterogeneous job, on " + row.get("nodelist")));
      }
      return;
    }
    long time = ResultFiles.time(row, "submit");
    steps.add(new Step(time, hasOwnEntries ? "is requeued" : "is submitted"));
    hasOwnEntries = true;
    if (!row.get("waited").isEmpty()) {
      watch.enter("not eligible", time);
    }
    if (row.get("waited").isEmpty() || !row.get("eligible").isEmpty()) {
      watch.enter(
          "waiting",
          row.get("eligible").isEmpty() ? time : Math.max(time, ResultFiles.time(row, "eligible")));
    }
    if (!row.get("start").isEmpty()) {
      time = ResultFiles.time(row, "start");
      watch.enter("holding its nodes", time);
      steps.add(new Step(time, "starts on " + row.get("nodelist")));
    }
    time = row.get("end").isEmpty() ? time : ResultFiles.time(row, "end");
    watch.enter("", time);
    steps.add(new Step(time, ("is " + row.get("state") + " " + row.get("reason")).strip()));
  }
}
