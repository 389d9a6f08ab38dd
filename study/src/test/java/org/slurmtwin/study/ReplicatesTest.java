package org.slurmtwin.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.internal.Replicates;

final class ReplicatesTest {
  @Test
  void aReplicateMovesThePhaseAndRacesUsersButKeepsEachOnesOrder() {
    List<Job> jobs =
        IntStream.range(0, 300)
            .mapToObj(i -> Examples.job("" + i, i / 6, 5, "u" + i % 3, "-n1"))
            .toList();
    Scenario scenario = Examples.tiny().scenario().withWorkload(Workload.of(jobs));

    Scenario replicate = Replicates.of(scenario, 1);
    List<Job> raced = new ArrayList<>();
    replicate.workload().forEach(raced::add);

    assertThat(Replicates.of(scenario, 0)).isSameAs(scenario);
    assertThat(replicate.seed()).isEqualTo(2);
    assertThat(replicate.start())
        .isAfter(scenario.start())
        .isBefore(scenario.start().plusSeconds(300));
    assertThat(raced).hasSize(300).isSortedAccordingTo(Comparator.comparingLong(Job::submit));
    assertThat(raced.stream().map(job -> job.submit() - Long.parseLong(job.name()) / 6).distinct())
        .containsOnly(0L, 1L);
    assertThat(raced.stream().map(Job::name).toList())
        .isNotEqualTo(jobs.stream().map(Job::name).toList());
    assertThat(
            raced.stream()
                .filter(job -> job.user().equals("u1"))
                .map(job -> Long.valueOf(job.name())))
        .isSorted();
  }

  @Test
  void noJobOvertakesOneThatItDependsOn() {
    Workload jobs =
        Workload.of(
            List.of(
                Examples.job("a", 5, 5, "x", "-n1"),
                Examples.job("b", 5, 5, "y", "--dependency=afterok:{a}")));
    for (int number = 1; number < 20; number++) {
      List<String> names = new ArrayList<>();
      Replicates.of(Examples.tiny().scenario().withWorkload(jobs), number)
          .workload()
          .forEach(job -> names.add(job.name()));
      assertThat(names).containsExactly("a", "b");
    }
  }

  /** Student's t is from the tables. */
  @ParameterizedTest
  @CsvSource({"2, 12.706", "4, 3.182", "10, 2.262", "30, 2.045", "1000, 1.962"})
  void anIntervalIsStudentsT(int count, double t) {
    Estimate estimate =
        Estimate.of(IntStream.range(0, count).mapToDouble(i -> i % 2 == 0 ? 9 : 11).toArray());

    assertThat(estimate.mean()).isEqualTo(10);
    assertThat(estimate.margin() * Math.sqrt(count - 1)).isCloseTo(t, within(0.001));
  }

  @Test
  void aComparisonTellsNoiseFromADifference() {
    Baseline burst = Examples.BURST;
    Map<String, Scenario> variants =
        ImmutableMap.of(
            "a", burst.scenario(),
            "same", burst.with(Map.of("SuspendTime", "300")),
            "near", burst.with(Map.of("bf_interval", "29")),
            "small", burst.with(Map.of("nodes.cloud", "2")),
            "busier", burst.with(Map.of("load", "1.1")));

    Comparison result = Comparison.run(variants, 5, Runner.on(2));

    assertThat(result.samples().get(0).estimate("mean_wait_s").margin()).isPositive();
    assertThat(result.difference("same", "mean_wait_s")).isEqualTo(new Estimate(0, 0));
    assertThat(result.difference("small", "completed").mean()).isNegative();
    assertThat(String.join("\n", result.answer()))
        .contains("same shows no difference in waits", "near shows no difference beyond the noise")
        .contains("small completes fewer jobs", "are no saving", "busier has other jobs than a");
  }
}
