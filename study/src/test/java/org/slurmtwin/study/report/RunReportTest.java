package org.slurmtwin.study.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.ResultFolder;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.internal.Json;

final class RunReportTest {
  private static final String HOSTILE = "</script><img src=x.png>&amp;";

  @TempDir Path out;

  private static Job job(String name, long submit, long runtime, String options) {
    return new Job(name, submit, runtime, HOSTILE, Sbatch.parse(options), 0);
  }

  private static Scenario on(String nodes, List<Job> jobs) {
    return Scenario.of(Cluster.uniform(nodes, NodeSpec.of(1, 1000)), Workload.of(jobs));
  }

  @Test
  void chromiumDrawsThePageWithTheSummarysFiguresAndNamesAsText() throws Exception {
    Scenario scenario =
        on("n[1-2]", List.of(job(HOSTILE, 10, 900, "-n2"), job("b", 20, 100, "-n1")))
            .withEvent(Duration.ofSeconds(100), "crash n1")
            .withEvent(Duration.ofSeconds(800), "restore n1");
    RunReport.write(ResultFolder.at(out), scenario);

    Chromium page = Chromium.open(out.resolve(Page.FILE));

    page.assertDrawnWithoutFault(5);
    assertThat(page.dom()).doesNotContain("<img").contains("Triangles mark");
    Map<String, Object> figures = Json.read(Files.readString(out.resolve("summary.json")));
    figures.values().removeIf(value -> !(value instanceof Number));
    assertThat(figures).containsKeys("jobs", "mean_wait_s", "p95_wait_s", "utilization");
    figures.forEach(
        (name, value) -> {
          Matcher cell = Pattern.compile("<td>" + name + "</td><td>([^<]*)").matcher(page.dom());
          assertThat(cell.find()).as(name).isTrue();
          assertThat(Double.parseDouble(cell.group(1))).as(name).isEqualTo(Json.number(value));
        });
  }

  @Test
  void theBrowserCheckSeesARequestAndAnError() throws Exception {
    RunReport.write(ResultFolder.at(out), on("n1", List.of()));
    Path file = out.resolve(Page.FILE);
    Files.writeString(file, Files.readString(file) + "<img src=x.png><script>absent()</script>");

    assertThat(Chromium.open(file).console())
        .hasSize(2)
        .anyMatch(line -> line.contains("Content Security Policy"))
        .anyMatch(line -> line.contains("absent"));
  }

  @Test
  void aMillionJobsMakeASmallPage() throws IOException {
    Scenario scenario = on("n[1-2000]", List.of());
    Summary empty = Simulation.of(scenario).run();
    RunReport report = RunReport.of(scenario);
    Job job = job("j", 0, 1, "-n1");
    String name = "long".repeat(100);
    for (long i = 0; i < 1_000_000; i++) {
      var run =
          new JobRun(
              name,
              job,
              0,
              i,
              i,
              5,
              i + 5,
              2 * i + 9,
              JobState.NODE_FAIL,
              "main",
              "",
              "",
              60,
              new Share.Pooled(4),
              "",
              true,
              false);
      report.listener().on(new Event.JobEnded(run.end(), run));
    }
    report.listener().on(new Event.Finished(2_000_010));
    Files.writeString(out.resolve(Page.FILE), report.html(empty));

    assertThat(Files.size(out.resolve(Page.FILE))).isLessThan(300_000);
    assertThat(out.resolve(Page.FILE))
        .content()
        .contains("the first 300 of")
        .doesNotContain("Timelines");
  }

  @Test
  void thePageRoundsEachFigureAsTheSummaryDoes() throws IOException {
    Cluster cluster =
        SlurmConf.reader()
            .lenient()
            .parse(
                Map.of(
                    "slurm.conf",
                    """
        ClusterName=c
        SlurmctldHost=ctl
        GresTypes=gpu
        NodeName=n[1-2] CPUs=8 RealMemory=1000 Gres=gpu:4
        PartitionName=p Nodes=ALL Default=YES
        """,
                    "gres.conf",
                    "Name=gpu File=/dev/nvidia[0-3]"))
            .cluster();
    for (int seed = 0; seed < 25; seed++) {
      var random = new Random(seed);
      List<Job> jobs = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        jobs.add(
            job(
                "j" + i,
                100L * i,
                1 + random.nextInt(2000),
                "--gres=gpu:1 --mem=10 -c" + (1 + random.nextInt(8))));
      }
      Summary summary =
          RunReport.write(ResultFolder.at(out), Scenario.of(cluster, Workload.of(jobs)));
      String page = Files.readString(out.resolve(Page.FILE));

      for (String[] figure :
          new String[][] {
            {"mean (.*?),", "and waited %s on average"},
            {"(\\S+) of 16 CPUs", "CPUs in use</dt><dd>%s<"},
            {"(\\S+) of 8 GPUs", "Jobs kept %s of 8 GPUs busy"},
            {
              "GPUs idle +(\\S+)",
              " %s of the GPUs were idle while jobs waited for them (chiefly for want of CPUs)"
            },
            {"GPU jobs queued, (\\S+)", "GPU jobs spent %s of"}
          }) {
        Matcher printed = Pattern.compile(figure[0]).matcher(summary.toString());
        assertThat(printed.find()).as(figure[0]).isTrue();
        assertThat(page).contains(figure[1].formatted(printed.group(1)));
      }
      assertThat(page).contains("Short of CPUs");
    }
  }

  @Test
  void theAnswerNamesWhoBearsTheWaiting() throws IOException {
    List<Job> jobs =
        List.of(
            job("a", 10, 3600, "-n1").withUser("ann"),
            job("b", 10, 3600, "-n1").withUser("ann"),
            job("c", 20, 60, "-n1").withUser("bob"));

    RunReport.write(ResultFolder.at(out), on("n[1-2]", jobs));

    assertThat(out.resolve(Page.FILE))
        .content()
        .containsPattern("User bob had (99.9|100.0)% of all waiting, with 33.3% of the jobs");
  }

  @Test
  void everyWaitingSecondOfAnArrayHasOneReason() {
    Scenario scenario =
        on(
            "n1",
            List.of(job("a", 10, 100, "-n1 --array=1-3"), job("b", 11, 5, "-n1 --begin=now+50")));
    var recording = new Recording(false);
    Summary summary = Simulation.of(scenario).listen(recording).run();

    Map<String, Double> seconds = recording.reasons.seconds(recording.waited);

    assertThat(recording.waited).isCloseTo(4 * summary.meanWait(), within(0.01));
    assertThat(seconds.values().stream().mapToDouble(x -> x).sum()).isEqualTo(recording.waited);
    assertThat(seconds).doesNotContainKey("BeginTime");
    assertThat(seconds.get("Resources")).isGreaterThan(250);
  }

  @Test
  void levelsKeepTheirAreaAsSlicesWiden() {
    var levels = new Levels(1);
    levels.hold(0, 3, 10, 2);
    levels.hold(0, 5000, 8190, 1);

    double[] means = levels.means(0, 8190);

    assertThat(levels.width(8190)).isEqualTo(8);
    assertThat(means).hasSize(1024).startsWith(10 / 8.0, 4 / 8.0, 0).endsWith(1, 1);
  }
}
