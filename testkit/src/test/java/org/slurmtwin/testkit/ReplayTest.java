package org.slurmtwin.testkit;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.cyclecloud.CloudClusterBuilder;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.action.Admin;
import org.slurmtwin.simulator.action.Fault;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.search.Trial;

class ReplayTest {
  private static final Path FAILURES = Path.of("target/replay-test");
  private static final Trial EMPTY =
      Trial.of(
          Scenario.of(Cluster.uniform("n[1-2]", NodeSpec.of(4, 1000)), Workload.of(List.of())));

  /** Lets a property pass if it fails, and leaves just the folder that its message names. */
  static final class ExpectsOneFolder implements AroundPropertyHook {
    @Override
    public int aroundPropertyProximity() {
      return -50;
    }

    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) throws IOException {
      Path folder = Files.createTempDirectory(Files.createDirectories(FAILURES), "");
      System.setProperty("slurmtwin.failures", folder.toString());
      PropertyExecutionResult result;
      try {
        result = property.execute();
      } finally {
        System.clearProperty("slurmtwin.failures");
      }
      List<Path> saved;
      try (Stream<Path> listing = Files.list(folder)) {
        saved = listing.toList();
      }
      assertThat(saved).hasSize(1);
      Path file = saved.get(0).resolve("scenario.yaml").toAbsolutePath();
      assertThat(result.throwable().orElseThrow()).hasMessageEndingWith("Replay: " + file);
      assertThat(Trial.read(file).jobs()).hasSize(3);
      return result.mapToSuccessful();
    }
  }

  @Property(seed = "1")
  @AddLifecycleHook(ExpectsOneFolder.class)
  void aFailedPropertyLeavesOneFolder(@ForAll("trials") Trial trial) {
    SlurmAssertions.assertThat(trial)
        .keepsOnly(List.of(Invariant.always("few", state -> state.jobs().size() < 3)));
  }

  @Provide
  Arbitrary<Trial> trials() {
    Job job = Job.of("same", Sbatch.parse("-n1"), ofMinutes(1));
    return Arbitraries.integers()
        .between(1, 200)
        .withoutEdgeCases()
        .map(count -> EMPTY.withJobs(Collections.nCopies(count, job)));
  }

  @Test
  void theMessageSaysHowToGiveYourOwnCode() {
    Trial trial =
        EMPTY
            .withAutoscaler((seen, now) -> Autoscaler.resilient().decide(seen, now))
            .withPolicy(SchedulingPolicy.fcfs());
    assertThatThrownBy(() -> SlurmAssertions.assertThat(trial).meets("jobs > 0"))
        .hasMessageContaining(
            "The file lacks the autoscaler and scheduling policy. Give them in code: Trial.read(Path.of(\"")
        .hasMessageEndingWith("scenario.yaml\")).withAutoscaler(yours).withPolicy(yours)");
  }

  @Test
  void aCloudIsSavedUnlessNoKeyCanSayIt(@TempDir Path folder) throws IOException {
    Workload jobs = Workload.of(List.of(Job.of("a", Sbatch.parse("-n1"), ofMinutes(5))));
    Scenario listed =
        Scenario.of(
            new CloudClusterBuilder("lab").array("a", "Standard_F2s_v2", 2).regionQuota(8).build(),
            jobs);
    Trial trial =
        Trial.of(
            listed
                .withCloud(
                    listed
                        .cloud()
                        .withArray(
                            "a", array -> array.withRacks(2, 1).withZones(List.of("1", "2"))))
                .withCheckpoints(Checkpoints.every(ofMinutes(1)))
                .withHa(
                    HaSettings.DEFAULT.withHealing(
                        HaSettings.Healing.of(Distribution.always(ofMinutes(4)))))
                .withRandomFault(
                    ofMinutes(10),
                    Fault.failRack("a-rack1"),
                    Distribution.exponential(ofMinutes(2))));
    Path file = trial.save(folder.resolve("listed"));
    assertThat(trial.replayAdvice(file)).isEmpty();
    assertThat(Scenario.read(file).ha()).isEqualTo(trial.scenario().ha());
    assertThat(Simulation.of(Scenario.read(file)).run().numbers())
        .isEqualTo(Simulation.of(trial.scenario()).run().numbers());

    var size = new VmSize("own", "own", 2, 2, 2, 4096, 0, false, Price.UNKNOWN);
    Scenario own = Scenario.of(new CloudClusterBuilder("lab").array("a", size, 2).build(), jobs);
    file = Trial.of(own).save(folder.resolve("own"));
    assertThat(Trial.of(own).replayAdvice(file).orElseThrow()).endsWith("withCloud(yours))");
    assertThat(
            Simulation.of(Trial.read(file).withScenario(it -> it.withCloud(own.cloud())).scenario())
                .run()
                .numbers())
        .isEqualTo(Simulation.of(own).run().numbers());
  }

  @Test
  void aBuiltInAutoscalerIsSavedByName(@TempDir Path folder) throws IOException {
    Path file = EMPTY.withAutoscaler(Autoscaler.resilient()).save(folder);
    assertThat(Scenario.read(file).cloud().autoscaler()).contains(Autoscaler.resilient());
  }

  @Test
  void namesakesKeepTheInvariantsAndTheirDependencies(@TempDir Path folder) throws IOException {
    Job job = Job.of("a", Sbatch.parse("-n1"), ofMinutes(5));
    Trial trial =
        EMPTY.withJobs(
            List.of(job, job, job.withName("b").withRequest(Sbatch.parse("-d afterok:{a}"))));
    SlurmAssertions.assertThat(trial).keepsInvariants();
    assertThat(trial.jobs().get(2).request().option("dependency")).contains("afterok:{a#2}");
    assertThat(Trial.read(trial.save(folder)).jobs()).isEqualTo(trial.jobs());
  }

  @Test
  void typedEventsArePlayed() {
    TestCluster cluster = TestCluster.of(EMPTY);
    cluster.submit("-J it -N1 -t 60", ofMinutes(50));
    String job = cluster.submit("-J it -w n2 -t 60", ofMinutes(50));
    cluster.advance(ofMinutes(1));
    cluster.inject(Admin.drain("n1", "it's hot; State=DOWN"));
    assertThat(cluster.node("n1")).contains("drain").doesNotContain("down");
    cluster.inject(Admin.setTimeLimit(job, ofMinutes(5)));
    cluster.inject(Admin.maintenance("m", "n[1-2]", ofHours(2), ofHours(1)));
    cluster.advance(ofMinutes(10));
    assertThat(cluster.job(job).state()).isEqualTo(JobState.TIMEOUT);
    assertThat(cluster.job("it").state()).isEqualTo(JobState.RUNNING);
    cluster.inject(Fault.crash("n[1-2]"));
    cluster.inject(Admin.cancel("it"));
    assertThat(cluster.job("it").state()).isEqualTo(JobState.CANCELLED);
    cluster.inject(Fault.crash("n[1-2]").undo());
    assertThat(cluster.runToEnd().warnings()).isEmpty();
    assertThatThrownBy(() -> Fault.evict("n1").undo()).hasMessage("nothing undoes 'evict n1'");
  }
}
