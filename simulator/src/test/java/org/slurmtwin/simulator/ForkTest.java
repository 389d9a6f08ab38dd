package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.policy.SchedulingPolicy;

/** A fork at any second ends as the run that was never forked, and neither disturbs the other. */
class ForkTest {
  private static final int SCENARIOS = Integer.getInteger("slurmtwin.scenarios", 60);

  @TempDir Path folder;

  @Test
  void inRandomScenarios() throws IOException {
    for (long seed = 0; seed < SCENARIOS; seed++) {
      assertForksAgree(Scenario.read(RandomSite.write(seed, folder)), seed);
    }
  }

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../examples"), 3)) {
      return files.filter(file -> file.endsWith("scenario.yaml")).sorted().toList();
    }
  }

  /** These have the clouds, autoscalers, bills, random faults and takeovers. */
  @ParameterizedTest
  @MethodSource("examples")
  void inTheExamples(Path file) {
    assertForksAgree(Scenario.read(file), 1);
  }

  @Test
  void underAPoolPolicy() {
    Scenario scenario = Scenario.read(Path.of("../examples/cloud-burst/scenario.yaml"));
    assertForksAgree(scenario.withPolicy(SchedulingPolicy.easy()), 1);
  }

  @Test
  void anEventInTheForkLeavesTheOriginalAlone() {
    var story = new Story(Story.FOUR_NODES).submit("a", 0, 3600, "-N4 --no-requeue");
    story.simulation.advanceTo(100);
    Simulation fork = story.simulation.fork();
    List<String> forked = record(fork);
    fork.apply("crash n1");
    fork.run();
    story.run();

    assertThat(forked).anyMatch(event -> event.contains("NODE_FAIL"));
    assertThat(story.runs("a")).singleElement().asString().contains("COMPLETED");
  }

  @Test
  void aListenerMayNotFork() {
    var story = new Story(Story.FOUR_NODES).submit("a", 5, 10, "-N1");
    story.simulation.listen(event -> story.simulation.fork());
    assertThatThrownBy(story::run).hasMessageContaining("in the middle of a step");
  }

  private static void assertForksAgree(Scenario scenario, long seed) {
    Simulation whole = Simulation.of(scenario);
    List<Long> times = new ArrayList<>();
    whole.listen(event -> times.add(event.time()));
    List<String> expected = record(whole);
    String summary = whole.run().toString();

    Simulation original = Simulation.of(scenario);
    List<String> events = record(original);
    original.advanceTo(
        Math.max(0, times.get(new SplittableRandom(seed).nextInt(times.size())) - 1));
    List<String> future = expected.subList(events.size(), expected.size());
    Simulation first = original.fork();
    Simulation last = original.fork().fork();

    // State that two of them shared would be spoilt by whichever ran first.
    List<String> ofFirst = record(first);
    assertThat(first.run()).as("seed %s", seed).hasToString(summary);
    assertThat(ofFirst).as("seed %s", seed).isEqualTo(future);
    assertThat(original.run()).as("seed %s", seed).hasToString(summary);
    assertThat(events).as("seed %s", seed).isEqualTo(expected);
    List<String> ofLast = record(last);
    assertThat(last.run()).as("seed %s", seed).hasToString(summary);
    assertThat(ofLast).as("seed %s", seed).isEqualTo(future);
  }

  private static List<String> record(Simulation simulation) {
    List<String> events = new ArrayList<>();
    simulation.listen(
        new SimulationListener() {
          @Override
          public void on(Event event) {
            events.add(ShortcutsTest.describe(event));
          }

          @Override
          public boolean wantsNodeStates() {
            return true;
          }
        });
    return events;
  }
}
