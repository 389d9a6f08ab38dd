package org.slurmtwin.live.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.model.Job.History.NEVER;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.workload.Workload;

class ForecastingTest {
  private static final long DAY = PastJobs.DAY;
  private static final Cluster CLUSTER =
      SlurmConf.reader()
          .parse(
              Map.of(
                  "slurm.conf",
                  """
                  ClusterName=c
                  SlurmctldHost=ctl
                  NodeName=n[1-4] CPUs=1
                  PartitionName=p Nodes=ALL Default=YES
                  PartitionName=urgent Nodes=ALL PriorityTier=2
                  """))
          .cluster();

  private static Job ended(String user, long submit, long start, long runtime, String options) {
    return new Job(
        "j",
        submit,
        runtime,
        user,
        Sbatch.parse(options),
        0,
        new Job.History(submit, start, start + runtime, "COMPLETED", ""));
  }

  @Test
  void runTimesFollowTheUsersJobsOfTheSameLimit() {
    var times =
        new RunTimes(
            IntStream.range(0, 15)
                .mapToObj(
                    k ->
                        k < 5
                            ? ended("quick", 0, 0, 60, "-t 100")
                            : ended(
                                k < 10 ? "slow" : "quick",
                                0,
                                0,
                                k < 10 ? 5400 : 600,
                                k < 10 ? "-t 100" : "-t 10"))
                .toList());
    var waiting = new Job("w", -1, 6000, "quick", Sbatch.parse("-t 100"), 0);
    Job running = waiting.withHistory(new Job.History(-500, -500, NEVER, "RUNNING", ""));

    assertThat(times.draw(waiting, new SplittableRandom(1)).runtime()).isEqualTo(60);
    assertThat(times.draw(waiting.withUser("slow"), new SplittableRandom(1)).runtime())
        .isEqualTo(5400);
    assertThat(times.draw(running, new SplittableRandom(1)).runtime()).isEqualTo(6000);
  }

  @Test
  void aMomentKnowsNothingOfWhatCameAfterIt() {
    Job over = ended("u", 10, 20, 30, "-t 60");
    List<Job> one =
        List.of(
            over, ended("u", 40, 50, 90, "-t 60"), ended("u", 60, 140, 5, "-t 60 --priority=7"));
    List<Job> other =
        List.of(
            over,
            ended("u", 40, 50, 900, "-t 60"),
            ended("u", 60, 999, 77, "-t 60 --priority=9"),
            ended("u", 100, 100, 1, "-t 1"));

    PastJobs known = PastJobs.of(Workload.of(one), 0).asOf(100, DAY);

    assertThat(known.queue())
        .hasSize(2)
        .isEqualTo(PastJobs.of(Workload.of(other), 0).asOf(100, DAY).queue())
        .allMatch(job -> job.runtime() == 3599);
  }

  @Test
  void laterJobsGoFirstAsTheyDidOnPastDays() {
    // Each day at 1 h, an urgent job took the cluster for 10 h.
    List<Job> days = new ArrayList<>();
    for (long submit = 3600 - 3 * DAY; submit < 0; submit += DAY) {
      days.add(ended("boss", submit, submit, 36_000, "-p urgent -N4 -t 11:00:00"));
    }
    days.add(ended("u", -3 * DAY, -3 * DAY, 1, "-t 1"));
    IntStream.range(0, 5).forEach(k -> days.add(ended("u", -4 * DAY, -4 * DAY, DAY, "-t 121")));
    List<Job> queue =
        List.of(
            new Job("a", 0, 7200, "u", Sbatch.parse("-N4 -t 121"), 0),
            new Job("b", 0, 60, "u", Sbatch.parse("-N4 -t 2"), 0),
            new Job("c", 0, 60, "u", Sbatch.parse("--begin=now+2days -t 2"), 0));
    var now =
        new Moment(
            Scenario.of(CLUSTER, Workload.of(List.of())), queue, PastJobs.of(Workload.of(days), 0));

    Map<String, Outlook> outlooks = now.outlooks(Set.of("b", "c"), 3, 1, note -> {});

    assertThat(outlooks.get("b").byLimits()).isBetween(7200L, 7300L);
    assertThat(outlooks.get("b").range(0).likely()).isBetween(43_200L, 43_400L);
    assertThat(outlooks.get("c").range(1).earliest()).isGreaterThanOrEqualTo(2 * DAY);
    assertThat(outlooks.get("c").range(1).latest()).isLessThan(2 * DAY + 3600);
    // The run stops at its first step past the horizon.
    assertThat(now.outlooksUpTo(Map.of("b", 1000L), 3, 1).get("b").range(0).likely())
        .isEqualTo(1200);
  }

  @Test
  void stoppingARunAtTheHorizonChangesNoHit() {
    var random = new Random(1);
    long ago = 5000;
    for (int k = 0; k < 2000; k++) {
      long truth = k % 4 == 0 ? NEVER : random.nextInt(200);
      long[] starts = random.longs(5, 0, 1L << (5 + k % 13)).sorted().toArray();
      long stop = Calibration.horizon(truth, ago) + 1;
      long[] stopped = LongStream.of(starts).map(start -> Math.min(start, stop)).toArray();
      long soonest = random.nextInt(30);
      long waited = random.nextInt(500);
      double doubt = random.nextInt(11) / 10.0;

      assertThat(
              Calibration.hit(
                  new Outlook(stopped, NEVER, soonest, waited, "").range(doubt), truth, ago))
          .isEqualTo(
              Calibration.hit(
                  new Outlook(starts, NEVER, soonest, waited, "").range(doubt), truth, ago));
    }
  }

  /** Plays 40 days. With {@code secret}, half the jobs go first by a rule that is not recorded. */
  private static Scenario recorded(boolean secret) {
    var random = new Random(1);
    List<Job> jobs = new ArrayList<>();
    for (long submit = 0; submit < 40 * DAY; submit += random.nextInt(15_000)) {
      String partition = secret && random.nextBoolean() ? "urgent" : "p";
      jobs.add(
          new Job(
              "j" + jobs.size(),
              submit,
              600 + random.nextInt(57_000),
              "u",
              Sbatch.parse("-t 16:30:00 -p " + partition),
              0));
    }
    List<Job> history = new ArrayList<>();
    Simulation.of(Scenario.of(CLUSTER, Workload.of(jobs)))
        .listen(
            event -> {
              if (event instanceof Event.JobEnded end) {
                JobRun run = end.run();
                history.add(
                    ended(
                        "u", run.job().submit(), run.start(), run.job().runtime(), "-t 16:30:00"));
              }
            })
        .run();
    return Scenario.of(CLUSTER, Workload.of(history));
  }

  @Test
  void theRangeHoldsAboutFourTimesInFiveWithOrWithoutARuleThatTheFilesLack() {
    for (boolean secret : List.of(false, true)) {
      Backtest test = Backtest.of(recorded(secret), Duration.ofHours(29), 11);
      assertThat(test.coverage()).as(test.toString()).isBetween(0.7, 0.95);
    }
  }
}
