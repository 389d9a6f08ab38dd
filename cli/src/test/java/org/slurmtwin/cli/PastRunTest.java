package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.history.Trust;
import org.slurmtwin.simulator.history.TrustListener;
import org.slurmtwin.simulator.result.Summary;

/** Real clusters' histories, replayed from their own configuration and nothing else. */
class PastRunTest {
  @TempDir Path folder;

  @Test
  void microWaitsWithinATenthOfWhatItReallyDid() throws IOException {
    var listener = new TrustListener();
    Summary summary =
        Simulation.of(Scenario.read(BuffaloTrace.micro(folder))).listen(listener).run();
    Trust.Waits waits = listener.result().orElseThrow().overall();

    assertThat(waits.jobs()).isEqualTo(500);
    assertThat(summary.meanWait()).isBetween(0.9 * 12_301, 1.1 * 12_301);
  }

  @Test
  void cirrusReplaysWithOneRule() throws IOException {
    Path rule = Files.writeString(folder.resolve("rules.yaml"), "- set: -p standard -q standard\n");
    Cli run =
        Cli.run(
            "simulate",
            "--conf",
            Cli.publicData("conf/epcc-cirrus/slurm.conf"),
            "--jobs",
            Cli.publicData("traces/sacct/cirrus-2024q1.csv.gz"),
            "--rules",
            rule,
            "-o",
            folder.resolve("out"));

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("Jobs          11635: ").doesNotContain("still pending");
  }

  @Test
  void pastOutagesDrainTheirNodes() throws IOException {
    Path history = Cli.ROOT.resolve("examples/history");
    Cli run =
        Cli.run(
            "simulate",
            "--conf",
            history.resolve("slurm.conf"),
            "--jobs",
            history.resolve("sacct.txt"),
            "--time-zone",
            "Europe/Oslo",
            "--outages",
            history.resolve("events.txt"),
            "-o",
            folder);

    assertThat(run.err()).contains("knl");
    assertThat(Files.readString(folder.resolve("summary.json")))
        .contains("\"history\"", "true_mean_wait_s");
    assertThat(run.out()).doesNotContain("Warnings");
    assertThat(Files.readString(folder.resolve("node_states.csv"))).contains("+drain");
  }
}
