package org.slurmtwin.simulator.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.slurmtwin.simulator.workload.Samples.job;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workload;

class TrustListenerTest {
  private static final Cluster FOUR_CPUS = Cluster.uniform("n1", NodeSpec.of(4, 1000));

  private static Job ran(String name, long submit, long trueStart, long runtime, String options) {
    return job(name, submit, runtime, options + " -t 600")
        .withHistory(new Job.History(submit, trueStart, trueStart + runtime, "COMPLETED", ""));
  }

  private static Scenario scenario(Job... jobs) {
    return Scenario.of(FOUR_CPUS, Workload.of(List.of(jobs)));
  }

  private static Optional<Trust> replay(Scenario scenario) {
    var listener = new TrustListener();
    Simulation.of(scenario).listen(listener).run();
    return listener.result();
  }

  @Test
  void sumsTheErrorsOverallAndByGroup() {
    // In order, these wait 0, 1000 and 0 s; they really waited 0, 100 and 7200 s.
    Scenario scenario =
        scenario(
                ran("a", 10, 10, 1000, "-n4"),
                ran("b", 10, 110, 50, "-n1"),
                ran("c", 90_000, 97_200, 50, "-n3"))
            .withPolicy(SchedulingPolicy.fcfs());
    Trust trust = replay(scenario).orElseThrow();

    assertThat(trust.overall())
        .isEqualTo(new Trust.Waits(3, 7300 / 3.0, 1000 / 3.0, 8100 / 3.0, 1 / 3.0, 2 / 3.0));
    assertThat(trust.bySize())
        .containsExactly(
            entry("1 CPU", new Trust.Waits(1, 100, 1000, 900, 0, 1)),
            entry("2-4 CPUs", new Trust.Waits(2, 3600, 0, 3600, 0.5, 0.5)));
    assertThat(trust.byDay()).containsOnlyKeys("0", "1");
    assertThat(trust.worstMisses()).extracting(Trust.Miss::job).containsExactly("c", "b");
    assertThat(trust.worstMisses().get(0).likelyCause()).startsWith("not known");
    assertThat(Simulation.of(scenario).run().figures().get("history"))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .contains(entry("true_mean_wait_s", 2433.333), entry("relative_error", -0.863));
    assertThat(trust.toString())
        .startsWith("mean wait of 3 jobs: 2,433 s true, 333 s replayed (-86.3%)");
  }

  @Test
  void aJobIsSaidToHaveBeenOvertakenOnlyIfItWas() {
    Job first = ran("first", 10, 10, 1000, "-n4");
    Trust overtaken =
        replay(scenario(first, ran("x", 20, 3000, 900, "-n4"), ran("y", 30, 1010, 5, "-n4")))
            .orElseThrow();
    Trust blocked = replay(scenario(first, ran("y", 30, 30, 5, "-n4"))).orElseThrow();

    assertThat(overtaken.worstMisses())
        .extracting(Trust.Miss::job, Trust.Miss::likelyCause)
        .containsExactly(
            tuple("x", "not known"),
            tuple(
                "y",
                "it waited in the replay with the reason Resources, while job x, which really started after it, went first"));
    assertThat(blocked.worstMisses())
        .extracting(Trust.Miss::likelyCause)
        .containsExactly("it waited in the replay with the reason Resources");
  }

  @Test
  void bothWaitsCountFromWhenTheJobBecameEligible() {
    // The first job really started 4000 s later than in the replay, and the second 7 s after its
    // end.
    Job second =
        job("b", 10, 5, "-n1 -t 600 -d afterany:{a}")
            .withHistory(new Job.History(5010, 5017, 5022, "COMPLETED", ""));
    Job deferred = ran("c", 10, 7213, 5, "-n1 --begin=now+7200");
    Job fromBefore =
        job("d", -900, 5, "-n1 -t 600").withHistory(new Job.History(-300, 2, 7, "COMPLETED", ""));

    Trust trust =
        replay(scenario(fromBefore, ran("a", 10, 4010, 1000, "-n2"), second, deferred))
            .orElseThrow();

    assertThat(trust.overall().trueMean()).isEqualTo((302 + 4000 + 7 + 3) / 4.0);
    assertThat(trust.overall().withinMinute()).isEqualTo(0.75);
  }

  @Test
  void aRefusedJobIsTheWorstMiss() {
    Trust trust =
        replay(scenario(ran("a", 10, 9000, 5, "-n1"), ran("b", 10, 10, 5, "-p gone")))
            .orElseThrow();

    assertThat(trust.notStarted()).isEqualTo(1);
    assertThat(trust.byPartition()).containsOnlyKeys("main");
    assertThat(trust.worstMisses().get(0).likelyCause()).startsWith("refused");
  }

  @Test
  void aJobThatWasStillWaitingInBothIsNoMiss() {
    Scenario stopped =
        scenario(ran("a", 10, 10, 1000, "-n4"), ran("b", 20, 1010, 5, "-n4"))
            .withUntil(Duration.ofSeconds(500));

    assertThat(replay(stopped).orElseThrow().notStarted()).isZero();
  }

  @Test
  void keepsOnlyTheTenWorst() {
    var jobs = new Job[30];
    for (int i = 0; i < jobs.length; i++) {
      jobs[i] = ran("j" + i, 100L * i, 100L * i + 1000L * (i % 15), 5, "-n1");
    }

    assertThat(replay(scenario(jobs)).orElseThrow().worstMisses())
        .hasSize(10)
        .extracting(Trust.Miss::trueWait)
        .startsWith(14_000L, 14_000L)
        .endsWith(10_000L);
  }

  @Test
  void saysNothingWithoutHistory() {
    assertThat(replay(scenario(job("a", 0, 5, "")))).isEmpty();
  }
}
