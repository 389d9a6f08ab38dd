package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.workload.Workload;

/** What the command refuses in a file, the library refuses in code. */
class RefusedCallsTest {
  private static final Cluster CLUSTER = Cluster.uniform("n[1-4]", NodeSpec.of(8, 16_000));
  private static final JobRequest ONE_TASK = Sbatch.parse("-n1");
  private static final Scenario SCENARIO = withJob(ONE_TASK);

  private static Scenario withJob(JobRequest request) {
    return Scenario.of(CLUSTER, Workload.of(List.of(new Job("a", 10, 60, "u", request, 0))));
  }

  private static void refuses(Runnable call, String cause) {
    assertThatThrownBy(call::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aJobThatNoJobListCouldHold() {
    refuses(() -> withJob(ONE_TASK.withOption("qso", "high")), "qso");
    refuses(() -> withJob(ONE_TASK.withOption("time", "5")), "'time'");
    refuses(() -> withJob(ONE_TASK.withOption("nice", "very")), "very");
    refuses(() -> ONE_TASK.resources().toBuilder().nodes(4, 2).build(), "4 nodes at least");
    refuses(() -> withJob(JobRequest.ofTasks(-3, TimeLimit.UNLIMITED)), "negative");
    refuses(() -> withJob(Sbatch.parse("-d afterany:{b}")), "[b]");
    refuses(() -> Simulation.of(SCENARIO).submit(new Job("", 0, 1, "u", ONE_TASK, 0)), "name");
    refuses(() -> Simulation.of(SCENARIO).submit(new Job("j", 0, 1, "u", ONE_TASK, 256)), "255");
  }

  @Test
  void anEventOnWhatDoesNotExist() {
    Duration soon = Duration.ofSeconds(5);

    refuses(() -> Simulation.of(SCENARIO.withEvent(soon, "crash n9")), "n9");
    refuses(
        () -> Simulation.of(SCENARIO.withEvent(soon, "scontrol update NodeName=n9 State=RESUME")),
        "n9");
    refuses(() -> Simulation.of(SCENARIO.withRandomEvent(1, "crash n9", Optional.empty())), "n9");
    refuses(() -> Simulation.of(SCENARIO.withEvent(soon, "scancel {b}")).run(), "job b");
    refuses(() -> Simulation.of(SCENARIO).apply("crash n9"), "n9");
  }

  @Test
  void aClusterOrCloudThatNoFileCouldDescribe() {
    NodeSpec spec = NodeSpec.of(1, 1000);
    var offer = new Offer(VmArray.declaredSize(spec, Price.UNKNOWN), false, List.of());
    CloudSettings elsewhere =
        CloudSettings.DEFAULT.withArrays(
            List.of(VmArray.of("x", Hostlist.parse("x1"), List.of(offer))));

    refuses(() -> Scenario.of(Cluster.uniform("n1,n1", spec), SCENARIO.workload()), "twice");
    refuses(
        () -> Scenario.of(Cluster.uniform("n1", NodeSpec.of(1, -1)), SCENARIO.workload()),
        "memory");
    refuses(() -> SCENARIO.withCluster(CLUSTER.with("MaxNodeCount", "2")), "MaxNodeCount");
    refuses(() -> Simulation.of(SCENARIO.withCloud(elsewhere)), "x1");
    refuses(() -> new Price(OptionalDouble.of(-1), OptionalDouble.empty(), "USD", ""), "price");
  }
}
