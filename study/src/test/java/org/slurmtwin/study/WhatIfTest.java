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
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.ScenarioReader;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.sweep.Sweep;

/** A what-if takes effect, or is refused with the cause. */
class WhatIfTest {
  private static final String SITE =
      """
      AccountingStorageType=accounting_storage/slurmdbd
      AccountingStorageEnforce=associations,limits,qos
      NodeName=n1 CPUs=8 RealMemory=16000
      PartitionName=p Nodes=n1 Default=YES MaxTime=2-0 DenyAccounts=guest
      """;
  private static final String ACCOUNTS =
      """
      sacctmgr add qos high
      sacctmgr add account lab,bio,guest QOS=normal,high
      sacctmgr add user ann Account=lab
      sacctmgr add user bob Account=bio MaxJobs=9
      sacctmgr add user gus Account=guest MaxSubmitJobs=0
      """;

  /** Jobs 4 and 5 broke the rules as the files have them, and yet they ran. */
  private static final String HISTORY =
      """
      JobID|User|Account|QOS|Partition|State|Submit|Start|End|Timelimit|NNodes|NCPUS
      1|ann|lab|normal|p|COMPLETED|1772323260|1772323260|1772326860|1-00:00:00|1|1
      2|ann|lab|high|p|COMPLETED|1772323270|1772323270|1772326870|02:00:00|1|1
      3|bob|bio|normal|p|COMPLETED|1772323280|1772323280|1772326880|02:00:00|1|1
      4|bob|bio|normal|p|COMPLETED|1772323290|1772323290|1772326890|9-00:00:00|1|1
      5|gus|guest|normal|p|COMPLETED|1772323300|1772323300|1772326900|02:00:00|1|1
      """;

  private static final String CLOUD =
      """
      ResumeProgram=/resume
      SuspendProgram=/suspend
      SuspendTime=600
      ResumeTimeout=1800
      NodeName=c[1-4] CPUs=8 RealMemory=16000 State=CLOUD
      PartitionName=p Nodes=ALL Default=YES
      """;
  private static final String PRICED = "until: 10h\ncloud: {arrays: {p: {price: 1, boot: 60s}}}\n";
  private static final String ONE_JOB = "name,submit,runtime,options\nj,3600,1h,-n1\n";

  @TempDir Path folder;

  private Baseline baseline(String conf, String jobs, String keys) throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=ctl\nDefMemPerCPU=100\n" + conf);
    Files.writeString(folder.resolve("jobs.txt"), jobs);
    Files.writeString(folder.resolve("accounts.sh"), ACCOUNTS);
    return Baseline.read(
        Files.writeString(folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.txt\n" + keys));
  }

  private Baseline site() throws IOException {
    return baseline(SITE, HISTORY, "accounts: accounts.sh\n");
  }

  private static Map<String, String> settings(String text) {
    return Splitter.on(' ')
        .omitEmptyStrings()
        .withKeyValueSeparator(Splitter.on('=').limit(2))
        .split(text);
  }

  private static double figure(Scenario scenario, String name) {
    return Outcome.of(scenario).figure(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''                                                      | 5 | 0",
        "bf_window=100                                           | 5 | 0",
        "partition.p.MaxTime=3-0                                 | 5 | 0",
        "account.lab.GrpTRES=cpu=8                               | 5 | 0",
        "partition.p.MaxTime=600                                 | 3 | 0",
        "partition.p.MaxTime=600 EnforcePartLimits=ALL           | 3 | 2",
        "partition.p.AllowAccounts=lab                           | 2 | 0",
        "partition.p.DenyAccounts=lab,guest                      | 2 | 0",
        "partition.p.AllowQos=high                               | 1 | 0",
        "account.lab.MaxSubmitJobs=1                             | 5 | 0",
        "account.bio.GrpSubmitJobs=1                             | 5 | 0",
        "account.bio.GrpSubmitJobs=0                             | 3 | 2",
        "account.lab.QOS=normal                                  | 4 | 1",
        "qos.high.MaxWall=60                                     | 4 | 0",
        "qos.high.MaxWall=60 qos.high.Flags=DenyOnLimit          | 4 | 1"
      })
  void aChangedRuleBindsRecordedJobsAndAnUnchangedOneDoesNot(
      String whatIf, int completed, int refused) throws IOException {
    Baseline site = site();
    for (Scenario variant :
        List.of(site.with(settings(whatIf)), site.overriding(settings(whatIf)).scenario())) {
      assertThat(Outcome.of(variant).figures())
          .containsEntry("completed", (double) completed)
          .containsEntry("rejected", (double) refused)
          .containsEntry("never_started", 5.0 - completed - refused);
    }
  }

  @Test
  void itBindsThemHoweverTheVariantIsGiven() throws IOException {
    Baseline site = site();
    Path conf = folder.resolve("slurm.conf");
    Path capped =
        Files.writeString(
            folder.resolve("capped.conf"), Files.readString(conf).replace("2-0", "600"));
    Scenario ownFiles = new ScenarioReader().read(capped, folder.resolve("jobs.txt"));
    Scenario byEvent =
        site.scenario().withEvent(Duration.ZERO, "scontrol update PartitionName=p MaxTime=600");

    assertThat(figure(ownFiles, "completed")).as("as the real cluster").isEqualTo(5);
    assertThat(Outcome.of(ownFiles).assumptions()).anyMatch(note -> note.contains("(2 here)"));
    assertThat(figure(site.withConf(capped), "completed")).isEqualTo(3);
    assertThat(figure(site.scenario().withCluster(ownFiles.cluster()), "completed")).isEqualTo(3);
    assertThat(figure(byEvent, "never_started")).isPositive();
    Comparison both =
        Comparison.run(
            "today", Map.of("capped", ownFiles, "today", site.scenario()), 1, Runner.on(1));
    assertThat(both.difference("capped", "completed").mean()).isEqualTo(-2);
    assertThat(both.toString()).contains("In capped, 2 jobs never start", "untested");
  }

  @Test
  void aLimitOnAnAccountReachesItsUsersAndShowsInItsColumns() throws IOException {
    Outcome limited = Outcome.of(site().with(settings("account.lab.MaxJobs=1")));

    assertThat(limited.figure("account.lab.max_wait_s")).isBetween(3500.0, 3700.0);
    assertThat(limited.figure("qos.high.mean_wait_s")).isBetween(3500.0, 3700.0);
    assertThat(limited.figure("account.bio.max_wait_s")).isLessThan(60);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "account.lap.MaxJobs=1                                   | there is no account lap",
        "account.lab.MaxJbs=1                                    | has no option MaxJbs",
        "account.lab.Description=x                               | bears on a run",
        "account.lab.QOS=low                                     | there is no QOS low",
        "account.bio.MaxJobs=1                                   | every user of this account",
        "account.lab.MaxWall=5 qos.high.MaxWall=9 qos.normal.MaxWall=9 | every QOS",
        "qos.high.MaxWall=5 qos.normal.MaxWall=9 partition.p.QOS=normal | every partition's QOS",
        "account.lab.MaxJobs=1 AccountingStorageEnforce=qos      | lacks limits",
        "account.lab.Fairshare=9                                 | PriorityWeightFairshare",
        "qos.high.Priority=9                                     | PriorityWeightQOS",
        "qos.high.Preempt=normal                                 | preempt/qos",
        "partition.p.AllowQos=high AccountingStorageType=        | accounting database",
        "partition.p.DefaultTime=9-0                             | above MaxTime",
        "partition.p.AllowGroups=staff                           | not modelled",
        "partition.p.DefaultTime=10                              | its own time limit",
        "partition.p.PreemptMode=CANCEL                          | nothing is preempted",
        "JobSubmitPlugins=lua                                    | not modelled",
        "SuspendTime=60                                          | power saving is off",
        "ResumeRate=5                                            | power saving is off",
        "PreemptExemptTime=10                                    | nothing is preempted",
        "PriorityWeightFairshare=9 AccountingStorageType=        | accounting database",
        "PriorityWeightQOS=9 AccountingStorageType=              | accounting database",
        "bf_window=60 SchedulerType=sched/builtin                | does not backfill",
        "PriorityWeightAge=5 PriorityType=priority/basic         | priority/basic ignores",
        "DefMemPerCPU=5 partition.p.DefMemPerNode=9              | partition.p.DefMemPerNode",
        "PreemptType=preempt/partition_prio                      | needs a PreemptMode",
        "nodes=0                                                 | no nodes"
      })
  void whatCannotTakeEffectIsRefused(String whatIf, String cause) throws IOException {
    Baseline site = site();

    assertThatThrownBy(() -> site.with(settings(whatIf)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aWeightOfQosIsRefusedWithoutAccounts() {
    Baseline site = Examples.BURST;
    var whatIf = settings("PriorityWeightQOS=9 AccountingStorageType=accounting_storage/slurmdbd");

    assertThatThrownBy(() -> site.with(whatIf)).hasMessageContaining("without accounts");
  }

  @Test
  void settingsThatAreValidOnlyTogetherCanBeGivenTogether() throws IOException {
    Baseline site = site();

    assertThat(site.diff(settings("PreemptType=preempt/partition_prio PreemptMode=REQUEUE")))
        .contains("+PreemptType=preempt/partition_prio", "+PreemptMode=REQUEUE");
    assertThat(site.with(settings("DefMemPerNode=500")).cluster().settings().has("DefMemPerCPU"))
        .isFalse();
    site.check(
        Examples.axes(
            "PreemptType=preempt/qos,preempt/partition_prio", "PreemptMode=CANCEL,REQUEUE"));
    site.check(
        Examples.axes("PriorityType=priority/basic,priority/multifactor", "PriorityWeightAge=1,9"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"Default=YES", "State=CLOUD"})
  void aGlobalSuspendTimeReachesNodesThatHaveTheirOwn(String line) throws IOException {
    Baseline cloud = baseline(CLOUD.replace(line, line + " SuspendTime=300"), ONE_JOB, PRICED);
    Scenario today = cloud.scenario();
    Map<String, String> hour = settings("SuspendTime=3900");

    for (Scenario variant :
        List.of(
            cloud.with(hour),
            cloud.overriding(hour).scenario(),
            today.withCluster(today.cluster().with("SuspendTime", "3900")),
            new ScenarioReader().set("SuspendTime", "3900").read(folder.resolve("s.yaml")))) {
      assertThat(figure(variant, "cost") - figure(today, "cost")).isCloseTo(1, within(0.02));
    }
  }

  @Test
  void aPartitionsValueThatAnotherPartitionOutranksIsRefused() throws IOException {
    Baseline cloud = baseline(CLOUD + "PartitionName=all Nodes=ALL SuspendTime=900\n", ONE_JOB, "");

    assertThatThrownBy(() -> cloud.with(settings("partition.p.SuspendTime=60")))
        .hasMessageContaining("the largest from its partitions");
  }

  @Test
  void theCloudsBootTimeReachesAnArrayThatHasItsOwn() throws IOException {
    Scenario slow = baseline(CLOUD, ONE_JOB, PRICED).with(settings("boot=10m"));

    assertThat(figure(slow, "max_wait_s")).isBetween(600.0, 660.0);
  }

  /** The job costs 1.2 on a node that must boot, and nothing more on one that is on anyway. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SuspendExcNodes=c[3-4]   | ''                               | 20",
        "SuspendExcNodes=c[3-4]   | fixed.p=2                        | 20",
        "SuspendExcNodes=c[3-4]   | fixed.p=3                        | 30",
        "SuspendExcNodes=c[3-4]   | fixed.p=1                        | 10",
        "SuspendExcNodes=c[3-4]   | fixed.p=0                        | 1.2",
        "SuspendExcNodes=c[3-4]   | reserved_discount=50%            | 10",
        "SuspendExcNodes=c[1-4]:2 | ''                               | 20",
        "SuspendExcNodes=c[1-4]:2 | fixed.p=1                        | 10",
        "SuspendExcParts=p        | ''                               | 40",
        "SuspendExcParts=p        | fixed.p=1 reserved_discount=40%  | 6",
        "''                       | fixed.p=2                        | 20"
      })
  void nodesThatAreAlwaysOnAreCountedAndBilledFromTimeZero(String line, String whatIf, double cost)
      throws IOException {
    Baseline cloud = baseline(CLOUD + line + "\n", ONE_JOB, PRICED);

    assertThat(figure(cloud.with(settings(whatIf)), "cost")).isCloseTo(cost, within(0.05));
  }

  @Test
  void fixedNodesWithoutAPriceAreNotFree() throws IOException {
    Scenario fixed = baseline(CLOUD, ONE_JOB, "until: 10h\n").with(settings("fixed=2"));

    assertThat(figure(fixed, "powered_node_hours")).isEqualTo(20);
  }

  @Test
  void moreGpusInANodeGetDeviceFiles() throws IOException {
    Files.writeString(folder.resolve("gres.conf"), "Name=gpu File=/dev/nvidia[0-1]\n");
    Baseline gpus =
        baseline(
            "GresTypes=gpu\nNodeName=a1,b1 CPUs=8 RealMemory=9000 Gres=gpu:2\nPartitionName=p Nodes=ALL Default=YES\n",
            ONE_JOB.replace("-n1", "--gres=gpu:4"),
            "");

    assertThat(gpus.diff(settings("node.a.Gres=gpu:4")))
        .contains(
            "+NodeName=b1 Name=gpu File=/dev/nvidia[0-1]",
            "+NodeName=a1 Name=gpu File=/dev/nvidia[0-3]");
    assertThat(figure(gpus.with(settings("node.a.Gres=gpu:4")), "gpu_hours")).isEqualTo(4);
  }

  @Test
  void aSweepNamesNoWinnerThatItsSeedsCannotSupport() {
    Runner runner = Runner.on(2);
    Sweep clear = Sweep.of(Examples.BURST, Examples.axes("SuspendTime=60,7200"));
    Sweep close = Sweep.of(Examples.BURST, Examples.axes("bf_interval=30,31"));

    assertThat(String.join("\n", clear.run(runner).answer()))
        .contains("untested")
        .doesNotContain("has the least", "within the noise", "cost");
    assertThat(clear.seeds(3).run(runner).answer().get(0)).contains("SuspendTime=60 has the least");
    assertThat(String.join("\n", close.seeds(3).run(runner).answer()))
        .contains("within the noise")
        .doesNotContain("has the least");
  }

  @Test
  void theLibraryRefusesWhatTheCommandRefuses() {
    Scenario scenario = Examples.tiny().scenario();
    Cluster cluster = scenario.cluster();
    Comparison comparison =
        Comparison.run(ImmutableMap.of("a", scenario, "b", scenario), 2, Runner.on(1));

    refuses(() -> cluster.with("SuspendTim", "60"), "SuspendTime");
    refuses(() -> cluster.with("SuspendTime", "5m"), "no unit");
    refuses(() -> cluster.with("MaxArraySize", "many"), "many");
    refuses(() -> cluster.with("SchedulerParameters", "bf_windw=1"), "bf_windw");
    refuses(() -> cluster.with("TopologyPlugin", "topology/tree"), "ConfEditor");
    refuses(() -> scenario.withCluster(cluster.with("PreemptMode", "REQUEUE")), "PreemptType");
    refuses(() -> scenario.withUntil(Duration.ofSeconds(-1)), "before time 0");
    refuses(() -> comparison.difference("b", "mean_wait"), "mean_wait_s");
    refuses(() -> comparison.difference("b", "cost"), "no prices");
    refuses(
        () -> comparison.difference("b", "partition.mian.completed"), "partition.main.completed");
    refuses(
        () -> Comparison.run(Map.of("a", scenario, "b", scenario), 2, Runner.on(1)), "baseline");
    assertThat(cluster.with("suspendtime", "-1").settings().values())
        .containsEntry("SuspendTime", "INFINITE");
  }

  private static void refuses(Runnable call, String cause) {
    assertThatThrownBy(call::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"''", "MaxNodeCount=10", "NodeName=f1 State=FUTURE"})
  void aClusterThatCanGetNoNodeIsRefused(String conf) {
    assertThatThrownBy(() -> Outcome.of(baseline(conf + "\n", ONE_JOB, "").scenario()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no-nodes");
  }
}
