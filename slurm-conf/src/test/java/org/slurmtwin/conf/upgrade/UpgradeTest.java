package org.slurmtwin.conf.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;

class UpgradeTest {
  private static final String HEAD = "ClusterName=c\nSlurmctldHost=ctl\n";
  private static final Upgrade UPGRADE = Upgrade.to(SlurmVersion.V26_05);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FastSchedule=2;SlurmdParameters=shutdown_on_reboot | SlurmdParameters=shutdown_on_reboot,config_overrides
          FastSchedule=1 # old;KillWait=1                    | '# old;KillWait=1'
          AccountingStoreJobComment=NO;KillWait=1            | KillWait=1
          CryptoType=crypto/munge                            | CredType=cred/munge
          KeepAliveTime=30                                   | CommunicationParameters=keepalivetime=30
          DefaultStorageType=slurmdbd                        | AccountingStorageType=accounting_storage/slurmdbd
          TaskPluginParam=Sched,Cores                        | TaskPluginParam=Cores
          SchedulerParameters=preempt_strict_order,defer,preempt_reorder_count=2 | SchedulerParameters=defer;PreemptParameters=strict_order,reorder_count=2
          SchedulerParameters=kill_invalid_depend            | DependencyParameters=kill_invalid_depend
          NodeName=n1 Procs=2;PartitionName=p Shared=YES     | NodeName=n1 CPUs=2;PartitionName=p OverSubscribe=YES
          """)
  void carriesOver(String before, String after) {
    Upgrade.Plan plan = UPGRADE.plan(Map.of("slurm.conf", HEAD + before.replace(';', '\n') + "\n"));

    assertThat(plan.changes().files())
        .containsEntry("slurm.conf", HEAD + after.replace(';', '\n') + "\n");
    assertThat(plan.remaining()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'AllowQos=normal,gone', V24_11, 1",
    "DenyQos=gone, V25_05, 1",
    "QOS=gone, V24_11, 1",
    "AllowQos=gone, V25_11, 0",
    "AllowQos=ALL, V24_11, 0",
    "AllowQos=normal, V24_11, 0"
  })
  void pointsAtQosNamesThatMustNowExist(String key, SlurmVersion from, int notes) {
    String conf =
        HEAD + "AccountingStorageType=accounting_storage/slurmdbd\nPartitionName=p " + key + "\n";

    assertThat(UPGRADE.from(from).plan(Map.of("slurm.conf", conf)).findings())
        .filteredOn(one -> one.message().contains("QOS that the database lacks"))
        .hasSize(notes);
  }

  @Test
  void namesGpuCoresThatTheNewReleaseDrainsANodeFor() {
    var files =
        Map.of(
            "slurm.conf",
            HEAD + "GresTypes=gpu\nNodeName=n1 Sockets=4 CoresPerSocket=2 Gres=gpu:1\n",
            "gres.conf",
            "Name=gpu File=/dev/nvidia0 Cores=0-3\n");

    assertThat(UPGRADE.from(SlurmVersion.V24_11).plan(files).findings())
        .extracting(Diagnostic::rule)
        .containsExactly("bad-gres-affinity");
    assertThat(Upgrade.to(SlurmVersion.V25_05).from(SlurmVersion.V24_11).plan(files).findings())
        .isEmpty();
  }

  @Test
  void controllersKeepTheirOrder() {
    String old = "ClusterName=c\nBackupController=b\nControlAddr=10.0.0.1\nControlMachine=a\n";

    assertThat(UPGRADE.plan(Map.of("slurm.conf", old)).changes().files())
        .containsEntry("slurm.conf", "ClusterName=c\nSlurmctldHost=a(10.0.0.1)\nSlurmctldHost=b\n");
  }

  @Test
  void defaultsAreKeptOnlyIfTheOldReleaseIsKnown() {
    var files = Map.of("slurm.conf", HEAD);

    assertThat(UPGRADE.plan(files).changes().isEmpty()).isTrue();
    assertThat(UPGRADE.plan(files).findings())
        .extracting(Diagnostic::rule)
        .hasSize(4)
        .containsOnly("default-changes");
    assertThat(UPGRADE.from(SlurmVersion.V24_11).plan(files).findings()).isEmpty();
    assertThat(UPGRADE.from(SlurmVersion.V22_05).plan(files).changes().files())
        .containsEntry(
            "slurm.conf", HEAD + "PriorityType=priority/basic\nSelectType=select/linear\n");
  }

  @Test
  void nestedIncludeIsNamedFromTheMainFolder() {
    var files =
        Map.of(
            "slurm.conf",
            HEAD + "Include d/a.conf\n",
            "d/a.conf",
            "Include b.conf\n",
            "d/b.conf",
            "");

    assertThat(UPGRADE.plan(files).changes().files())
        .isEqualTo(Map.of("d/a.conf", "Include d/b.conf\n"));
  }

  @ParameterizedTest
  @MethodSource("org.slurmtwin.conf.Recordings#publicSets")
  void nothingOutdatedIsLeftAtRealSites(Path set) {
    assertThat(UPGRADE.plan(set).remaining())
        .extracting(Diagnostic::rule)
        .isSubsetOf("missing-file", "missing-key", "unknown-key", "bad-value");
  }

  @Test
  void memoryIsNotEnforcedTwice() {
    String kept = HEAD + "TaskPlugin=task/cgroup\n";
    var files =
        Map.of(
            "slurm.conf", kept + "MemLimitEnforce=yes\n", "cgroup.conf", "ConstrainRAMSpace=yes\n");

    assertThat(UPGRADE.plan(files).changes().files()).isEqualTo(Map.of("slurm.conf", kept));
  }
}
