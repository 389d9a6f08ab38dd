package org.slurmtwin.study;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.Stats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slurmtwin.study.compare.Comparison;

/** Holds {@code compare} to changes recorded on real Slurm; see docs/what-if-accuracy.md. */
final class RecordedWhatIfsTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("slurmtwin.root", ".."), "study/src/test/resources/what-ifs");

  /** A site, the folder of its variant, and the change as one would give it to {@code compare}. */
  private static final String PAIRS =
      """
      mpi | more-nodes | nodes=10
      mpi | no-backfill | SchedulerType=sched/builtin
      htc | bf-interval | bf_interval=10
      htc | bf-max-job-user | bf_max_job_user=2
      campus | qos-weight | PriorityWeightQOS=10000
      campus | qos-limit | qos.normal.MaxTRESPerUser=cpu=16
      condo | preemption | PreemptType=preempt/partition_prio PreemptMode=REQUEUE
      condo | max-time | partition.scavenge.MaxTime=2
      cloud | suspend-time | SuspendTime=300
      cloud | resume-rate | ResumeRate=4
      """;

  private static final int RECORDINGS = 4;
  private static final int SEEDS = 10;

  /** Student's t for 95%, by degrees of freedom. Two samples of four have from 3 to 6. */
  private static final Map<Integer, Double> T = Map.of(3, 3.182, 4, 2.776, 5, 2.571, 6, 2.447);

  private static final List<Pair> pairs = new ArrayList<>();

  /** The mean waits of each side's recordings, and the change that the twin predicts. */
  private record Pair(String site, String change, Stats before, Stats after, Estimate predicted) {
    double real() {
      return after.mean() - before.mean();
    }

    /** Half of Welch's 95% interval, but no less than the second in which times are recorded. */
    double noise() {
      double a = before.sampleVariance() / RECORDINGS;
      double b = after.sampleVariance() / RECORDINGS;
      double freedom = a + b == 0 ? 6 : (RECORDINGS - 1) * (a + b) * (a + b) / (a * a + b * b);
      return Math.max(1, T.get((int) Math.ceil(freedom - 1e-9)) * Math.sqrt(a + b));
    }

    boolean isWithinNoise() {
      return Math.abs(predicted.mean() - real()) <= noise();
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "| %s | `%s` | %.1f | %+.1f ± %.1f | %+.1f ± %.1f | %s |",
          site,
          change,
          before.mean(),
          real(),
          noise(),
          predicted.mean(),
          predicted.margin(),
          isWithinNoise() ? "yes" : "no");
    }
  }

  @BeforeAll
  static void play() throws IOException {
    for (String line : PAIRS.lines().toList()) {
      List<String> cells = Splitter.on(" | ").splitToList(line);
      Path site = FOLDER.resolve(cells.get(0));
      Baseline baseline = Baseline.read(site.resolve("baseline/scenario.yaml"));
      Map<String, String> settings =
          Splitter.on(' ').withKeyValueSeparator(Splitter.on('=').limit(2)).split(cells.get(2));
      var both = ImmutableMap.of("before", baseline.scenario(), "after", baseline.with(settings));
      pairs.add(
          new Pair(
              cells.get(0),
              cells.get(2),
              meanWaits(site.resolve("baseline")),
              meanWaits(site.resolve(cells.get(1))),
              Comparison.run(both, SEEDS, Runner.onAllCores()).difference("after", "mean_wait_s")));
    }
  }

  @Test
  void directionIsRightWhereverSlurmsIsClear() {
    assertThat(pairs)
        .filteredOn(pair -> Math.abs(pair.real()) > pair.noise())
        .isNotEmpty()
        .allMatch(pair -> pair.predicted().mean() * pair.real() > 0);
  }

  @Test
  void sizeIsWithinSlurmsNoiseInNineOfTen() {
    String table = pairs.stream().map(Pair::toString).collect(joining("\n"));
    System.out.println(table);

    assertThat(pairs).hasSize(10);
    assertThat(pairs).filteredOn(Pair::isWithinNoise).as(table).hasSizeGreaterThanOrEqualTo(9);
  }

  private static Stats meanWaits(Path scenario) throws IOException {
    List<Double> means = new ArrayList<>();
    try (Stream<Path> recordings = Files.list(scenario.resolve("observed"))) {
      for (Path recording : recordings.sorted().toList()) {
        means.add(meanWait(recording.resolve("jobs.csv")));
      }
    }
    assertThat(means).as(scenario.toString()).hasSize(RECORDINGS);
    return Stats.of(means);
  }

  /** A recording has a row for each run, in order, that starts with name, submit, start and end. */
  private static double meanWait(Path recording) throws IOException {
    Map<String, List<List<String>>> runsByJob =
        Files.readAllLines(recording).stream()
            .skip(1)
            .map(Splitter.on(',')::splitToList)
            .filter(run -> !run.get(2).isEmpty())
            .collect(groupingBy(run -> run.get(0)));
    return Stats.meanOf(runsByJob.values().stream().map(RecordedWhatIfsTest::waited).toList());
  }

  /** No job here is held or depends on another, so it waits whenever it does not run. */
  private static long waited(List<List<String>> runs) {
    long waited = 0;
    String queued = runs.get(0).get(1);
    for (List<String> run : runs) {
      waited += Long.parseLong(run.get(2)) - Long.parseLong(queued);
      queued = run.get(3);
    }
    return waited;
  }
}
