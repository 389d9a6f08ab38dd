package org.slurmtwin.study;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.edit.ConfBuilder;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.sweep.Sweep;

/** Studies of scenarios that were built in code, and run inside another program. */
class EmbeddingTest {
  private static final VmSize SIZE =
      new VmSize(
          "own",
          "own",
          4,
          4,
          4,
          16_000,
          0,
          false,
          new Price(OptionalDouble.of(2), OptionalDouble.empty(), "USD", ""));
  private static final Autoscaler OWN = (seen, now) -> Autoscaler.resilient().decide(seen, now);

  private static Scenario built(int jobs) {
    Map<String, String> files =
        new ConfBuilder("lab", SlurmVersion.NEWEST)
            .controller("ctl")
            .set("ResumeProgram", "/bin/true")
            .set("SuspendProgram", "/bin/true")
            .set("SuspendTime", "300")
            .set("ResumeTimeout", "900")
            .nodes("c[1-4]", "CPUs=4", "RealMemory=8000", "State=CLOUD")
            .nodes("big", "CPUs=8", "RealMemory=8000")
            .partition("main", "Nodes=c[1-4]", "Default=YES")
            .partition("other", "Nodes=big")
            .build();
    var offers = List.of(new Offer(SIZE, false, List.of()), new Offer(SIZE, false, List.of()));
    VmArray array =
        VmArray.of("cloud", Hostlist.parse("c[1-4]"), offers)
            .withZones(List.of("1"))
            .withTraits(
                VmTraits.NONE
                    .with(VmTraits.Step.BOOT, Distribution.always(ofMinutes(2)))
                    .with(VmTraits.Hazard.CRASH, 0.001));
    JobRequest request = Sbatch.parse("-N1 -t 10");
    return Scenario.of(
            SlurmConf.reader().parse(files).cluster(),
            Workload.of(
                IntStream.range(0, jobs)
                    .mapToObj(i -> new Job("j" + i, 200L * i, 300, "ann", request, 0))
                    .toList()))
        .withCloud(CloudSettings.DEFAULT.withArrays(List.of(array)).withAutoscaler(OWN))
        .withHa(
            HaSettings.DEFAULT.withHealing(
                HaSettings.Healing.of(Distribution.always(ofMinutes(4)))));
  }

  @Test
  void aSettingChangesOnlyWhatItNames() {
    Scenario built = built(3);
    Baseline baseline = Baseline.of(built);

    Scenario healed = baseline.with(Map.of("ha.healing.grace", "1m", "SuspendTime", "60"));
    assertThat(healed.cloud()).isEqualTo(built.cloud());
    assertThat(healed.ha().healing().orElseThrow().grace()).isEqualTo(ofMinutes(1));
    assertThat(healed.cluster().settings().number("SuspendTime", 0)).isEqualTo(60);
    assertThat(healed.cluster().nodes()).isEqualTo(built.cluster().nodes());

    CloudSettings slow = baseline.with(Map.of("boot", "5m", "autoscaler", "azslurm")).cloud();
    assertThat(slow.autoscaler()).contains(Autoscaler.azslurm());
    assertThat(slow.arrays().get(0).traits().over(slow.traits()).times())
        .containsEntry(VmTraits.Step.BOOT, Distribution.always(ofMinutes(5)));
    assertThat(slow.arrays().get(0).offers()).isEqualTo(built.cloud().arrays().get(0).offers());

    assertThat(baseline.with(Map.of("nodes.main", "6")).cluster().nodes()).hasSize(7);
    assertThat(baseline.with(Map.of("size", "Standard_F2s_v2")).cluster().cpus()).isEqualTo(16);
  }

  @Test
  void theCallersExecutorGivesTheSameResults() {
    Sweep sweep =
        Sweep.of(Baseline.of(built(5)), List.of(Axis.of("SuspendTime", 60, 600))).seeds(2);
    var tasks = new AtomicInteger();
    Executor counting =
        task -> {
          tasks.incrementAndGet();
          task.run();
        };
    assertThat(sweep.run(Runner.on(counting, 2)).samples())
        .isEqualTo(sweep.run(Runner.on(2)).samples());
    assertThat(tasks).hasValue(4);
  }

  @Test
  void aCancelledStudyHasNoRunLeft() throws InterruptedException {
    var started = new CountDownLatch(2);

    // With a fault every minute and no end, these runs stop only if they are told to.
    Scenario endless =
        built(1)
            .withUntil(Duration.ofDays(1_000_000))
            .withRandomEvent(60, "crash big", Optional.of(Distribution.always(ofSeconds(5))));
    Executor watched =
        task ->
            new Thread(
                    () -> {
                      started.countDown();
                      task.run();
                    },
                    "watched-run")
                .start();
    var thrown = new AtomicReference<Throwable>();
    var caller =
        new Thread(
            () ->
                Comparison.run(
                    ImmutableMap.of("a", endless, "b", endless), 50, Runner.on(watched, 2)));
    caller.setUncaughtExceptionHandler((thread, cause) -> thrown.set(cause));
    caller.start();
    started.await();
    caller.interrupt();
    caller.join();
    assertThat(thrown.get()).isInstanceOf(CancellationException.class);
    assertThat(Thread.getAllStackTraces())
        .noneSatisfy(
            (thread, frames) -> {
              assertThat(thread.getName()).isEqualTo("watched-run");
              assertThat(frames)
                  .anyMatch(frame -> frame.getClassName().startsWith("org.slurmtwin.simulator"));
            });
  }

  @Test
  void aMisspeltFigureIsAnExceptionAndAnAbsentOneIsNot() {
    Scenario empty = Scenario.of(Cluster.uniform("n1", NodeSpec.of(1, 1)), Workload.of(List.of()));
    Sample plain = Sample.of(Map.of(), List.of(Outcome.of(empty)));
    assertThatThrownBy(() -> plain.estimate("mean_wait")).hasMessageContaining("mean_wait_s");
    assertThatThrownBy(() -> plain.minus(plain, "cost_idel"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(plain.mean("cost")).isNaN();
    Path examples = Path.of(System.getProperty("slurmtwin.root"), "examples");
    for (String rich :
        List.of(
            "what-if/scenario.yaml",
            "blocks/racks-of-18/scenario.yaml",
            "incidents/14-takeover/scenario.yaml")) {
      assertThat(Outcome.of(Scenario.read(examples.resolve(rich))).figures().keySet())
          .allMatch(name -> plain.has(name) || Outcome.mayBeAbsent(name));
    }
  }

  @Test
  void anInterruptedSimulationCanGoOn() {
    Simulation simulation = Simulation.of(built(5));
    simulation.advanceTo(400);
    Thread.currentThread().interrupt();
    assertThatThrownBy(simulation::run).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(simulation.run().toJson()).isEqualTo(Simulation.of(built(5)).run().toJson());
  }
}
