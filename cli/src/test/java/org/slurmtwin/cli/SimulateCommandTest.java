package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cli.common.ProgressLine;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;

class SimulateCommandTest {
  private static final Path EXAMPLE = Cli.ROOT.resolve("examples/cloud-burst");

  @TempDir Path folder;

  @Test
  void setOverridesASettingOfTheScenario() throws IOException {
    assertThat(boots("--set", "SuspendTime=INFINITE")).isEqualTo(24);
    assertThat(boots()).isGreaterThan(24);
  }

  @Test
  void allFaultsOfAScenarioAreToldAtOnceAndTheOldResultStays() throws IOException {
    Path out = folder.resolve("out");
    Cli.run("simulate", EXAMPLE.resolve("scenario.yaml"), "-o", out);
    String before = Files.readString(out.resolve("jobs.csv"));
    Path bad =
        Files.writeString(
            folder.resolve("bad.yaml"),
            "conf: nowhere.conf\njobs: bad.yaml\nuntill: 5m\nevents:\n  - {at: soon, do: \"crahs n1\"}\n");

    Cli run = Cli.run("simulate", bad, "-o", out);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains(
            "bad.yaml:1:",
            "nowhere.conf",
            "bad.yaml:3:",
            "until",
            "bad.yaml:5:",
            "'soon'",
            "did you mean crash?")
        .doesNotContain("\tat ");
    assertThat(out.resolve("jobs.csv")).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource({"crash locl1, the nearest is local1", "scancel {mpi9999}, has no job 'mpi9999'"})
  void anUnknownHostOrJobIsRefusedBeforeTheRun(String event, String message) throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("s.yaml"),
            "conf: %s/slurm.conf\njobs: %<s/jobs.csv\nevents:\n  - {at: 5m, do: \"%s\"}\n"
                .formatted(EXAMPLE.toAbsolutePath(), event));
    Cli run = Cli.run("simulate", scenario, "-o", folder.resolve("out"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("s.yaml:4:", message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anOutdatedConfigurationIsTakenAndEachStepListed() throws IOException {
    Path conf =
        Files.writeString(
            folder.resolve("slurm.conf"),
            "ClusterName=old\nControlMachine=ctl\nFastSchedule=2\nSelectType=select/cons_res\nSelectTypeParameters=CR_Core\nTopologyPlugin=topology/tree\nNodeName=n[1-9] CPUs=32 RealMemory=128000\nPartitionName=p Nodes=ALL Default=YES\n");
    Cli run =
        Cli.run(
            "simulate",
            "--conf",
            conf,
            "--jobs",
            EXAMPLE.resolve("jobs.csv"),
            "-o",
            folder.resolve("out"));
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("80 completed", "FastSchedule", "cons_res", "topology.conf");
  }

  @Test
  void namesStayTextInTheTable() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"), "name,submit,runtime\n=cmd(),10,5\n\"a,\"\"b\",20,5\n");
    Cli.run(
        "simulate",
        "--conf",
        EXAMPLE.resolve("slurm.conf"),
        "--jobs",
        jobs,
        "-o",
        folder.resolve("out"));
    assertThat(Files.readString(folder.resolve("out/jobs.csv")))
        .contains("\n'=cmd(),10,", "\n\"a,\"\"b\",20,");
  }

  @Test
  void aTemplateGoesStraightToAReplay() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"), "submit,runtime,options\n10,600,-N2 --exclusive\n");
    Path source = Cli.ROOT.resolve("examples/cyclecloud");
    Cli run =
        Cli.run(
            "simulate",
            "--template",
            source.resolve("template.txt"),
            "--parameters",
            source.resolve("parameters.json"),
            "--jobs",
            jobs,
            "-o",
            folder.resolve("out"));
    assertThat(run.out()).as(run.err()).contains("1 completed", "2 boots");
  }

  @Test
  void aScenarioAndLooseFilesTogetherAreWrongUsage() {
    assertThat(
            Cli.run("simulate", EXAMPLE.resolve("scenario.yaml"), "--jobs", "x", "-o", folder)
                .status())
        .isEqualTo(2);
  }

  @Test
  void progressShowsAfterASecondAndIsWipedAtTheEnd() {
    var terminal = new StringWriter();
    long[] nanos = {0};
    var line = new ProgressLine(new PrintWriter(terminal), 256, () -> nanos[0]);
    var submitted =
        new Event.JobSubmitted(90_000, 1, new Job("a", 0, 1, "u", Sbatch.parse(""), 0), 1);
    for (int i = 1; i <= 128; i++) {
      nanos[0] = i * 10_000_000L;
      line.on(submitted);
    }
    line.on(new Event.Finished(0));
    assertThat(terminal).hasToString("50%  128 of 256 jobs, day 2\r" + " ".repeat(27) + "\r");
  }

  private long boots(String... options) throws IOException {
    Cli.run(
        Stream.concat(
                Stream.of("simulate", EXAMPLE.resolve("scenario.yaml"), "-o", folder),
                Stream.of(options))
            .toArray());
    return new ObjectMapper()
        .readTree(folder.resolve("summary.json").toFile())
        .get("boots")
        .asLong();
  }

  @Test
  void setTakesEveryNameThatCompareTakes(@TempDir Path results) {
    String simulate = "simulate examples/what-if/scenario.yaml -o @out --set ";

    assertThat(Cli.runIn(results, simulate + "nodes.gpu=2 --set bf_window=60").out())
        .contains("of 2 GPUs");
    assertThat(Cli.runIn(results, simulate + "partition.gpu.MaxTime=1").out())
        .contains("PartitionTimeLimit");
    assertThat(Cli.runIn(results, simulate + "nodes.gpus=2").err())
        .contains("no array, partition or nodes");
  }
}
