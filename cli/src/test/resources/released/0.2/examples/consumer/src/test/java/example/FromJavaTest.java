package example;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.simulator.JobHandle;
import org.slurmtwin.simulator.Results;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;

/** Runs the examples that docs/java.md shows. */
class FromJavaTest {
  @Test
  void theExamplesRunOnTheModulePath() {
    assertThat(Lab.class.getModule().isNamed()).isTrue();
    assertThat(Scenario.class.getModule().getName()).isEqualTo("org.slurmtwin.simulator");
  }

  @Test
  void theFilesAreCleanAndReadBack() throws IOException {
    Map<String, String> files = Configuration.files(Lab.cloud());
    assertThat(files).containsKeys("slurm.conf", "gres.conf", "topology.conf");
    assertThat(Checker.of(SlurmVersion.NEWEST).check(files).diagnostics()).isEmpty();

    Cluster cluster = Configuration.throughText(files);
    assertThat(cluster.gpus()).isEqualTo(32);
    assertThat(cluster.settings().get("KillWait")).contains("60");
    assertThat(Configuration.throughJson(cluster)).isEqualTo(cluster);
  }

  @Test
  void aSummaryIsJsonToo() throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    Summary summary = Simulation.of(Lab.scenario()).run();
    assertThat(mapper.readValue(mapper.writeValueAsString(summary), Summary.class))
        .isEqualTo(summary);
  }

  @Test
  void topologiesComeFromData() {
    assertThat(Topologies.hops(Topologies.fromCables())).isEqualTo(4);
    Scenario inRacks = Lab.scenario().withTopology(Topologies.fromNvlinkDomains());
    assertThat(Results.of(inRacks).job("train").last().share().blocks()).isEqualTo(1);
  }

  @Test
  void resultsAreTyped() {
    Failures.Findings found = Failures.read(Failures.rough(Lab.scenario()));
    assertThat(found.restarts()).isEqualTo(1);
    assertThat(found.waited()).isGreaterThan(ofMinutes(4));
    assertThat(found.wasted()).isPositive();
    assertThat(found.annsJobs()).isEqualTo(2);
    assertThat(found.node().is("DRAIN")).isTrue();
  }

  @Test
  void eachSubmissionHasAHandle() {
    assertThat(WhatIf.submitTwice(Lab.scenario()))
        .extracting(JobHandle::name, JobHandle::state)
        .containsExactly(tuple("test", JobState.COMPLETED), tuple("test#2", JobState.REJECTED));
  }

  @Test
  void aForkGoesItsOwnWay() {
    assertThat(WhatIf.delayOfACrash(Lab.scenario())).isGreaterThan(ofMinutes(60));
  }

  /** A fork is copied by reflection, which the module path restricts. */
  @Test
  void aForkEndsAsItsOriginalWithACloudFaultsAndPlugins() {
    Scenario rough = SitePolicy.applyTo(Failures.rough(Lab.scenario()));
    for (Topology topology : List.of(Topologies.fromCables(), Topologies.fromNvlinkDomains())) {
      Scenario scenario = rough.withTopology(topology);
      Summary unforked = Simulation.of(scenario).run();
      Simulation original = Simulation.of(scenario);
      for (int step = 0; step < 20; step++) {
        assertThat(original.fork().run()).isEqualTo(unforked);
        original.advance(ofMinutes(7));
      }
      assertThat(original.run()).isEqualTo(unforked);
    }
  }

  @Test
  void theSitesPolicyDecides() {
    Simulation simulation = Simulation.of(SitePolicy.applyTo(Lab.scenario()));
    JobHandle unlimited = simulation.submit(Job.of("unlimited", Sbatch.parse("-n1"), ofMinutes(1)));
    assertThat(Results.of(simulation).job("train").nodes().contains("gpu-1")).isFalse();
    assertThat(unlimited.refusal().orElseThrow()).contains("give --time");
  }

  @Test
  void studiesNeedNoFiles() {
    Studies.Answers answers = Studies.of(Lab.scenario(), Runner.on(2));
    assertThat(answers.sweep().samples()).hasSize(4).allMatch(sample -> sample.mean("cost") > 0);
    assertThat(answers.plan().best().orElseThrow().settings())
        .isEqualTo(Map.of("SuspendTime", "60", "boot", "1m"));
    assertThat(answers.search().trials()).isEqualTo(10);
  }

  @Test
  void aServiceCancelsAStudy() throws InterruptedException {
    ExecutorService requests = Executors.newSingleThreadExecutor();
    ExecutorService workers = Executors.newFixedThreadPool(2);
    BlockingQueue<String> status = new LinkedBlockingQueue<>();
    Sweep large =
        Sweep.of(Baseline.of(Lab.scenario()), List.of(Axis.range("SuspendTime", 1, 1000)))
            .seeds(10);

    Future<SweepResult> study = Studies.start(large, requests, workers, status::add);
    assertThat(status.poll(1, TimeUnit.MINUTES)).isEqualTo("1 of 10000");
    study.cancel(true);

    requests.shutdown();
    assertThat(requests.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    assertThat(status).hasSizeLessThan(9_999);
    workers.shutdown();
  }
}
