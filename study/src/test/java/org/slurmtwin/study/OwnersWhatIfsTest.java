package org.slurmtwin.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.compare.Comparison;

/** New nodes, maintenance, accurate limits, rules and submit limits, on sums worked by hand. */
class OwnersWhatIfsTest {
  private static final String CONF =
      """
      ClusterName=c
      SlurmctldHost=ctl
      SelectTypeParameters=CR_Core
      GresTypes=gpu
      AccountingStorageType=accounting_storage/slurmdbd
      AccountingStorageEnforce=associations,limits
      NodeName=n[1-2] Sockets=2 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=16000 Gres=gpu:old:1
      PartitionName=p Nodes=n[1-2] Default=YES MaxTime=2-0
      """;

  @TempDir Path folder;

  private Baseline site(String jobs, String keys) throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), CONF);
    Files.writeString(
        folder.resolve("gres.conf"), "NodeName=n[1-2] Name=gpu Type=old File=/dev/nvidia0\n");
    Files.writeString(folder.resolve("jobs.csv"), "name,submit,runtime,user,options\n" + jobs);
    Files.writeString(
        folder.resolve("accounts.sh"),
        "sacctmgr add account lab\nsacctmgr add user ann,bob Account=lab\n");
    return Baseline.read(
        Files.writeString(
            folder.resolve("s.yaml"),
            "conf: slurm.conf\njobs: jobs.csv\naccounts: accounts.sh\n" + keys));
  }

  private static Scenario with(Baseline site, String settings) {
    return site.with(
        Splitter.on(' ').withKeyValueSeparator(Splitter.on('=').limit(2)).split(settings));
  }

  private static double figure(Scenario scenario, String name) {
    return Outcome.of(scenario).figure(name);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 33})
  void aNewKindOfNodeRunsAJobThatNoOldOneCould(int cpus) throws IOException {
    Baseline site = site("j,10,60,ann,-N3 -c%d --gres=gpu:new:4\n".formatted(cpus), "");
    String kind = "node.big.like=n node.big.Gres=gpu:new:4 node.big.CPUs=" + cpus;

    Scenario bought = with(site, "nodes.big=3 " + kind);

    assertThat(bought.cluster().cpus()).isEqualTo(16 + 3L * cpus);
    assertThat(bought.cluster().gpus()).isEqualTo(2 + 12);
    assertThat(figure(bought, "completed")).isOne();
    assertThat(with(site, "nodes.big=0 " + kind).cluster()).isEqualTo(site.scenario().cluster());
  }

  @Test
  void aMaintenanceLosesItsWindowAndTheDrainBeforeIt() throws IOException {
    // From 1 h on, a is too long to fit before the window. It runs after it, and then b does.
    Baseline site = site("a,3600,1h,ann,-n16 -t 3:00:00\nb,3h,1h,ann,-n16 -t 3:00:00\n", "");

    Scenario closed = with(site, "maintenance=2h+4h");

    assertThat(figure(closed, "maintenance_node_hours")).isCloseTo(2 * (1 + 4), within(0.01));
    assertThat(figure(closed, "maintenance_recovery_s")).isCloseTo(3600, within(120.0));
    assertThat(figure(with(site, "maintenance.n2=2026-01-05T02:00+4h"), "maintenance_node_hours"))
        .isCloseTo(1 + 4, within(0.01));
    assertThat(figure(with(site, "maintenance=none"), "maintenance_node_hours")).isZero();
    assertThat(closed.assumptions()).noneMatch(note -> note.contains("after the last job"));
    assertThat(with(site, "maintenance=99d+4h").assumptions())
        .anyMatch(note -> note.contains("after the last job"));
  }

  @Test
  void accurateLimitsLetAJobBackfillAndKillNone() throws IOException {
    Baseline site =
        site(
            "long,10,2h,ann,-n8 -t 2:01:00\nwide,60,1h,ann,-n16 -t 1:01:00\nshort,120,10m,bob,-n8\n",
            "");

    assertThat(figure(site.scenario(), "max_wait_s")).isGreaterThan(10_000);
    assertThat(figure(with(site, "time_limits.user.ann=1"), "max_wait_s")).isGreaterThan(10_000);
    for (String name : List.of("time_limits", "time_limits.user.bob", "time_limits.account.lab")) {
      assertThat(figure(with(site, name + "=1"), "max_wait_s")).isLessThan(7300);
      assertThat(figure(with(site, name + "=1"), "completed")).isEqualTo(3);
    }
  }

  @Test
  void aComparisonShowsWhatMaintenanceCostsAndTellsOtherRequestsFromOtherJobs() throws IOException {
    Baseline site = site("a,3600,1h,ann,-n16 -t 3:00:00\n", "");
    var variants =
        ImmutableMap.of(
            "today",
            site.scenario(),
            "closed",
            with(site, "maintenance=2h+4h"),
            "honest",
            with(site, "time_limits=1"));

    assertThat(Comparison.run(variants, 1, Runner.on(1)).toString())
        .contains(
            "Node-hours lost to maintenance",
            "Time to recover",
            "honest changes what the jobs ask for")
        .doesNotContain("other jobs");
  }

  @Test
  void rulesAreAKeyOfTheScenarioAndAWhatIf() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("rules.yaml"), "- rename: {partition: {gone: p}}\n");
    String job = "j,10,60,ann,-p gone\n";

    assertThat(figure(site(job, "").scenario(), "completed")).isZero();
    assertThat(figure(site(job, "rules: rules.yaml\n").scenario(), "completed")).isOne();
    assertThat(figure(site(job, "").with(Map.of("rules", rules.toString())), "completed")).isOne();
  }

  @Test
  void aJobThatASubmitLimitRefusesComesBackAndWaitsMeanwhile() throws IOException {
    Baseline site =
        site(
            "a,10,1h,ann,-n1\nb,20,1h,ann,-n1\nc,30,60,ann,-n1 -d afterok:{b}\nmany,40,60,bob,-a 1-2\n",
            "");

    Scenario limited = with(site, "account.lab.MaxSubmitJobs=1");

    assertThat(figure(limited, "completed")).isEqualTo(3);
    assertThat(figure(limited, "rejected")).as("an array that can never be accepted").isOne();
    assertThat(figure(limited, "p50_wait_s")).isBetween(3590.0, 3910.0);
    assertThat(figure(limited.withUntil(Duration.ofMinutes(30)), "rejected")).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "maintenance=3d, give its start and length",
    "maintenance=3d+8, under a minute",
    "maintenance=2020-01-01+8h, before time 0",
    "time_limits=0.5, would kill",
    "time_limits.user.eve=1, no job has the user eve",
    "node.p.like=n, choose another",
    "node.big.like=m, are named m",
  })
  void aBadOneIsRefusedWithItsCause(String setting, String cause) throws IOException {
    Baseline site = site("j,10,60,ann,-n1\n", "");
    assertThatThrownBy(() -> with(site, setting))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }
}
