package org.slurmtwin.study.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Examples;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.sweep.Sweep;

final class PlannerTest {
  private static final Runner RUNNER = Runner.on(2);

  static Stream<Arguments> questions() {
    return Stream.of(
        Arguments.of(
            Examples.BURST,
            "powered_node_hours",
            "mean_wait<=8m",
            Examples.axes("nodes.cloud=4..48:4", "SuspendTime=30..900:90")),
        Arguments.of(
            Examples.TEMPLATE,
            "cost",
            "p95_wait<=10m",
            Examples.axes("param.HpcNodes=4..48:4", "SuspendTime=60..1500:160")),
        Arguments.of(
            Examples.LAB,
            "cost",
            "mean_wait[gpu]<=2m",
            Examples.axes("nodes.gpu=3..14", "fixed.gpu=0..9", "reserved_discount=60%")));
  }

  @ParameterizedTest
  @MethodSource("questions")
  void findsTheGridsOptimumInAFifthOfItsRuns(
      Baseline baseline, String objective, String text, List<Axis> axes) {
    Goal goal = Goal.parse(text);
    List<Sample> grid = Sweep.of(baseline, axes).run(RUNNER).samples();

    PlanResult plan = Planner.of(baseline, axes, objective).require(goal).seeds(1).run(RUNNER);

    // The grid's optimum is no answer if it misses the goal on the fresh seed.
    Set<String> refuted =
        plan.confirmations().stream()
            .filter(one -> one.mean(goal.figure()) > goal.bound())
            .map(Sample::name)
            .collect(Collectors.toSet());
    List<Sample> feasible =
        grid.stream()
            .filter(plan::meetsGoals)
            .sorted(Comparator.comparingDouble(one -> one.mean(objective)))
            .toList();
    Sample unrefuted =
        feasible.stream().filter(one -> !refuted.contains(one.name())).findFirst().orElseThrow();
    assertThat(plan.tried().get(0).mean(objective))
        .isLessThanOrEqualTo(1.02 * feasible.get(0).mean(objective));
    Sample answer =
        grid.stream()
            .filter(one -> one.name().equals(plan.best().orElseThrow().name()))
            .findFirst()
            .orElseThrow();
    assertThat(answer.mean(goal.figure())).isLessThanOrEqualTo(goal.bound());
    assertThat(answer.mean(objective)).isLessThanOrEqualTo(1.02 * unrefuted.mean(objective));
    assertThat(plan.runs()).isLessThanOrEqualTo(grid.size() / 5);
    assertThat(plan.best().orElseThrow().runs().get(0).seed())
        .isNotEqualTo(answer.runs().get(0).seed());
  }

  /** The cheapest point lies on a curved edge, where a step along one axis is never better. */
  @ParameterizedTest
  @CsvSource({"12, 200", "1000, 200"})
  void followsTheEdgeOfAGoalInThreeDimensions(int length, int budget) {
    String range = "=1.." + length;
    var space = new Space(Examples.axes("a" + range, "b" + range, "c" + range));
    double need = Math.pow(length / 3.0, 3);
    Function<List<Integer>, Sample> figures =
        point -> {
          double a = point.get(0) + 1;
          double b = point.get(1) + 1;
          double c = point.get(2) + 1;
          Map<String, Double> values =
              Map.of(
                  "completed",
                  1.0,
                  "finished",
                  1.0,
                  "cost",
                  a + 2 * b + 4 * c,
                  "wait",
                  need / (a * b * c));
          return Sample.of(
              space.settings(point),
              List.of(new Outcome(1, values, List.of(), List.of(), List.of(), "", "")));
        };
    var ranking =
        new Ranking("cost", List.of(Goal.parse("wait<=1")), figures.apply(List.of(0, 0, 0)));

    List<Sample> tried =
        new Search(space, ranking, points -> points.stream().map(figures).toList()).run(budget);

    assertThat(tried).hasSizeLessThanOrEqualTo(budget);
    assertThat(tried.get(0).mean("cost")).isBetween(2.0 * length, 2.04 * length);
  }

  @Test
  void refusedJobsAreNotSavings() {
    PlanResult plan =
        Planner.of(Examples.tiny(), Examples.axes("nodes=1..6"), "makespan").run(RUNNER);

    assertThat(plan.tried().stream().filter(plan::meetsGoals).map(Sample::name))
        .containsOnly("nodes=4", "nodes=5", "nodes=6");
    assertThat(plan.best().orElseThrow().mean("completed")).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"1000, 1000, true", "995, 1000, true", "970, 1000, false", "999, 999, false"})
  void aFewTimeoutsAreChanceButAnUnfinishedJobIsNot(
      double completed, double finished, boolean accepted) {
    var ranking = new Ranking("completed", List.of(), doing(1000, 1000));

    assertThat(ranking.accepts(doing(completed, finished))).isEqualTo(accepted);
  }

  private static Sample doing(double completed, double finished) {
    Map<String, Double> figures = Map.of("completed", completed, "finished", finished);
    return Sample.of(
        Map.of(), List.of(new Outcome(1, figures, List.of(), List.of(), List.of(), "", "")));
  }

  @Test
  void withNoAnswerItSaysWhatCameClosestAndWhatBinds() {
    PlanResult plan =
        Planner.of(Examples.tiny(), Examples.axes("nodes=4..7"), "utilization")
            .require(Goal.parse("mean_wait <= 0.01*baseline"))
            .run(RUNNER);

    assertThat(plan.best()).isEmpty();
    assertThat(plan.toString())
        .contains(
            "nodes=7 comes closest",
            "What binds: mean wait at most",
            "nodes is at an end of its range");
  }

  @Test
  void readsGoals() {
    assertThat(Goal.parse("p95_wait[gpu]<=15m"))
        .isEqualTo(new Goal("partition.gpu.p95_wait_s", true, 900, false));
    assertThat(Goal.parse("cost<=0.8*baseline")).isEqualTo(new Goal("cost", true, 0.8, true));
    assertThat(Goal.parse("p95_wait_s<=baseline")).isEqualTo(new Goal("p95_wait_s", true, 1, true));
    assertThat(Goal.parse("utilization>=70%"))
        .isEqualTo(new Goal("utilization", false, 0.7, false));
    assertThatThrownBy(() -> Goal.parse("cost=3")).hasMessageContaining("no goal");
    assertThatThrownBy(() -> Goal.parse("p95_wait<=soon"))
        .hasMessageContaining("a time such as 15m");
  }

  @Test
  void refusesFiguresThatTheScenarioLacks() {
    Planner planner =
        Planner.of(Examples.tiny(), Examples.axes("nodes=4..7"), "cost")
            .require(Goal.parse("p95_wait[mian]<=1m"));

    assertThatThrownBy(() -> planner.run(RUNNER))
        .hasMessageContainingAll("gives no prices", "did you mean partition.main.p95_wait_s?");
  }
}
