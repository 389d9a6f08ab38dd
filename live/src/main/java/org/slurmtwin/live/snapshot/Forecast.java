package org.slurmtwin.live.snapshot;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Plays a snapshot many times: once with every job running up to its limit, and otherwise with run
 * times drawn from its history. No job is submitted but the one that is asked about.
 */
public final class Forecast {
  /** The name of a job that is not yet submitted. */
  public static final String NEW_JOB = "new";

  /**
   * When a job, or an array's next task, starts: in seconds after the snapshot, and empty for
   * never.
   *
   * @param likely the median of the runs
   * @param reason why it did not start, if in some run it did not
   */
  public record Start(
      String job,
      String user,
      OptionalLong earliest,
      OptionalLong likely,
      OptionalLong latest,
      String reason) {}

  private static final long NEVER = Long.MAX_VALUE;

  private final Scenario scenario;
  private final RunTimes runTimes;
  private final Set<String> notes = new LinkedHashSet<>();

  private Forecast(Scenario saved, List<String> comments, Workload history) {
    comments.stream()
        .filter(line -> line.startsWith(Snapshot.NOTE))
        .forEach(line -> notes.add(line.substring(Snapshot.NOTE.length())));
    boolean unseen =
        Snapshot.hidesExclusive(saved.cluster().version())
            && !comments.contains(Snapshot.EXCLUSIVE_KNOWN);
    scenario = unseen ? UnseenExclusive.infer(saved, notes::add) : saved;
    runTimes = new RunTimes(history);
    if (!runTimes.isKnown()) {
      notes.add(
          "there is too little history, so any run time up to a job's limit counts as equally likely");
    }
  }

  /**
   * Reads a snapshot's folder or its scenario.yaml. Throws {@code InputException} with its faults.
   */
  public static Forecast of(Path snapshot) throws IOException {
    Path file = Files.isDirectory(snapshot) ? snapshot.resolve(Snapshot.SCENARIO) : snapshot;
    Path history = file.resolveSibling(Snapshot.HISTORY);
    return new Forecast(
        Scenario.read(file),
        Source.read(file).text().lines().filter(line -> line.startsWith("#")).toList(),
        Files.exists(history) ? Workload.read(history) : Workload.of(List.of()));
  }

  /** Takes a snapshot that is not kept. */
  public static Forecast of(Snapshot snapshot) throws IOException {
    try (var files = new AtomicFiles()) {
      return of(snapshot.write(files.scratch()).scenario());
    }
  }

  /** When the snapshot was taken. */
  public Instant time() {
    return scenario.start();
  }

  /** What the snapshot and the runs so far assumed, or could not model. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Foretells each waiting job, in order of submission. */
  public List<Start> waitingJobs(int runs, long seed) {
    return play(
        List.of(), job -> job.history() == null || !job.history().runningAtTimeZero(), runs, seed);
  }

  /** Foretells a job that is submitted now. */
  public Start newJob(String user, JobRequest request, int runs, long seed) {

    return play(
            List.of(new Job(NEW_JOB, OpeningEvents.SETTLED, 1, user, request, 0)),
            job -> job.name().equals(NEW_JOB),
            runs,
            seed)
        .get(0);
  }

  private List<Start> play(List<Job> more, Predicate<Job> asked, int runs, long seed) {
    checkArgument(runs >= 1 && runs <= 1000, "the number of runs must be from 1 to 1000");
    List<Job> jobs = new ArrayList<>();
    scenario.workload().forEach(jobs::add);
    jobs.addAll(more);
    Map<String, Outcomes> outcomes = new LinkedHashMap<>();
    jobs.stream().filter(asked).forEach(job -> outcomes.put(job.name(), new Outcomes(job, runs)));
    var random = new SplittableRandom(seed);
    for (int run = 0; run < runs; run++) {
      int number = run;
      List<Job> drawn =
          run == 0
              ? jobs
              : jobs.stream()
                  .map(
                      job ->
                          new Job(
                              job.name(),
                              job.submit(),
                              runTimes.draw(job, random),
                              job.user(),
                              job.request(),
                              job.exitCode(),
                              job.history()))
                  .toList();
      Summary summary =
          Simulation.of(scenario.withWorkload(Workload.of(drawn)).withSeed(seed + run))
              .listen(
                  event -> {
                    if (event instanceof Event.JobEnded ended) {
                      Optional.ofNullable(outcomes.get(ended.run().job().name()))
                          .ifPresent(own -> own.note(number, ended.run()));
                    }
                  })
              .run();
      summary.notModelled().forEach(what -> notes.add("not modelled: " + what));
      if (run == 0) {
        notes.addAll(summary.warnings());
      }
    }
    return outcomes.values().stream().map(Outcomes::start).toList();
  }

  /** One job's start in each run. */
  private static final class Outcomes {
    private final Job job;
    private final long[] starts;
    private String reason = "";

    Outcomes(Job job, int runs) {
      this.job = job;
      starts = new long[runs];
      Arrays.fill(starts, NEVER);
    }

    void note(int number, JobRun run) {
      if (run.started()) {
        starts[number] = Math.min(starts[number], run.start());
      } else {
        reason =
            run.state() == JobState.PENDING
                ? run.reason()
                : (run.state() + " " + run.reason()).strip();
      }
    }

    Start start() {
      Arrays.sort(starts);
      OptionalLong latest = at(starts.length - 1);
      return new Start(
          job.name(),
          job.user(),
          at(0),
          at(starts.length / 2),
          latest,
          latest.isEmpty() ? reason : "");
    }

    private OptionalLong at(int rank) {
      return starts[rank] == NEVER ? OptionalLong.empty() : OptionalLong.of(starts[rank]);
    }
  }
}
