package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.slurmtwin.cli.PartitionsCommandTest.EXAMPLES;
import static org.slurmtwin.cli.PartitionsCommandTest.TEMPLATE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.model.internal.Behavior;

class RealGenerateTest {
  private static final String NODES = "scontrol --future -o show nodes";
  private static final String CONFIG = "scontrol show config | tr -s ' '";

  @TempDir Path dir;

  private RealSlurm.Run start(RealSlurm slurm, List<Object> options, String... commands)
      throws Exception {
    List<Object> args =
        new ArrayList<>(List.of("generate", "-o", dir, "--slurm-version", slurm.version()));
    args.addAll(options);
    Cli generated = Cli.run(args.toArray());
    assertThat(generated.status()).as(generated.err()).isZero();
    RealSlurm.Run run = slurm.start(dir, commands);
    assertThat(run.started()).as(run.log()).isTrue();
    assertThat(run.log()).doesNotContain("more than once", "defunct", "Ignoring");
    return run;
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void stockTemplate(RealSlurm slurm) throws Exception {
    Path stock = Cli.shared("public/cyclecloud/templates/slurm-4.0.9.txt");

    var run = start(slurm, List.of("--template", stock), "sinfo -h -o '%P %D %t'");

    assertThat(run.output(0)).contains("hpc 16 idle~", "htc 100 idle~", "gpu* 8 idle~");
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void gpusAndDynamicNodes(RealSlurm slurm) throws Exception {
    var run =
        start(
            slurm,
            List.of("--template", TEMPLATE),
            "scontrol -o show node demo-gpu-4",
            "sed -n 's/^# scontrol create/scontrol create/p' /etc/slurm/azure.conf | bash",
            "sinfo -h -p burst -o %D",
            "sbatch -p gpu -n 24 --gres=gpu:4 -o /dev/null --wrap true");

    assertThat(run.output(0))
        .contains("Gres=gpu:4", "RealMemory=422051", "IDLE+CLOUD+POWERED_DOWN");
    assertThat(run.output(2)).as(run.output(1)).isEqualTo("12\n");
    assertThat(run.output(3)).startsWith("Submitted");
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void manualScaling(RealSlurm slurm) throws Exception {
    var run = start(slurm, List.of("--status", EXAMPLES.resolve("status.json"), "--manual"), NODES);

    assertThat(run.output(0).lines()).hasSize(40).allMatch(node -> node.contains("State=FUTURE"));
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void twoControllersWithAccounting(RealSlurm slurm) throws Exception {
    var run =
        start(
            slurm,
            List.of("--template", TEMPLATE, "--parameters", EXAMPLES.resolve("parameters.json")),
            CONFIG,
            "sacctmgr -nP show cluster format=cluster",
            "scontrol token");

    assertThat(run.output(0))
        .contains(
            "SlurmctldHost[1] = demo-scheduler-ha-1",
            "AccountingStorageBackupHost = demo-scheduler-ha-1");
    assertThat(run.output(1)).isEqualTo("demo\n");
    assertThat(run.output(2)).startsWith("SLURM_JWT=");
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void authSlurmWithPods(RealSlurm slurm) throws Exception {
    assumeTrue(slurm.version().has(Behavior.HAS_AUTH_SLURM));
    var run =
        start(
            slurm,
            List.of(
                "--arrays",
                EXAMPLES.resolve("arrays.yaml"),
                "--option=slurm.use_client_ids=true",
                "--option=slurm.configless=true",
                "--option=slurm.additional.config=ProctrackType=proctrack/pgid\nTaskPlugin=task/affinity"),
            CONFIG,
            // The lab has no cgroups to give.
            "echo CgroupPlugin=disabled >/etc/slurm/cgroup.conf; scontrol reconfigure; mkdir /var/log/slurmd",
            "/etc/slurm/kubernetes/pods-slurmd.sh >/tmp/pod.log 2>&1 &",
            "for i in {1..100}; do scontrol -o show node ctl1 | grep =pods && exit; sleep .2; done; cat /tmp/pod.log");

    assertThat(run.output(3))
        .contains("CPUTot=32", "RealMemory=62259", "Partitions=pods", "DYNAMIC_NORM");

    assertThat(run.output(0))
        .contains(
            "AuthType = auth/slurm",
            "CredType = cred/slurm",
            "use_client_ids",
            "enable_configless",
            "SuspendExcParts = pods");
  }
}
