package org.slurmtwin.simulator;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.cyclecloud.CloudClusterBuilder;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.action.Fault;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Cost;
import org.slurmtwin.simulator.result.JobResult;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

class ResultsTest {
  private static final Job JOB = Job.of("a", Sbatch.parse("-N1 --exclusive"), ofHours(2));
  private static final Scenario SCENARIO =
      Scenario.of(
              Cluster.uniform("n[1-2]", NodeSpec.of(4, 1000)),
              Workload.of(
                  List.of(
                      JOB,
                      JOB.withName("bad").withRequest(Sbatch.parse("-p nowhere")),
                      Job.of("sweep", Sbatch.parse("--array=1-2"), ofMinutes(1))
                          .submittedAt(ofHours(5)))))
          .withFault(ofHours(1), Fault.crash("n1"), ofHours(1));

  @Test
  void aJobIsOneResultOverAllItsRuns() {
    Results results = Results.of(SCENARIO);
    assertThat(results.jobs())
        .extracting(JobResult::toString)
        .containsExactlyInAnyOrder(
            "a COMPLETED n2",
            "bad REJECTED (" + results.job("bad").last().reason() + ")",
            "sweep_1 COMPLETED n2",
            "sweep_2 COMPLETED n2");
    JobResult job = results.job("a");
    assertThat(job.restarts()).isEqualTo(1);
    assertThat(job.submitted()).isEqualTo(Scenario.DEFAULT_START);
    assertThat(job.started().orElseThrow()).isBefore(Scenario.DEFAULT_START.plusSeconds(60));
    assertThat(job.ended().orElseThrow()).isAfter(Scenario.DEFAULT_START.plus(ofHours(3)));
    assertThat(results.job("bad").started()).isEmpty();
    assertThat(results.jobs().stream().mapToLong(one -> one.waited().toSeconds()).sum() / 3.0)
        .isCloseTo(results.summary().meanWait(), within(0.1));
    assertThat(results.nodeState("n1", ofMinutes(30)).base()).isEqualTo("ALLOCATED");
    assertThat(results.nodeState("n1", ofMinutes(90)).base()).isEqualTo("DOWN");
    assertThat(results.summary().jobs(JobState.COMPLETED)).isEqualTo(3);
  }

  @Test
  void anUnknownNameIsAnException() {
    Results results = Results.of(SCENARIO);
    assertThatThrownBy(() -> results.job("sweep")).hasMessageContaining("sweep_1");
    assertThatThrownBy(() -> results.nodeHistory("n3")).hasMessageContaining("n1");
    assertThatThrownBy(() -> results.summary().figure("p50_wait"))
        .hasMessageContaining("p50_wait_s");
    assertThatThrownBy(() -> results.summary().figure("cost"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(results.summary().cost()).isEmpty();
  }

  @Test
  void namesakesOfAWorkloadStayApart() {
    Results results = Results.of(SCENARIO.withWorkload(Workload.of(List.of(JOB, JOB))));
    assertThat(results.jobs()).extracting(JobResult::restarts).containsExactlyInAnyOrder(0, 1);
    assertThatThrownBy(() -> results.job("a")).hasMessageContaining("2 jobs are named a");
  }

  @Test
  void theCostsPartsAddUp() {
    CloudCluster lab = new CloudClusterBuilder("lab").array("cpu", "Standard_F2s_v2", 2).build();
    Summary summary = Simulation.of(Scenario.of(lab, Workload.of(List.of(JOB)))).run();
    Cost cost = summary.cost().orElseThrow();
    double hourly = lab.nodes().get(0).bucket().size().price().regular().orElseThrow();
    assertThat(cost.of(Cost.Part.RUNNING).doubleValue()).isCloseTo(2 * hourly, within(0.001));
    assertThat(cost.parts().values().stream().reduce(BigDecimal::add)).contains(cost.total());
  }

  @Test
  void progressRisesToOne() {
    List<Double> shares = new ArrayList<>();
    Simulation.of(SCENARIO).onProgress(shares::add).run();
    assertThat(shares).containsExactly(0.33, 0.66, 0.75, 0.99, 1.0);
  }
}
