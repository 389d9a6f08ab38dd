package org.slurmtwin.live.snapshot;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.Source;
import org.slurmtwin.live.forecast.Calibration;
import org.slurmtwin.live.forecast.Moment;
import org.slurmtwin.live.forecast.Outlook;
import org.slurmtwin.live.forecast.PastJobs;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Says when a snapshot's waiting jobs start. It plays the queue many times, with run times and
 * later jobs drawn from the history, and widens the range by how far that erred in the history.
 */
public final class Forecast {
  /** The name of a job that is not yet submitted. */
  public static final String NEW_JOB = "new";

  /**
   * When a job, or an array's next task, starts: in seconds after the snapshot, and empty for
   * never.
   *
   * @param earliest with {@code latest}, the range: see {@link #isCalibrated}
   * @param likely as likely to be too early as too late
   * @param byLimits if every job uses its whole time limit and no other comes
   * @param reason why it may never start
   */
  public record Start(
      String job,
      String user,
      OptionalLong earliest,
      OptionalLong likely,
      OptionalLong latest,
      OptionalLong byLimits,
      String reason) {}

  private final Scenario scenario;
  private final PastJobs past;

  private final Map<Long, Calibration> calibrations = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  private Forecast(Scenario saved, List<String> comments, Workload history) {
    comments.stream()
        .filter(line -> line.startsWith(Snapshot.NOTE))
        .forEach(line -> notes.add(line.substring(Snapshot.NOTE.length())));
    boolean unseen =
        Snapshot.hidesExclusive(saved.cluster().version())
            && !comments.contains(Snapshot.EXCLUSIVE_KNOWN);
    scenario = unseen ? UnseenExclusive.infer(saved, notes::add) : saved;

    past = PastJobs.before(scenario, history);
    if (!past.tellsRunTimes()) {
      notes.add(
          "there is too little history, so any run time up to a job's limit counts as equally likely");
    }
    if (past.days() == 0) {
      notes.add("with under a day of history, later jobs are left out and the range is untested");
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

  /**
   * Whether the range is set to hold four times in five, which takes a day of history and more than
   * the one run by time limits. Otherwise it spans the runs, in which no later job comes.
   */
  public boolean isCalibrated(int runs) {
    return past.days() > 0 && runs > 1;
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
            List.of(new Job(NEW_JOB, Moment.SETTLED, 1, user, request, 0)),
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
    Map<String, String> users = new HashMap<>();
    jobs.stream().filter(asked).forEach(job -> users.put(job.name(), job.user()));
    if (users.isEmpty()) {
      return List.of();
    }
    var now = new Moment(scenario, jobs, past);
    Function<Outlook, Outlook.Range> ranges =
        isCalibrated(runs) ? calibrated(now, seed) : Outlook::ofAllRuns;
    List<Start> starts = new ArrayList<>();
    now.outlooks(users.keySet(), runs, seed, notes::add)
        .forEach(
            (job, outlook) -> {
              Outlook.Range range = ranges.apply(outlook);
              starts.add(
                  new Start(
                      job,
                      requireNonNull(users.get(job)),
                      unlessNever(range.earliest()),
                      unlessNever(range.likely()),
                      unlessNever(range.latest()),
                      unlessNever(outlook.byLimits()),
                      outlook.reason()));
            });
    return starts;
  }

  private Function<Outlook, Outlook.Range> calibrated(Moment now, long seed) {
    Calibration tested = calibrations.computeIfAbsent(seed, key -> Calibration.of(now, key));
    notes.add(
        "jobs were waiting at %s tested moments of the history; by those, the simulation has a weight of %s%% in the range"
            .formatted(tested.moments(), Math.round(100 * (1 - tested.doubt()))));
    return outlook -> outlook.range(tested.doubt());
  }

  private static OptionalLong unlessNever(long time) {
    return time == Job.History.NEVER ? OptionalLong.empty() : OptionalLong.of(time);
  }
}
