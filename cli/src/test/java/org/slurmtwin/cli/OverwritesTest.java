package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.io.ResultSignatures;

/** No command replaces its input, or a file of the user's in a result folder. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class OverwritesTest {
  private static final String BURST = "examples/cloud-burst/scenario.yaml";
  private static final String COST =
      "cost --arrays examples/cyclecloud/arrays.yaml -s 2026-03-01 -e 2026-03-01 --jobs ";
  private static final String SNAPSHOT =
      "live snapshot --simulate examples/live/outage.yaml --at 5m";
  private static final String MINE = "my,own\n";

  @TempDir Path folder;

  /** The input is in/NAME. In the command, OUT is its folder under each of several names. */
  @ParameterizedTest
  @CsvSource({
    "cloud-burst/jobs.csv, jobs.csv, simulate --conf examples/cloud-burst/slurm.conf --jobs @in/jobs.csv -o OUT",
    "cyclecloud/sacct.txt, jobs.csv, " + COST + "@in/jobs.csv -o OUT",
    "cloud-burst/jobs.csv, runs.csv, sweep --conf examples/cloud-burst/slurm.conf --jobs @in/runs.csv --vary SuspendTime=60 -o OUT",
    "history/sacct.txt, a, workload convert @in/a -o OUT/a",
    "history/rules.yaml, a, workload convert examples/history/sacct.txt --rules @in/a -o OUT/a",
    "topology/racks.conf, a, topology convert @in/a --name gpu -o OUT/a",
    "topology/racks.conf, a, topology draw @in/a -o OUT/a",
    "topology/nvlink/nvlink.txt, a, topology -n --input @in/a -o OUT/a",
    "../cli/src/test/resources/released/0.1/monitor/observed_state.csv, a, live summary @in/a -o OUT/a"
  })
  void anInputIsNeverReplaced(String example, String name, String command) throws IOException {
    Path original = Cli.ROOT.resolve("examples/" + example);
    Path input = Files.copy(original, Files.createDirectory(folder.resolve("in")).resolve(name));
    Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("in"));
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("links")).resolve(name), input);

    for (String out : List.of("@in", "@alias", "@links", "@in/new/..")) {
      Cli run = Cli.runIn(folder, command.replace("OUT", out));

      assertThat(run.err()).as(out).contains("would-overwrite");
      assertThat(run.status()).isEqualTo(1);
      assertThat(input).hasSameBinaryContentAs(original);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simulate examples/what-if/scenario.yaml",
        "compare " + BURST + " SuspendTime=60 --seeds 1",
        "sweep " + BURST + " --vary SuspendTime=60",
        "sweep " + BURST + " --vary SuspendTime=60 --sbatch",
        COST + "examples/cyclecloud/sacct.txt"
      })
  void aResultReplacesAnEarlierOneAndNoFileOfTheUsers(String command) throws IOException {
    for (int run = 0; run < 2; run++) {
      assertThat(Cli.runIn(folder, command + " -o @out").status()).isZero();
    }

    for (Path file : filesIn("out")) {
      byte[] result = Files.readAllBytes(file);
      Files.writeString(file, MINE);

      assertThat(Cli.runIn(folder, command + " -o @out").err())
          .contains(file + " is not an earlier");
      assertThat(file).hasContent(MINE);
      Files.write(file, result);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-n, nvlink.txt, 'n1: ClusterUUID : 1f0c6a52'",
    "-f, node-guids.txt, 'n1: 0x00155dfffd100000'",
    "-f, sharp-topology.txt, 'SwitchName=ibsw1 Nodes=0x155dfffd100000'"
  })
  void aProbeReplacesOnlyWhatAProbeWrites(String kind, String name, String probed)
      throws IOException {
    Path file = Files.writeString(Files.createDirectory(folder.resolve("out")).resolve(name), MINE);

    Cli run = Cli.runIn(folder, "live probe -p gpu --bin @none -o @out " + kind);

    assertThat(run.err()).contains("would-overwrite");
    assertThat(run.status()).isEqualTo(1);
    assertThat(file).hasContent(MINE);
    assertThat(ResultSignatures.isResult(Files.writeString(file, probed + "\n"))).isTrue();
  }

  @Test
  void aResultOfTheFirstReleaseIsOursButAFileBesideItIsNot() throws IOException {
    Path released = Cli.ROOT.resolve("cli/src/test/resources/released/0.1/result");
    try (Stream<Path> all = Files.walk(released)) {
      for (Path path : all.toList()) {
        Files.copy(path, folder.resolve("out").resolve(released.relativize(path)));
      }
    }
    Path mine = Files.writeString(folder.resolve("out/cost/by_user.csv"), MINE);

    Cli run =
        Cli.runIn(
            folder,
            "simulate --conf examples/placement/slurm.conf --jobs examples/cloud-burst/jobs.csv -o @out");

    assertThat(run.status()).isZero();
    assertThat(filesIn("out/cost")).containsExactly(mine);
  }

  @Test
  void aFileThatIsNamedAndNotReadIsReplaced() throws IOException {
    Path old = Files.writeString(folder.resolve("jobs.csv"), MINE);

    Cli.runIn(folder, "workload convert examples/history/sacct.txt -o @jobs.csv");

    assertThat(old).content().contains("name,submit,runtime");
  }

  @Test
  void anUpdateMayWriteTheTopologyThatItRead() throws IOException {
    Path file =
        Files.copy(Cli.ROOT.resolve("examples/topology/topology.yaml"), folder.resolve("t.yaml"));

    Cli.runIn(folder, "topology update @t.yaml --name hpc --add spine:leaf3=new1 -o @t.yaml");

    assertThat(file).content().contains("new1");
  }

  @Test
  void aSnapshotKeepsWhatWasAddedToAnEarlierOneAndWhatItReads() throws IOException {
    Cli.runIn(folder, SNAPSHOT + " -o @now");
    Path mine = Files.writeString(folder.resolve("now/topology.conf"), MINE);

    assertThat(Cli.runIn(folder, SNAPSHOT + " -o @now").status()).isZero();
    assertThat(mine).hasContent(MINE);
    assertThat(Cli.runIn(folder, "live snapshot --simulate @now/scenario.yaml -o @now").err())
        .contains("is an input");
  }

  @Test
  void aFailureIsSavedOverAnEarlierOneAndNotOverAScenarioOfTheUsers() throws IOException {
    String command = "stress " + BURST + " --goal jobs<1 --trials 2 -o @out";
    Cli.runIn(folder, command);
    assertThat(Cli.runIn(folder, command).out()).contains("Replay");

    for (Path file : filesIn("out")) {
      Files.writeString(file, MINE);
    }

    assertThat(Cli.runIn(folder, command).out()).contains("Not saved");
    assertThat(filesIn("out")).isNotEmpty().allSatisfy(file -> assertThat(file).hasContent(MINE));
  }

  @ParameterizedTest
  @CsvSource({
    "upgrade @DIR --auth slurm, slurm.conf, etc live trial trial/slurm.conf",
    "check @DIR --fix, slurm.conf, etc live trial",
    "generate --template examples/cyclecloud/template.txt --option slurm.auth=slurm -o @DIR, slurm.conf, etc trial",
    "scale --template examples/cyclecloud/template.txt -P HpcNodes=3 -o @DIR, azure.conf, trial"
  })
  void theConfigurationInUseIsWrittenOnlyWhenAsked(String command, String name, String ways)
      throws Exception {
    Cli.runIn(folder, "generate --template examples/cyclecloud/template.txt -o @live");
    Path conf = folder.resolve("live/slurm.conf");
    if (command.startsWith("check")) {
      Files.writeString(conf, Files.readString(conf) + "FastSchedule=1\n");
    }
    for (String links : List.of("etc", "trial")) {
      Files.createDirectory(folder.resolve(links));
      for (Path file : filesIn("live")) {
        if (file.getParent().endsWith("live")) {
          Files.createSymbolicLink(folder.resolve(links).resolve(file.getFileName()), file);
        }
      }
    }
    Path file = folder.resolve("live/" + name);
    String before = Files.readString(file);

    for (String way : ways.split(" ", -1)) {
      assertThat(runOnTheCluster(command.replace("DIR", way))).contains("--write");
      assertThat(file).hasContent(before);
    }
    runOnTheCluster(command.replace("DIR", "trial") + " --write");
    assertThat(file).content().isNotEqualTo(before);
  }

  private String runOnTheCluster(String command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    builder.command().addAll(Cli.words(folder, command));
    builder.environment().put("SLURM_CONF", folder + "/etc/slurm.conf");
    return String.join(
        "\n", builder.redirectErrorStream(true).start().inputReader().lines().toList());
  }

  private List<Path> filesIn(String name) throws IOException {
    try (Stream<Path> all = Files.walk(folder.resolve(name))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
