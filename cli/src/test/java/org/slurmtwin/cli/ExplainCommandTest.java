package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.explain.Explanation;

class ExplainCommandTest {
  @TempDir Path out;

  private void simulate(String incident) {
    Path scenario =
        Cli.ROOT.resolve("examples/incidents").resolve(incident).resolve("scenario.yaml");
    assertThat(Cli.run("simulate", scenario, "-o", out).status()).isZero();
  }

  @Test
  void jobsTimeIsAccountedForFromSubmissionToEnd() {
    simulate("08-spot-eviction");
    assertThat(Cli.run("explain", out, "--job", "job").out())
        .containsSubsequence(
            "is submitted",
            "is given n1",
            "0:10:00    n1: fault: eviction",
            "ends as NODE_FAIL, and is requeued",
            "runs on n2",
            "ends as COMPLETED",
            "Where the time went");
    Explanation job = Explanation.ofJob(out, "job");
    long end = job.steps().get(job.steps().size() - 1).time();
    assertThat(job.seconds())
        .containsEntry("running", 1200L)
        .containsKey("waiting for its nodes to boot");
    assertThat(job.seconds().values().stream().mapToLong(one -> one).sum()).isEqualTo(end - 10);
  }

  @Test
  void nodeShowsSlurmsBeliefBesideTheTruth() {
    simulate("06-orphan-vm");
    assertThat(Cli.run("explain", out, "--node", "n1").out())
        .containsSubsequence(
            "VM booting: Standard_F8s_v2",
            "fault: boot failure",
            "ResumeFailProgram",
            "fault: delete failure",
            "Slurm says down+cloud+powered_down")
        .doesNotContain("VM gone");
  }

  @Test
  void arrayTaskWaitsUnderItsArraysName() {
    simulate("03-shared-quota");
    assertThat(Explanation.ofJob(out, "batch_4").seconds())
        .containsEntry("running", 3600L)
        .containsEntry("waiting for its nodes to boot", 199L);
  }

  @Test
  void lostAndRefusedJobsSayWhy() {
    simulate("14-takeover");
    assertThat(Cli.run("explain", out, "--job", "waiting", "--job", "later").out())
        .contains(
            "ctl stops",
            "is lost with the controller's state",
            "is refused: Batch job submission failed");
  }

  @Test
  void largeRunIsPlayedAgainOrElseToldFromItsRows() throws IOException {
    simulate("08-spot-eviction");
    String inFull = Cli.run("explain", out, "--job", "job").out();
    Files.delete(out.resolve("timeline.csv"));
    Files.delete(out.resolve("node_states.csv"));
    assertThat(Cli.run("explain", out, "--job", "job").out()).isEqualTo(inFull);
    Files.delete(out.resolve("command.json"));
    assertThat(Cli.run("explain", out, "--job", "job").out())
        .contains("starts on n2", "is COMPLETED", "the inputs of this run are not at hand");
    assertThat(Cli.run("explain", out, "--node", "n1").out())
        .contains("job job ends as NODE_FAIL", "running jobs", "--node-states");
  }

  @Test
  void badInputGetsAMessage() throws IOException {
    assertThat(Cli.run("explain", out, "--job", "a").err()).contains("no result folder");
    simulate("13-needless-vms");
    assertThat(Cli.run("explain", out).status()).isEqualTo(2);
    assertThat(Cli.run("explain", out, "--job", "lefd").err()).contains("the nearest is left");
    assertThat(Cli.run("explain", out, "--node", "m2").err()).contains("the nearest is n2");
    Files.writeString(
        out.resolve("timeline.csv"), "time,kind,subject,event,detail\nsoon,job,left,waits,x\n");
    Cli damaged = Cli.run("explain", out, "--job", "left");
    assertThat(damaged.status()).isEqualTo(1);
    assertThat(damaged.err()).contains("timeline.csv:2", "time cannot be 'soon'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"submit", "eligible", "start", "end", "waited"})
  void aDamagedTimeOfAJobIsReportedWithItsLine(String column) throws IOException {
    String header = "name,state,nodelist,submit,eligible,start,end,waited";
    String row = "a,COMPLETED,n1," + "submit,eligible,start,end,waited".replace(column, "1.5");
    Files.writeString(
        out.resolve("jobs.csv"), header + "\n" + row.replaceAll(",[a-z]+\\b", ",7") + "\n");

    assertThatThrownBy(() -> Explanation.ofJob(out, "a"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("jobs.csv:2", column + " cannot be '1.5'");
  }

  @Test
  void aJobsWaitIsThatOfTheSummary(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=c\nNodeName=n1\nPartitionName=p Nodes=n1 Default=YES\n");
    Files.writeString(
        folder.resolve("jobs.csv"),
        "name,submit,runtime,options\na,10,2h,\nb,10,60,--begin=now+1hour\n");
    String summary =
        Cli.runIn(folder, "simulate --conf @slurm.conf --jobs @jobs.csv -o @out").out();

    assertThat(summary).containsPattern("longest 60.\\d min");
    assertThat(Cli.runIn(folder, "explain @out --job b").out())
        .contains("BeginTime (not eligible, so no wait)", "It waited 1:00:0");
    Files.delete(folder.resolve("out/timeline.csv"));
    Files.delete(folder.resolve("out/command.json"));
    assertThat(Cli.runIn(folder, "explain @out --job b").out())
        .contains("1:00:00  not eligible", "It waited 1:00:0");
  }

  @Test
  void theCauseNeedsNoneOfSimulatesOptions(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=c\nNodeName=n1\nPartitionName=p Nodes=n1 Default=YES\n");
    Path jobs = folder.resolve("jobs.csv");
    Files.writeString(jobs, "name,submit,runtime,options\na,10,9h,-t 600\nb,10,60,-t 5\n");
    Cli.runIn(
        folder,
        "simulate --conf @slurm.conf --jobs @jobs.csv --skip-bad-rows --slurm-version 24.11 --set SchedulerParameters=bf_window=30 --set MinJobAge=9 -o @out");

    assertThat(Cli.runIn(folder, "explain @out --job b").out())
        .contains("it waited for free CPUs", "bf_window=30");

    Files.delete(jobs);
    Cli without = Cli.runIn(folder, "explain @out --job b");
    assertThat(without.status()).isZero();
    assertThat(without.err()).contains("cannot be repeated", "jobs.csv");
    assertThat(without.out()).contains("pending: Resources").doesNotContain("Why it waited");
    for (String damaged :
        List.of(
            "",
            "[1]",
            "{\"directory\": \"\\u0000\", \"arguments\": 3}",
            "{\"arguments\": [\"--what\"]}")) {
      Files.writeString(folder.resolve("out/command.json"), damaged);
      assertThat(Cli.runIn(folder, "explain @out --job b").err()).contains("cannot be repeated");
    }
  }

  @Test
  void aPasswordAmongTheOptionsIsNotKept() throws IOException {
    Path scenario = Cli.ROOT.resolve("examples/cloud-burst/scenario.yaml");
    assertThat(
            Cli.run(
                    "simulate",
                    scenario,
                    "--set",
                    "AccountingStoragePass=hunter2",
                    "--seed",
                    "7",
                    "-o",
                    out)
                .status())
        .isZero();

    assertThat(out.resolve("command.json"))
        .content()
        .contains("--seed=7")
        .doesNotContain("hunter2");
  }
}
