package example;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import java.math.BigDecimal;
import java.time.Duration;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.simulator.Results;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.action.Admin;
import org.slurmtwin.simulator.action.Fault;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.HaSettings.Healing;
import org.slurmtwin.simulator.result.Cost;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;

/** Typed cloud and recovery settings, faults and results. */
final class Failures {
  private Failures() {}

  static Scenario rough(Scenario scenario) {
    CloudSettings cloud =
        scenario
            .cloud()
            .withBoot(Distribution.uniform(ofMinutes(2), ofMinutes(5)))
            .withAutoscaler(Autoscaler.resilient());
    return scenario
        .withCloud(cloud)
        .withHa(HaSettings.DEFAULT.withHealing(Healing.of(Distribution.always(ofMinutes(4)))))
        .withCheckpoints(Checkpoints.every(ofMinutes(30)))
        .withEvent(ofHours(1), Fault.crash("gpu-1"))
        .withFault(ofMinutes(25), Fault.stockOut("cpu"), ofMinutes(20))
        .withEvent(ofHours(2), Admin.drain("cpu-8", "bad disk"));
  }

  record Findings(
      Duration waited, int restarts, BigDecimal wasted, long annsJobs, NodeState node) {}

  static Findings read(Scenario rough) {
    Results results = Results.of(rough);
    Duration waited = results.job("train").waited();
    int restarts = results.job("train").restarts();
    NodeState node = results.nodeState("cpu-8", ofHours(3));

    Summary summary = results.summary();
    BigDecimal wasted = summary.cost().orElseThrow().of(Cost.Part.LOST_WORK);
    Group ann = summary.group(GroupKind.USER, "ann").orElseThrow();
    return new Findings(waited, restarts, wasted, ann.completed(), node);
  }
}
