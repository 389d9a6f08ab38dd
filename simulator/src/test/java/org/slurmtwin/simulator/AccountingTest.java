package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.Workload;

class AccountingTest {
  private static final String DATABASE =
      "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=safe,qos\n";
  private static final String USERS =
      """
      sacctmgr add account science
      sacctmgr add account physics,biology parent=science
      sacctmgr add user u1,u2 account=physics
      sacctmgr add user u3 account=biology
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      modify account science set GrpJobs=1              | u3 | AssocGrpJobsLimit
      modify account science set GrpTRES=cpu=12         | u3 | AssocGrpCpuLimit
      modify account physics set GrpTRES=mem=10000      | u2 | AssocGrpMemLimit
      modify account physics set GrpTRESRunMins=cpu=81  | u2 | AssocGrpCPURunMinutesLimit
      modify account physics set MaxJobs=1              | u1 | AssocMaxJobsLimit
      modify qos normal set MaxJobsPerAccount=1         | u2 | MaxJobsPerAccount
      modify qos normal set MaxTRESPerUser=node=1       | u1 | QOSMaxNodePerUserLimit
      modify qos normal set GrpTRES=billing=8           | u3 | QOSGrpBilling
      """)
  void aLimitHoldsTheSecondJobUntilTheFirstEnds(String change, String user, String reason)
      throws IOException {
    Story story =
        story("", "sacctmgr " + change)
            .submit("a", "u1", 10, 100, "-n8 -t 10")
            .submit("b", user, 20, 10, "-n8 -t 10");
    story.run();
    assertThat(story.reasons("b")).containsExactly(reason);
    assertThat(story.start("b")).isEqualTo(112);
  }

  @Test
  void aLimitOfOneAccountLeavesAnotherAlone() throws IOException {
    Story story =
        story("", "sacctmgr modify account physics set GrpJobs=1")
            .submit("a", "u1", 10, 100, "-n8")
            .submit("b", "u3", 20, 10, "-n8");
    story.run();
    assertThat(story.start("b")).isEqualTo(21);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      modify qos normal set MaxWall=5                   | u1 | -t 10      | PENDING QOSMaxWallDurationPerJobLimit
      modify qos normal set MaxWall=5 Flags=DenyOnLimit | u1 | -t 10      | violates accounting/QOS policy
      modify qos normal set MaxWall=1                   | u1 | -n1        | 11-90 TIMEOUT
      modify account physics set GrpTRESMins=cpu=5      | u1 | -t 10      | PENDING AssocGrpCPUMinutesLimit
      modify user u1 set MaxSubmitJobs=0                | u1 | -n1        | violates accounting/QOS policy
      add qos gold                                      | u1 | --qos=gold | Invalid qos specification
      add qos gold                                      | u9 | -n1        | Invalid account
      """)
  void aJobOnItsOwnMayBeHeldCutOrRefused(String change, String user, String options, String outcome)
      throws IOException {
    Story story = story("", "sacctmgr " + change).submit("a", user, 10, 500, options);
    story.run();
    assertThat(story.runs("a")).singleElement().asString().contains(outcome);
  }

  @Test
  void thePartitionsQosOutranksTheJobs() throws IOException {
    String change =
        "sacctmgr add qos wide MaxJobsPerUser=2\nsacctmgr modify qos normal set MaxJobsPerUser=1";
    Story story = story("PartitionName=wide Nodes=ALL QOS=wide\n", change);
    Stream.of("a", "b", "c").forEach(name -> story.submit(name, 10, 100, "-n1 -p wide"));
    story.run();
    assertThat(Stream.of("a", "b", "c").map(story::start)).containsExactly(11L, 11L, 112L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "PriorityFlags=NO_FAIR_TREE\n"})
  void theAccountThatHasUsedLessGoesFirst(String flags) throws IOException {
    Story story =
        story("PriorityType=priority/multifactor\nPriorityWeightFairshare=10000\n" + flags, "")
            .submit("hog", "u1", 10, 600, "-n32")
            .submit("colleague", "u2", 20, 50, "-n32")
            .submit("other", "u3", 30, 50, "-n32");
    story.run();
    assertThat(story.start("other")).isEqualTo(612);
    assertThat(story.start("colleague")).isGreaterThanOrEqualTo(612 + 50);
  }

  @Test
  void tresWeightsFavourTheLargerJob() throws IOException {
    Story story =
        story("PriorityType=priority/multifactor\nPriorityWeightTRES=CPU=1000\n", "")
            .submit("first", 10, 100, "-n32")
            .submit("small", 20, 50, "-n20")
            .submit("large", 30, 50, "-n30");
    story.run();
    assertThat(story.start("large")).isLessThan(story.start("small"));
  }

  @Test
  void eachOfManyHeldJobsFollowsTheLimitThatHoldsIt() throws IOException {
    String change =
        "sacctmgr modify qos normal set MaxJobsPerUser=1\nsacctmgr modify account science set GrpJobs=2";
    Story story =
        story("", change)
            .submit("short", "u1", 10, 200, "-n1 -t 10")
            .submit("long", "u2", 10, 1000, "-n1 -t 60")
            .submit("next", "u3", 11, 300, "-n1 -t 10");
    IntStream.range(0, 30).forEach(at -> story.submit("j" + at, "u1", 20, 10, "-n1 -t 10"));
    story.run();
    assertThat(story.start("next")).isEqualTo(212);
    assertThat(story.start("j0")).isEqualTo(513);
    assertThat(IntStream.range(1, 30).mapToObj(at -> story.reasons("j" + at)))
        .containsOnly(
            List.of("QOSMaxJobsPerUserLimit", "AssocGrpJobsLimit", "QOSMaxJobsPerUserLimit"));
  }

  @Test
  void aJobBehindManyHeldOnesStartsAtOnce() throws IOException {
    Story story = story("Licenses=tool:1\n", "");
    IntStream.range(0, 50).forEach(at -> story.submit("j" + at, 10, 500, "-n1 -t 10 -L tool"));
    story.submit("free", 200, 10, "-n1 -t 10").run();
    assertThat(story.start("free")).isEqualTo(201);
    assertThat(story.reasons("j49")).containsExactly("Licenses");
  }

  @Test
  void whatAJobIsExpectedToUseDoesNotDependOnWhichNodesAreUp() throws IOException {
    String conf =
        """
        SuspendTime=600
        SuspendProgram=/bin/true
        ResumeProgram=/bin/true
        NodeName=small CPUs=2 RealMemory=4000 State=CLOUD Weight=1
        NodeName=large CPUs=16 RealMemory=32000 Weight=2
        PartitionName=both Nodes=small,large
        """;
    Story story =
        story(conf, "sacctmgr modify qos normal set MaxTRESPerJob=cpu=8 Flags=DenyOnLimit")
            .submit("first", 10, 50, "-n1 -t 20")
            .submit("whole", 20, 10, "-p both -N1 --exclusive -t 20");
    story.run();
    assertThat(story.runs("whole")).singleElement().asString().doesNotContain("violates");
  }

  @Test
  void anUntypedGpuCountsAgainstTheTypeReceivedButIsNotHeldByItsLimit() throws IOException {
    String conf =
        "GresTypes=gpu\nAccountingStorageTRES=gres/gpu,gres/gpu:a100\nNodeName=g CPUs=8 RealMemory=16000 Gres=gpu:a100:8\n";
    Story story =
        story(conf, "sacctmgr modify account physics set GrpTRES=gres/gpu:a100=2")
            .submit("untyped", 10, 100, "--gres=gpu:3")
            .submit("typed", 20, 10, "--gres=gpu:a100:1");
    story.run();
    assertThat(story.start("untyped")).isEqualTo(11);
    assertThat(story.reasons("typed")).containsExactly("AssocGrpGRES");
    assertThat(story.start("typed")).isEqualTo(112);
  }

  @Test
  void runningMinutesAreReleasedOnlyAtARecalculation() throws IOException {
    Story story =
        story("", "sacctmgr modify account physics set GrpTRESRunMins=cpu=100")
            .submit("a", 10, 5000, "-n1 -t 90")
            .submit("b", 20, 10, "-n1 -t 11");
    story.run();
    assertThat(story.start("b")).isBetween(300L, 360L);
  }

  /** Time 0 is the midnight that begins Saturday, 30 March 2024. */
  @ParameterizedTest
  @CsvSource({"DAILY, 1", "WEEKLY, 1", "MONTHLY, 2", "QUARTERLY, 2", "YEARLY, 277"})
  void aBudgetIsFreeAgainWhenUsageIsReset(String period, long days) throws IOException {
    Scenario scenario =
        scenario(
            "PriorityDecayHalfLife=0\nPriorityUsageResetPeriod=" + period,
            "sacctmgr modify account physics set GrpTRESMins=cpu=15");
    long reset = days * 86_400;
    Story story =
        new Story(scenario.withStart(Instant.parse("2024-03-30T00:00:00Z")))
            .submit("a", 10, 590, "-n1 -t 10")
            .submit("b", reset - 5000, 10, "-n1 -t 10");
    story.run();
    assertThat(story.start("b")).isBetween(reset, reset + 360);
  }

  @ParameterizedTest
  @CsvSource({"5000, true", "0, false"})
  void aJobBelowMinPrioThresholdHoldsNoNodesBack(int threshold, boolean overtaken)
      throws IOException {
    Story story =
        story("", "sacctmgr modify qos normal set MinPrioThreshold=" + threshold)
            .submit("a", 10, 200, "-N2 --exclusive -t 5")
            .submit("wide", 20, 10, "-N4 --exclusive -t 5")
            .submit("long", 30, 900, "-N1 -t 20");
    story.run();
    assertThat(story.start("long") < story.start("wide")).isEqualTo(overtaken);
  }

  /** The last two jobs wait behind a third, and fair share alone can put the later one first. */
  @ParameterizedTest
  @CsvSource({"limits, true", "associations, false"})
  void aJobBetweenTwoRecalculationsIsChargedOnlyIfLimitsAreEnforced(String enforce, boolean charged)
      throws IOException {
    Story story =
        story("PriorityWeightFairshare=1000\nAccountingStorageEnforce=" + enforce, "")
            .submit("short", "u1", 10, 100, "-N4 --exclusive -t 5")
            .submit("wall", "u3", 20, 400, "-N4 --exclusive -t 9")
            .submit("earlier", "u1", 150, 10, "-N4 --exclusive -t 5")
            .submit("later", "u2", 160, 10, "-N4 --exclusive -t 5");
    story.run();
    assertThat(story.start("later") < story.start("earlier")).isEqualTo(charged);
  }

  private Story story(String conf, String changes) throws IOException {
    return new Story(scenario(conf, changes));
  }

  private Scenario scenario(String conf, String changes) throws IOException {
    Accounts accounts =
        AccountsReader.read(
            List.of(Files.writeString(folder.resolve("accounts.sh"), USERS + changes + "\n")));
    String text =
        "ClusterName=c\nSlurmctldHost=ctl\nDefMemPerCPU=1000\n" + DATABASE + FOUR_NODES + conf;
    Cluster cluster = SlurmConf.reader().lenient().parse(Map.of("slurm.conf", text)).cluster();
    return Scenario.of(cluster, Workload.of(List.of())).withAccounts(accounts);
  }
}
