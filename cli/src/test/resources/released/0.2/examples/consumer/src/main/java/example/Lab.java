package example;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import java.util.List;
import org.slurmtwin.cloud.cyclecloud.CloudClusterBuilder;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/** The cluster and the jobs that the other examples share, built in code. */
final class Lab {
  private Lab() {}

  static CloudCluster cloud() {
    return new CloudClusterBuilder("lab")
        .array("cpu", "Standard_F16s_v2", 8)
        .asDefault()
        .array("gpu", "Standard_ND96asr_v4", 4)
        .inPlacementGroup()
        .dampen(7)
        .build();
  }

  static Scenario scenario() {
    CloudCluster lab = cloud();
    Job train =
        Job.of("train", Sbatch.parse("-p gpu -N2 --gpus-per-node=8 -t 4:00:00"), ofHours(3));
    Job report = Job.of("report", Sbatch.parse("-n4 -t 30"), ofMinutes(10)).withUser("ann");
    Workload jobs =
        Workload.of(List.of(train, report, report.withName("again").submittedAt(ofMinutes(30))));
    return Scenario.of(lab, jobs);
  }
}
