package org.slurmtwin.simulator.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

class OpeningUsageTest {
  private static final String NO_DECAY =
      "PriorityDecayHalfLife=0\nPartitionName=p Nodes=ALL Default=YES";

  @TempDir Path folder;

  private static Job ran(String user, long start, long end, String options) {
    return new Job(
        user,
        start,
        end - start,
        user,
        Sbatch.parse(options),
        0,
        new Job.History(start, start, end, "COMPLETED", "n1"));
  }

  private Scenario replay(String conf, long ann, long bob, Job... jobs) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("slurm.conf"),
            "ClusterName=c\nSlurmctldHost=c\nNodeName=n[1-9] CPUs=8 RealMemory=8192\n"
                + conf
                + "\n");
    Path sshare =
        Files.writeString(
            folder.resolve("sshare"),
            "Account|User|RawShares|RawUsage\nroot|||%d\n lab||1|%1$d\n  lab|ann|1|%d\n  lab|bob|1|%d\n"
                .formatted(ann + bob, ann, bob));
    return Scenario.of(
            SlurmConf.reader().lenient().read(file).cluster(), Workload.of(List.of(jobs)))
        .withAccounts(AccountsReader.read(List.of(sshare)));
  }

  private static double usage(Scenario scenario, String user) {
    Accounts accounts = scenario.accounts().orElseThrow();
    return (user.isEmpty() ? accounts.account("lab") : accounts.find(user, "lab", ""))
        .orElseThrow()
        .rawUsage();
  }

  @Test
  void whatTheHistoryUsedAfterTimeZeroIsSubtractedOnce() throws IOException {
    Scenario scenario =
        replay(
            NO_DECAY, 5000, 800, ran("ann", -500, 1000, "-n2"), ran("bob", 0, 100, "--exclusive"));

    assertThat(usage(scenario, "ann")).isEqualTo(3000);
    assertThat(usage(scenario, "bob")).isZero();
    assertThat(usage(scenario, "")).isEqualTo(3000);
    assertThat(scenario.assumptions()).singleElement().asString().contains("subtracted");
    assertThat(usage(scenario.withAccounts(scenario.accounts().orElseThrow()), "ann"))
        .isEqualTo(3000);
  }

  @Test
  void jobsAreBilledByTheirPartitionsWeights() throws IOException {
    Scenario scenario =
        replay(
            NO_DECAY + " TRESBillingWeights=CPU=2,Mem=1G",
            1500,
            0,
            ran("ann", 0, 100, "-n3 --mem=4G"));

    assertThat(usage(scenario, "ann")).isEqualTo(500);
  }

  @Test
  void theDecaySinceTimeZeroIsUndone() throws IOException {
    // One CPU for one half-life of a day leaves 86400 * 0.5 / ln 2 = 62324.
    Scenario scenario =
        replay(
            "PriorityDecayHalfLife=1-0\nPartitionName=p Nodes=ALL Default=YES",
            62_324 + 50_000,
            20_000,
            ran("ann", 0, 86_400, "-n1"));

    assertThat(usage(scenario, "ann")).isCloseTo(100_000, withinPercentage(0.01));
    assertThat(usage(scenario, "bob")).isCloseTo(40_000, withinPercentage(0.01));
  }

  @Test
  void usageThatLacksAUsersJobsWasTakenBeforeThem() throws IOException {
    Scenario scenario =
        replay(NO_DECAY, 5000, 0, ran("ann", 0, 1000, "-n2"), ran("bob", 0, 1000, "-n2"));

    assertThat(usage(scenario, "ann")).isEqualTo(5000);
    assertThat(scenario.assumptions()).singleElement().asString().contains("that of time 0", "bob");
  }

  @Test
  void aSnapshotsUsageStays() throws IOException {
    Job running =
        ran("ann", -500, 9000, "-n2")
            .withHistory(new Job.History(-500, -500, Job.History.NEVER, "RUNNING", "n1"));

    Scenario scenario = replay(NO_DECAY, 5000, 0, running);

    assertThat(usage(scenario, "ann")).isEqualTo(5000);
    assertThat(scenario.assumptions()).isEmpty();
  }
}
