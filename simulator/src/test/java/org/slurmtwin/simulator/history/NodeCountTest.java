package org.slurmtwin.simulator.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.HistoryChecks;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

class NodeCountTest {
  /** Ten rounds of two-hour jobs on {@code real} nodes, against a configuration of four. */
  private static Scenario history(int real, boolean named, String options, String partitionKeys) {
    List<Job> jobs = new ArrayList<>();
    for (int k = 0; k < 10 * real; k++) {
      long start = 7200L * (k / real);
      var past =
          new Job.History(0, start, start + 7200, "COMPLETED", named ? "n" + (1 + k % real) : "");
      jobs.add(new Job("j" + k, 0, 7200, "u", Sbatch.parse(options), 0, past));
    }
    String conf =
        "ClusterName=c\nSlurmctldHost=ctl\nNodeName=n[1-4] CPUs=8\nPartitionName=p Nodes=ALL Default=YES "
            + partitionKeys;
    return Scenario.of(
        SlurmConf.reader().parse(Map.of("slurm.conf", conf)).cluster(), Workload.of(jobs));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "6 | true | -c1 | jobs ran on 2 nodes (n[5-6]) that the configuration lacks",
        "3 | true | -c1 | no job ran on 1 node (n4)",
        "5 | false | --exclusive | held at least 5 nodes at once, and the configuration has 4",
        "10 | false | -c4 | held at least 5 nodes",
        "3 | false | -c8 | held at most 3 nodes",
      })
  void moreOrFewerNodesAreNamed(int real, boolean named, String options, String message) {
    assertThat(HistoryChecks.of(history(real, named, options, "")))
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .contains(message);
  }

  @Test
  void whatTheFilesExplainDrawsNoWarning() {
    for (Scenario fitting :
        List.of(
            history(4, true, "-c8", ""),
            history(4, false, "--exclusive", ""),
            history(4, false, "-c1 --mem=0", ""),
            history(8, false, "-c8", "OverSubscribe=FORCE:2"),
            history(3, true, "-c8", "")
                .withEvent(Duration.ZERO, "scontrol update NodeName=n4 State=DRAIN Reason=fan"))) {
      assertThat(HistoryChecks.of(fitting)).isEmpty();
    }
  }
}
