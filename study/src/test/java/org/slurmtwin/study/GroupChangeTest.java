package org.slurmtwin.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.plan.Goal;
import org.slurmtwin.study.plan.PlanResult;
import org.slurmtwin.study.plan.Planner;
import org.slurmtwin.study.sweep.Sweep;

class GroupChangeTest {
  /** One node, for which two users' jobs of ten minutes queue in this order. */
  private static Scenario queue(String annsOptions, String bobsOptions) {
    List<Job> jobs =
        List.of(
            Examples.job("first", 5, 600, "cy", "-n1"),
            Examples.job("a", 10, 600, "ann", "-n1 " + annsOptions),
            Examples.job("b", 20, 600, "bob", "-n1 " + bobsOptions));
    return Scenario.of(
        Cluster.uniform("n1", NodeSpec.of(1, 1000)).with("PriorityType", "priority/basic"),
        Workload.of(jobs));
  }

  private static Comparison against(Scenario variant) {
    return Comparison.run(
        ImmutableMap.of("today", queue("", ""), "changed", variant), 3, Runner.onAllCores());
  }

  @Test
  void aVerdictNamesWhoLosesAndWhoGainsThoughTheMeanIsTheSame() {
    Comparison comparison = against(queue("--nice=100", ""));
    List<Sample> both = comparison.samples();

    assertThat(GroupChange.worseOff(both.get(0), both.get(1)))
        .map(GroupChange::group)
        .containsExactly("user ann");
    assertThat(GroupChange.betterOff(both.get(0), both.get(1)))
        .map(GroupChange::group)
        .containsExactly("user bob");
    assertThat(comparison.difference("changed", "user.ann.mean_turnaround_s").mean())
        .isCloseTo(600, within(10.0));
    assertThat(comparison.answer())
        .anyMatch(
            line ->
                line.matches(
                    "Worse off: user ann \\(mean wait (9\\.9|10\\.0) min to (19\\.9|20\\.\\d) min\\)\\."));
  }

  @Test
  void aGroupWhoseJobsAreRefusedIsWorseOffThoughItNoLongerWaits() {
    assertThat(against(queue("", "-p nowhere")).answer())
        .contains("Worse off: user bob (1 more refused or never started).");
  }

  @Test
  void theSameJobsUnderASecondNameAreNamedOnce() {
    Scenario today = queue("--account=lab", "");
    var both = ImmutableMap.of("today", today, "changed", queue("--account=lab --nice=100", ""));

    assertThat(Comparison.run(both, 3, Runner.onAllCores()).toString())
        .contains("Worse off: account lab (")
        .doesNotContain("ser ann");
  }

  @Test
  void theSeedsVaryWhichJobsMeet() {
    // Two jobs come a minute apart, and the second waits for the first. Their order was luck.
    for (List<String> users :
        List.of(List.of("ann", "bob"), List.of(Job.DEFAULT_USER, Job.DEFAULT_USER))) {
      Scenario today =
          queue("", "")
              .withWorkload(
                  Workload.of(
                      List.of(
                          Examples.job("a", 400_000, 36_000, users.get(0), "-n1"),
                          Examples.job("b", 400_060, 7200, users.get(1), "-n1"))));
      Comparison comparison =
          Comparison.run(ImmutableMap.of("a", today, "b", today), 10, Runner.on(1));
      Sample sample = comparison.samples().get(0);

      assertThat(sample.runs().get(0).figure("mean_wait_s")).isCloseTo(17_970, within(60.0));
      assertThat(sample.estimate("mean_wait_s").margin()).isGreaterThan(1800);
      assertThat(comparison.difference("b", "mean_wait_s")).isEqualTo(new Estimate(0, 0));

      Baseline baseline = Baseline.of(today);
      List<Axis> same = List.of(Axis.parse("nodes=1"));
      Sample swept = Sweep.of(baseline, same).seeds(10).run(Runner.on(1)).samples().get(0);
      assertThat(swept.estimate("mean_wait_s")).isEqualTo(sample.estimate("mean_wait_s"));
      PlanResult plan = Planner.of(baseline, same, "mean_wait").seeds(10).run(Runner.on(1));
      assertThat(plan.tried().get(0).estimate("mean_wait_s"))
          .isEqualTo(sample.estimate("mean_wait_s"));
    }
  }

  @Test
  void ofThreeVariantsTheAnswerOpensWithTheBest() {
    Baseline site = Baseline.of(queue("", ""));
    var all =
        ImmutableMap.of(
            "today",
            site.scenario(),
            "two",
            site.with(Map.of("nodes", "2")),
            "three",
            site.with(Map.of("nodes", "3")));
    var refusing =
        ImmutableMap.of(
            "today", site.scenario(), "same", site.scenario(), "refusing", queue("", "-p nowhere"));

    assertThat(Comparison.run(all, 3, Runner.on(1)).answer().get(0))
        .startsWith("Of 3 variants, three has the least mean wait");
    assertThat(Comparison.run(refusing, 3, Runner.on(1)).answer().get(0))
        .startsWith("Against today");
  }

  @Test
  void aChangeTooSmallToShowIsNotTold() {
    Scenario today = queue("", "");
    List<Job> jobs = new ArrayList<>();
    today
        .workload()
        .forEach(
            job -> jobs.add(Examples.job(job.name(), job.submit(), 1_000_000, job.user(), "-n1")));
    Scenario slow = today.withWorkload(Workload.of(jobs));
    jobs.set(0, Examples.job("first", 5, 1_000_003, "cy", "-n1"));
    Comparison comparison =
        Comparison.run(
            ImmutableMap.of("a", slow, "b", today.withWorkload(Workload.of(jobs))),
            1,
            Runner.on(1));

    assertThat(comparison.difference("b", "mean_wait_s").mean()).isPositive();
    assertThat(comparison.answer().get(0)).contains("shows no difference");
  }

  @Test
  void noiseNamesNobody() {
    assertThat(against(queue("", "")).answer())
        .contains("No group of jobs is clearly worse off.")
        .noneMatch(line -> line.startsWith("Better off"));
  }

  @Test
  void aGoalMayNameAGroupOfAnyKind() {
    assertThat(Goal.parse("mean_turnaround[size.5-16]<=1h").figure())
        .isEqualTo("size.5-16.mean_turnaround_s");
    assertThat(Goal.parse("delivered_share[account.lab]>=20%"))
        .isEqualTo(new Goal("account.lab.delivered_share", false, 0.2, false));
    assertThat(Goal.parse("p95_wait[gpus]<=1h").figure()).isEqualTo("partition.gpus.p95_wait_s");
  }
}
