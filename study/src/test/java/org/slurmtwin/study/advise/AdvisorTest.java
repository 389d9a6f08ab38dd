package org.slurmtwin.study.advise;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Examples;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.report.AdviceReport;

class AdvisorTest {
  private static final int JOBS = 500;

  @TempDir Path folder;

  /** The clock stands still, so a busy machine changes nothing. */
  private static Advice advise(Baseline site) {
    return Advisor.of(site).seeds(5).run(Runner.on(2), () -> 0);
  }

  private static Map<String, String> settings(List<String> words) {
    return Splitter.on(' ')
        .withKeyValueSeparator(Splitter.on('=').limit(2))
        .split(String.join(" ", words));
  }

  @ParameterizedTest
  @CsvSource({
    "SchedulerType=sched/builtin, false, 0.75",
    "bf_max_job_test=2, false, 0.75",
    "partition.p.DefaultTime=2-0, false, 0.75",
    "DefMemPerCPU=4000, false, 0.7",
    "qos.normal.MaxJobsPerUser=1, false, 0.6",
    "SuspendTime=86400, true, 0.2",
  })
  void itCuresAPlantedSettingAndTheCureHoldsOnOtherJobs(String planted, boolean cloud, double load)
      throws IOException {
    int jobs = planted.contains("DefaultTime") ? 2 * JOBS : JOBS; // its harm is the least
    Map<String, String> bad = settings(List.of(planted));
    String key = planted.substring(0, planted.indexOf('=') + 1);

    Advice advice = advise(Sites.write(folder, jobs, load, 1, cloud, bad));

    Optional<Change> cure =
        advice.changes().stream()
            .limit(3)
            .filter(change -> change.name().contains(key))
            .findFirst();
    assertThat(cure).as(advice.toJson()).isPresent();
    Change.Figure gain = cure.orElseThrow().gain();
    assertThat(gain.gain().mean()).isGreaterThan(gain.gain().margin());
    assertThat(cure.orElseThrow().diff()).isNotBlank();
    Baseline nextMonth = Sites.write(folder, jobs, load, 2, cloud, bad);
    Comparison later =
        Comparison.run(
            ImmutableMap.of(
                "today",
                nextMonth.scenario(),
                "cured",
                nextMonth.with(settings(cure.orElseThrow().settings()))),
            1,
            Runner.on(1));
    assertThat(later.difference("cured", gain.name()).mean()).isLessThan(-gain.gain().mean() / 10);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.03})
  void anIdleClusterGetsNoAdvice(double load) throws IOException {
    Advice advice = advise(Sites.write(folder, JOBS, load, 1, false, Map.of()));

    assertThat(advice.changes()).isEmpty();
    assertThat(advice.answer().get(0)).startsWith("No setting is worth changing");
    assertThat(advice.toJson()).contains("\"changes\": []");
  }

  @Test
  void theAdviceIsTheSameOnAnyNumberOfThreadsAndListsHardwareApart() throws IOException {
    Baseline site = Sites.write(folder, 200, 0.9, 3, false, Map.of("bf_interval", "1800"));

    Advice advice = advise(site);

    assertThat(Advisor.of(site).seeds(5).run(Runner.on(1), () -> 0).toJson())
        .isEqualTo(advice.toJson());
    assertThat(advice.hardware()).isNotEmpty().allMatch(change -> change.name().startsWith("node"));
    assertThat(advice.changes())
        .isNotEmpty()
        .noneMatch(change -> change.name().startsWith("nodes"));
    AdviceReport.write(advice, folder.resolve("out"));
    AdviceReport.write(advice, folder.resolve("out"));
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains(advice.changes().get(0).name());
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10, 30})
  void itKeepsToItsBudgetAndSaysThatItWasCutShort(int seconds) throws IOException {
    Baseline site = Sites.write(folder, JOBS, 0.75, 1, false, Map.of("bf_max_job_test", "2"));
    var now = new AtomicLong();

    // Each look at the clock takes a millisecond, and each event of a run is one look.
    Advice advice =
        Advisor.of(site)
            .budget(Duration.ofSeconds(seconds))
            .run(Runner.on(1), () -> now.addAndGet(1_000_000));

    assertThat(Duration.ofNanos(now.get())).isLessThan(Duration.ofSeconds(seconds));
    assertThat(advice.toString()).contains("--budget");
  }

  @Test
  void aChangeThatShortensTheMeanWaitByStarvingAGroupIsPassedOver() throws IOException {
    // Under a stream of one-CPU jobs that go first, a job of the whole cluster waits for its end.
    Baseline site = Sites.write(folder, JOBS, 0.5, 1, false, Map.of());
    List<Job> jobs = new ArrayList<>();
    for (int k = 0; k < 1200; k++) {
      jobs.add(
          k % 100 == 50
              ? Examples.job("j" + k, 120L * k, 1200, "u0", "-N12 -n192 -t 21")
              : Examples.job("j" + k, 120L * k, 3000, "u1", "-c4 -t 51"));
    }

    Advice advice =
        advise(
            Baseline.of(site.scenario().withWorkload(Workload.of(jobs)))
                .fromFile(folder.resolve("scenario.yaml")));

    assertThat(advice.changes()).noneMatch(change -> change.name().contains("FavorSmall"));
    assertThat(advice.passedOver())
        .as(advice.toJson())
        .anyMatch(
            one ->
                one.settings().contains("PriorityFavorSmall=YES") && one.why().contains("starves"));
  }

  @Test
  void aSliceOpensAsFullAsTheClusterWas() throws IOException {
    Scenario scenario = Sites.write(folder, JOBS, 1.5, 1, false, Map.of()).scenario();
    var history = new History(scenario);
    var whole = new HashMap<String, Long>();
    var sliced = new HashMap<String, Long>();
    Function<Map<String, Long>, SimulationListener> waits =
        into ->
            event -> {
              if (event instanceof Event.JobEnded ended) {
                into.put(ended.run().name(), ended.run().waited());
              }
            };
    Simulation.of(scenario).listen(history).listen(waits.apply(whole)).run();

    Simulation.of(history.slice(JOBS / 2, JOBS).appliedTo(scenario, 0))
        .listen(waits.apply(sliced))
        .run();

    ToDoubleFunction<Map<String, Long>> late =
        all -> IntStream.range(JOBS / 2, JOBS).mapToLong(k -> all.getOrDefault("j" + k, 0L)).sum();
    assertThat(late.applyAsDouble(sliced) / late.applyAsDouble(whole)).isBetween(0.8, 1.25);
  }
}
