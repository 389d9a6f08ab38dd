package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.Baseline;

/** The commands on ParallelCluster configurations, blueprints and pods. */
class CloudFilesTest {
  private static final String JOBS = " --jobs examples/clouds/jobs.csv";
  private static final Path INCIDENTS = Cli.ROOT.resolve("examples/clouds/incidents");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"gpu", "memory", "flexible", "custom", "exclusive"})
  void nodesAndPartitionsAreThoseOfParallelClustersOwnGenerator(String name) throws IOException {
    Path folder = Cli.publicData("clouds/aws/" + name);
    var expected = new StringBuilder();
    try (Stream<Path> files = Files.list(folder.resolve("expected_outputs/pcluster"))) {
      for (Path file : files.filter(it -> it.toString().endsWith("_partition.conf")).toList()) {
        expected.append(Files.readString(file));
      }
    }

    Cli ours =
        Cli.run(
            "partitions",
            "--parallelcluster",
            folder.resolve(name.equals("exclusive") ? "cluster_config.yaml" : "sample_input.yaml"),
            "--catalog",
            folder.resolve("sample_instance_types_data.json"));

    assertThat(declarations(ours.out()))
        .as(ours.err())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            declarations(expected.toString().replace("[1-1]", "1")));
  }

  private static List<String> declarations(String conf) {
    return conf.lines()
        .filter(line -> line.matches("(NodeName|NodeSet|PartitionName)=.*"))
        .map(String::strip)
        .toList();
  }

  @Test
  void aKeyThatSlurmWouldRefuseIsShownInTheUsersOwnFile() throws IOException {
    String text = Files.readString(Cli.ROOT.resolve("examples/clouds/aws/cluster.yaml"));
    Files.writeString(
        dir.resolve("c.yaml"),
        text + "          CustomSlurmSettings:\n            TmpDisk: 5\n            Soket: 2\n");

    Cli run = Cli.runIn(dir, "generate --parallelcluster @c.yaml -o @etc");

    assertThat(run.err()).contains("c.yaml:" + (text.lines().count() + 3) + ":", "Soket");
    assertThat(dir.resolve("etc")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--parallelcluster examples/clouds/aws/cluster.yaml",
        "--blueprint examples/clouds/gcp/blueprint.yaml"
      })
  void generatingAgainChangesNothing(String description) {
    assertThat(Cli.runIn(dir, "generate " + description + " -o @etc").out())
        .contains("+ partition compute: 24 nodes");
    assertThat(Cli.runIn(dir, "generate " + description + " -o @etc").out()).contains("up to date");
    assertThat(Cli.runIn(dir, "partitions " + description + " -o @etc").out())
        .contains("up to date");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --blueprint examples/clouds/gcp/blueprint.yaml --set param.nodes=8 | of 128 CPUs
          --blueprint examples/clouds/gcp/blueprint.yaml --cluster c --set cloud.boot=4m | boot time 240s
          --blueprint examples/clouds/gcp/blueprint.yaml --set size.c2d=n2-highcpu-16 | of 384 CPUs
          --template examples/clouds/azure/template.txt --set dampening=20 | of 384 CPUs
          --parallelcluster examples/clouds/aws/cluster.yaml --set size.compute-dy-c6i=m6i.8xlarge | of 768 CPUs
          --conf examples/clouds/kubernetes/slurm.conf --set pods.compute.max=9 --set cloud.arrays.compute.size=c5.4xlarge | prices of us-east-1
          """)
  void whatIfsReachTheDescription(String options, String shown) {
    Cli run = Cli.runIn(dir, "simulate -o @out " + options + JOBS);

    assertThat(run.out()).as(run.err()).contains("67 completed", shown);
  }

  @Test
  void aBillThatLeavesNodesOutIsNotCompared() throws IOException {
    String text = Files.readString(Cli.ROOT.resolve("examples/clouds/aws/cluster.yaml"));
    Files.writeString(
        dir.resolve("c.yaml"),
        text
            + "        - {Name: h, InstanceType: hpc7a.12xlarge, MaxCount: 1, DynamicNodePriority: 1}\n");
    String plan = "plan --parallelcluster @c.yaml --vary SuspendTime=60,900 --seeds 2" + JOBS;

    assertThat(Cli.runIn(dir, plan).err()).contains("its cost is unknown");
    assertThat(Cli.runIn(dir, plan + " --set cloud.arrays.compute-dy-h.price=0").out())
        .contains("SuspendTime=60 has the least cost");

    Files.writeString(
        dir.resolve("s.yaml"),
        "parallelcluster: c.yaml\njobs: " + Cli.ROOT.resolve("examples/clouds/jobs.csv"));
    assertThat(Cli.runIn(dir, "compare @s.yaml examples/clouds/gcp/scenario.yaml --seeds 2").out())
        .contains("Costs are not compared")
        .doesNotContain("raises cost", "lowers cost");
  }

  @Test
  void stressTakesADescriptionAndWhatItFindsReplays() {
    Cli run =
        Cli.runIn(
            dir,
            "stress --blueprint examples/clouds/gcp/blueprint.yaml --goal max_wait_s<=1s --trials 2 -o @out"
                + JOBS);

    assertThat(run.out()).as(run.err()).contains("max_wait_s<=1s broke");
    Path saved = dir.resolve("out/max_wait_s-under-1s/scenario.yaml");
    Summary replayed = Simulation.of(Scenario.read(saved)).run();
    assertThat(figure(replayed, "max_wait_s")).isGreaterThan(1);
    assertThat(replayed.cost()).isPresent();
  }

  @Test
  void aBlueprintsPasswordIsNotVaried() {
    Cli run =
        Cli.runIn(
            dir,
            "sweep examples/clouds/gcp/scenario.yaml --vary param.db_password=a1b2,c3d4 -o @out");

    assertThat(run.err()).contains("db_password is a password").doesNotContain("a1b2");
  }

  @Test
  void whatIfsReachThePods() {
    Baseline pods = Baseline.read(Cli.ROOT.resolve("examples/clouds/kubernetes/scenario.yaml"));
    double today = cost(pods.scenario());

    assertThat(cost(pods.with(Map.of("pods.compute.idle", "1h")))).isGreaterThan(1.5 * today);
    assertThat(cost(pods.with(Map.of("fixed.compute", "8")))).isGreaterThan(1.5 * today);
    assertThat(cost(pods.with(Map.of("boot", "10m")))).isGreaterThan(today);
    assertThat(cost(pods.with(Map.of("size.compute", "r6i.4xlarge")))).isGreaterThan(1.4 * today);
  }

  @Test
  void adviseWeighsTheIdleTimeOfPods() {
    Cli run =
        Cli.runIn(
            dir,
            "advise examples/clouds/kubernetes/scenario.yaml --set pods.compute.idle=1h -o @out");

    assertThat(run.out()).as(run.err()).contains("pods.compute.idle=");
  }

  @Test
  void protectedModeOutlastsTheFaultThatCausedIt() {
    Summary run = play("protected-mode/scenario");

    assertThat(run.warnings().toString()).contains("the partition compute is INACTIVE");
    assertThat(List.of(run.completed(), run.rejected())).containsExactly(0L, 1L);
    assertThat(play("protected-mode/cured").completed()).isEqualTo(2);
  }

  @Test
  void aResourceWithNoCapacityIsTriedAgainAndAgain() {
    assertThat(figure(play("no-capacity/scenario"), "requeues")).isEqualTo(9);
    assertThat(figure(play("no-capacity/cured"), "requeues")).isOne();
  }

  @Test
  void halfAJobsQuotaCreatesAndDeletesVmsForEver() {
    Summary run = play("quota-loop/scenario");

    assertThat(run.completed()).isZero();
    assertThat(figure(run, "vms")).isEqualTo(10);
    assertThat(play("quota-loop/cured").completed()).isOne();
  }

  @Test
  void anExclusivePartitionIgnoresItsSuspendTime() {
    assertThat(figure(play("vm-for-each-job/scenario"), "vms")).isEqualTo(2);
    assertThat(figure(play("vm-for-each-job/cured"), "vms")).isOne();
  }

  private static Summary play(String incident) {
    return Simulation.of(Scenario.read(INCIDENTS.resolve(incident + ".yaml"))).run();
  }

  private static double cost(Scenario scenario) {
    return figure(Simulation.of(scenario).run(), "cost");
  }

  private static double figure(Summary summary, String name) {
    return ((Number) summary.figures().get(name)).doubleValue();
  }
}
