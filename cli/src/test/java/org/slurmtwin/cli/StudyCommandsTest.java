package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cli.study.StudyProgress;

final class StudyCommandsTest {
  private static final Path BURST = Cli.ROOT.resolve("examples/cloud-burst");
  private static final Path SCENARIO = BURST.resolve("scenario.yaml");

  @TempDir Path out;

  @Test
  void sweepWritesARowARunAndLeavesNothingElse() throws IOException {
    Cli run =
        Cli.run(
            "sweep",
            SCENARIO,
            "--vary",
            "SuspendTime=60,600",
            "--seeds",
            2,
            "--seed",
            7,
            "-o",
            out);

    assertThat(run.status()).as(run.err()).isZero();
    List<String> rows = Files.readAllLines(out.resolve("runs.csv"));
    assertThat(rows.get(0))
        .startsWith("SuspendTime,seed,jobs,completed,rejected,")
        .contains(",mean_wait_s,");
    assertThat(rows.stream().skip(1).map(row -> row.replaceFirst("^(\\d+,\\d+),.*", "$1")))
        .containsExactly("60,7", "60,8", "600,7", "600,8");
    assertThat(out.toFile().list()).containsOnly("runs.csv", "report.html");
  }

  @Test
  void theJobArraysScriptRunsShardsThatMergeToTheSameBytes() throws Exception {
    Path parts = out.resolve("it's $HOME");
    String vary = "--vary=SchedulerParameters=bf_continue,defer;bf_window=60";
    Cli.run("sweep", SCENARIO, vary, "--sbatch", "--shards", 2, "--threads=2", "-o", parts);
    var task = new ProcessBuilder("sh", parts.resolve("sweep.sbatch").toString());
    task.environment().put("SLURM_ARRAY_TASK_ID", "2");

    assertThat(task.start().waitFor()).isZero();
    assertThat(Cli.run("merge", parts).err()).contains("1 of 2 runs are missing");
    Cli.run("sweep", SCENARIO, vary, "--shard", "1/2", "-o", parts);
    assertThat(Cli.run("merge", parts)).isEqualTo(Cli.run("sweep", SCENARIO, vary, "-o", out));
    assertThat(parts.resolve("report.html")).hasSameBinaryContentAs(out.resolve("report.html"));
  }

  @Test
  void compareRefusesAVariantThatIsEmptyOrSetsANameTwice() {
    assertThat(Cli.run("compare", SCENARIO, "eager: ").err()).contains("a variant is empty");
    assertThat(Cli.run("compare", SCENARIO, "SuspendTime=60 SuspendTime=90").err())
        .contains("sets SuspendTime twice");
  }

  @Test
  void compareTakesScenariosConfigsAndSettings() throws IOException {
    Path conf = BURST.resolve("slurm.conf");
    Path lazy =
        Files.writeString(
            out.resolve("lazy.conf"), Files.readString(conf).replace("Time=300", "Time=3000"));

    assertThat(Cli.run("compare", SCENARIO, SCENARIO, "--seeds=2").out())
        .contains("(2) shows no difference in waits");
    assertThat(
            Cli.run("compare", conf, lazy, "--jobs", BURST.resolve("jobs.csv"), "--seeds=3").out())
        .contains("raises node-hours on by");
    assertThat(
            Cli.run("compare", SCENARIO, "SuspendTime=3000", "--seeds=3")
                .out()
                .lines()
                .findFirst()
                .orElseThrow())
        .endsWith(
            Cli.run("compare", SCENARIO, lazy, "--seeds=3")
                .out()
                .lines()
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*lazy.conf", ""));
  }

  @Test
  void aTemplateOnTheCommandLineHasItsParametersVaried() {
    Cli run =
        Cli.run(
            "sweep",
            "--template",
            Cli.ROOT.resolve("examples/cyclecloud/template.txt"),
            "--jobs",
            BURST.resolve("jobs.csv"),
            "--vary=param.HpcNodes=2,8",
            "--vary=cloud.eviction_rate=0",
            "-o",
            out);

    assertThat(run.out())
        .as(run.err())
        .contains("fewer jobs than others: 1 variant")
        .containsPattern("HpcNodes=8 .*=0 +80 ");
  }

  @Test
  void planExitsWithOneIfNothingMeetsTheGoal() {
    Function<String, Cli> plan =
        goal ->
            Cli.run(
                "plan",
                SCENARIO,
                "--vary=nodes.cloud=8,40",
                "--minimize=powered_node_hours",
                "--seeds=1",
                "--require",
                goal);

    assertThat(plan.apply("p95_wait<=1s").status()).isOne();
    assertThat(plan.apply("p95_wait<=baseline").out()).contains("+NodeName=cloud[1-40]");
  }

  @Test
  void badInputIsRefusedInOneGoBeforeAnythingIsWritten() {
    Cli run = Cli.run("sweep", SCENARIO, "--vary=SuspendTme=1", "--vary=nodes.clod=1", "-o", out);

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("did you mean SuspendTime?", "after a dot: cloud");
    assertThat(out).isEmptyDirectory();
    assertThat(Cli.run("sweep", SCENARIO, "--vary=load=1", "--shard=0/2", "-o", out).status())
        .isEqualTo(2);
    assertThat(Cli.run("compare", SCENARIO).status()).isEqualTo(2);
    assertThat(Cli.run("merge", out).err()).contains("holds no sweep");
  }

  @Test
  void progressShowsTheTimeLeft() {
    var err = new StringWriter();
    long[] now = {0};
    var progress = new StudyProgress(new PrintWriter(err), false, () -> now[0] += 6_000_000_000L);

    progress.report(1, 9, Duration.ofMinutes(4));
    progress.report(2, 9, Duration.ofMinutes(3));

    assertThat(err).hasToString("2 of 9 runs, about 3.0 min left\n");
  }
}
