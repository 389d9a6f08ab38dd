package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.workload.Workload;

class JobHandleTest {
  private static final Cluster CLUSTER = Cluster.uniform("n[1-2]", NodeSpec.of(4, 1000));

  private final Simulation simulation =
      Simulation.of(Scenario.of(CLUSTER, Workload.of(List.of(job("listed", "-n1")))));

  private static Job job(String name, String options) {
    return new Job(name, 0, 100, "ann", Sbatch.parse(options), 0);
  }

  @Test
  void namesakesAreToldApart() {
    JobHandle first = simulation.submit(job("train", "-J train"));
    JobHandle second = simulation.submit(job("train", "-J train --dependency=singleton"));
    JobHandle third = simulation.submit(job("listed", "--dependency=afterok:{train#2}"));
    assertThat(List.of(first.name(), second.name(), third.name()))
        .containsExactly("train", "train#2", "listed#2");
    assertThat(third.job().request().option("job-name")).contains("listed");
    assertThat(first.id()).isEmpty();

    simulation.advanceTo(50);
    assertThat(first.id()).hasValue(2);
    assertThat(first.state()).isEqualTo(JobState.RUNNING);
    assertThat(second.state()).isEqualTo(JobState.PENDING);

    simulation.run();
    assertThat(third.state()).isEqualTo(JobState.COMPLETED);
    assertThat(second.runs().get(0).start()).isGreaterThanOrEqualTo(first.runs().get(0).end());
    assertThat(third.runs().get(0).start()).isGreaterThanOrEqualTo(second.runs().get(0).end());
  }

  @Test
  void aRefusedJobHasAHandle() {
    JobHandle job = simulation.submit(job("lost", "-p nowhere"));
    simulation.advanceTo(0);
    assertThat(job.state()).isEqualTo(JobState.REJECTED);
    assertThat(job.id()).isEmpty();
    assertThat(job.refusal().orElseThrow()).containsIgnoringCase("invalid partition");
  }

  @Test
  void anArrayHasEndedOnceAllItsTasksHave() {
    JobHandle array = simulation.submit(job("sweep", "--array=1-3%1"));
    simulation.advanceTo(150);
    assertThat(array.state().hasEnded()).isFalse();
    simulation.apply("scancel {sweep}");
    simulation.run();
    assertThat(array.state()).isEqualTo(JobState.CANCELLED);
    assertThat(array.runs()).hasSize(3);
  }

  @Test
  void aSuspendedJobSaysSo() {
    JobHandle job = simulation.submit(job("a", "-n1"));
    simulation.advanceTo(50);
    simulation.apply("scontrol suspend {a}");
    assertThat(job.state()).isEqualTo(JobState.SUSPENDED);
  }
}
