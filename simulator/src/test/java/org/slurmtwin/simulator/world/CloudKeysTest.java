package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.ScenarioReader;

class CloudKeysTest {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("slurmtwin.root", ".."), "examples").toAbsolutePath();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          powered_up: n[2-3] | has no node n3 | name nodes of its slurm.conf
          cloud: {boot_failure: 1%} | has no key 'boot_failure' | did you mean boot_failures?
          cloud: {autoscaler: resiliant} | 'resiliant' is no choice | did you mean resilient?
          cloud: {size: Standard_F8s_2} | no size 'Standard_F8s_2' | Standard_F8s_v2
          cloud: {boot: gamma(1m)} | is no distribution | lognormal(MEDIAN, P95)
          cloud: {boot: uniform(1m, 2m)} | is cut short | in quotes
          cloud: {boot: "uniform(2m, 1m)"} | reversed | least first
          cloud: {boot_failures: 5} | not from 0 to 100% | 2% or 0.02
          cloud: {crash_rate: 0.1} | is not a rate | 5%/h
          cloud: {crash_rate: 2/m} | over the limit | lower it
          cloud: {crash_rate: 1/0} | over the limit | lower it
          cloud: {size: Standard_D8s_v5, spot: true} | no rate of evictions | eviction_rate
          cloud: {size: Standard_F8s_v2, spot: true, eviction_rate: 0} | no spot price | spot_price
          cloud: {size: Standard_F8s_v2, quotas: {families: {standardFSv2: 8}}} | no array has | standardFSv2Family
          cloud: {arrays: {mian: {price: 1}}} | has no nodes | did you mean main?
          cloud: {arrays: {a: {nodes: n3}}} | no node 'n3' | the nearest is n1
          cloud: {arrays: {a: {nodes: n1}, main: {price: 1}}} | n1 is in two arrays | keep it in one
          cloud: {racks: {count: 2}} | racks needs size | size: 18
          cloud: {topology: follow} | no racks | give an array racks
          cloud: {servers: {ctl: {count: 2}}} | needs size | Standard
          ha: {state: seperate} | is no choice | did you mean separate?
          ha: {healing: {grace: 1m}} | needs recreate | recreate: 4m
          ha: {zones: {ctl1: 1}} | no controller 'ctl1' | the nearest is ctl
          checkpoint: {every: 0} | cannot be 0 | a second or more
          checkpoint: {every: 1h, jobs: [b]} | no job 'b' | the nearest is a
          parameters: {A: 1} | need a template | template: slurm.txt
          events: [{at: 1, do: evcit n1}] | no known event | did you mean evict?
          events: [{at: 1, do: evict ctl}] | no node 'ctl' | the nearest is
          events: [{at: 1, do: crash slurmdb}] | no host 'slurmdb' | the nearest is slurmdbd
          events: [{at: 1, do: stock-out spott}] | no array or size | the nearest is spot
          events: [{at: 1, do: fail-zone 1}] | no zone '1' | remove it
          events: [{at: 1, do: set-key new logon}] | no host 'logon' | the nearest is login
          events: [{at: 1, do: slurmd -Z}] | needs either -Z with -N | slurmd -Z -N pod1
          events: [{at: 1, do: evict n1, for: 1m}] | nothing undoes | remove for
          events: [{do: crash n1}] | at and do, or rate and do | at: 5m
          """)
  void badInputIsRefusedWithItsLineAndAFix(String line, String cause, String fix)
      throws IOException {
    Path file = Play.write(folder, Play.cloudOf("n[1-2]"), line, "a,10,60,");
    assertThatThrownBy(() -> Scenario.read(file))
        .isInstanceOfSatisfying(
            InputException.class,
            e ->
                assertThat(e.diagnostics())
                    .anySatisfy(
                        fault ->
                            assertThat(fault.toString()).contains("scenario.yaml:3:", cause, fix)));
  }

  @Test
  void templateGivesTheClusterItsSizesAndItsServers() throws IOException {
    Play.write(folder, "", "", "a,10,600,-p hpc -N2");
    Path file =
        Files.writeString(
            folder.resolve("scenario.yaml"),
            "template: '"
                + EXAMPLES.resolve("cyclecloud/template.txt")
                + "'\n"
                + """
                parameters: {HpcNodes: 3}
                slurm: "24.11"
                jobs: jobs.csv
                cloud:
                  eviction_rate: 1%/h
                  arrays: {hpc: {boot: 7m}}
                """);
    Scenario scenario = Scenario.read(file);
    Play play = Play.of(folder, scenario);

    assertThat(scenario.cluster().version()).hasToString("24.11");
    assertThat(scenario.cluster().partition("hpc").orElseThrow().nodes().size()).isEqualTo(3);
    assertThat(play.last("a").start()).isEqualTo(450);
    assertThat(play.money("cost_running")).isPositive();
    assertThat(play.money("cost_servers")).isPositive();
  }

  @Test
  void describedSpotArrayWithNoRateIsNamed() throws IOException {
    CloudCluster described =
        new ClusterReader().arrays(EXAMPLES.resolve("cyclecloud/arrays.yaml")).read();
    Play.write(folder, "", "", "a,10,600,-p cheap");
    Play play = Play.of(folder, new ScenarioReader().read(described, folder.resolve("jobs.csv")));
    assertThat(play.summary().notModelled())
        .contains("evictions of the spot array cheap: no rate is given");
    assertThat(play.column("cost/jobs.csv", "rate")).containsExactly("0.500000");
  }
}
