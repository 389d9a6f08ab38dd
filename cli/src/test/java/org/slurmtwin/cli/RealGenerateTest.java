package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.slurmtwin.cli.PartitionsCommandTest.EXAMPLES;
import static org.slurmtwin.cli.PartitionsCommandTest.TEMPLATE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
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
    // The Toolkit gives GPUs a type in gres.conf alone, of which Slurm warns.
    assertThat(run.log().replace("Ignoring extra GRES", ""))
        .doesNotContain("more than once", "defunct", "Ignoring");
    return run;
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void stockTemplate(RealSlurm slurm) throws Exception {
    Path stock = Cli.publicData("cyclecloud/templates/slurm-4.0.9.txt");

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
  void parallelClusterConfigurations(RealSlurm slurm) throws Exception {
    Path aws = Cli.publicData("clouds/aws");
    String option = "--parallelcluster";

    assertThat(partitions(slurm, option, aws.resolve("user-written/slurm.full.yaml")))
        .contains("queue1* 20", "queue2 25");
    assertThat(
            partitions(
                slurm,
                option,
                aws.resolve("user-written/cluster-vanilla.yaml"),
                "-PINSTANCE=p5.48xlarge",
                "-PNUM_INSTANCES=4"))
        .contains("* 4");
    assertThat(
            partitions(
                slurm,
                option,
                aws.resolve("gpu/sample_input.yaml"),
                "--catalog",
                aws.resolve("gpu/sample_instance_types_data.json")))
        .contains("multiple_spot* 15", "efa 5");
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void blueprints(RealSlurm slurm) throws Exception {
    Path gcp = Cli.publicData("clouds/gcp");
    String option = "--blueprint";

    var run =
        start(
            slurm,
            List.of(option, gcp.resolve("hpc-enterprise-slurm.yaml")),
            "sinfo -h -o '%P %D'",
            "sbatch -p a208 --gres=gpu:8 -o /dev/null --wrap true",
            "sbatch -p a208 --gres=gpu:nvidia-tesla-a100:1 -o /dev/null --wrap true");
    assertThat(run.output(0)).contains("n2* 4", "a216 16");
    assertThat(run.output(1)).contains("Submitted");
    assertThat(run.output(2)).contains("Requested node configuration is not available");
    assertThat(partitions(slurm, option, gcp.resolve("hpc-slurm-ha.yaml"))).contains("debug* 4");
    assertThat(
            partitions(
                slurm,
                option,
                gcp.resolve("a4xhigh-slurm-blueprint.yaml"),
                "-Pdeployment_name=x",
                "-Pa4x_cluster_size=36"))
        .contains("* 36");
  }

  private String partitions(RealSlurm slurm, Object... options) throws Exception {
    MoreFiles.deleteDirectoryContents(dir, RecursiveDeleteOption.ALLOW_INSECURE);
    return start(slurm, List.of(options), "sinfo -h -o '%P %D'").output(0);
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
