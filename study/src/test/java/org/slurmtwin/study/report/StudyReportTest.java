package org.slurmtwin.study.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.simulator.ResultFolder;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Examples;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.plan.Planner;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;

final class StudyReportTest {
  private static final Runner RUNNER = Runner.on(2);

  @TempDir Path out;

  @Test
  void chromiumDrawsAComparisonWithNamesAsText() throws Exception {
    Baseline tiny = Examples.tiny();
    var both =
        ImmutableMap.of(
            "<img src=a>", tiny.scenario(), "</script>", tiny.with(Map.of("nodes", "8")));
    StudyReport.write(Comparison.run(both, 3, RUNNER), out);

    Chromium page = Chromium.open(out.resolve(Page.FILE));

    page.assertDrawnWithoutFault(0);
    assertThat(page.dom())
        .contains(
            "Against &lt;img src=a&gt;, &lt;/script&gt; lowers mean wait",
            "Who loses and who gains");
  }

  @Test
  void chromiumDrawsASweep() throws Exception {
    SweepResult sweep =
        Sweep.of(Examples.BURST, Examples.axes("SuspendTime=60,600", "nodes.cloud=2,24"))
            .run(RUNNER);
    StudyReport.write(sweep, out);

    Chromium page =
        Chromium.open(out.resolve(Page.FILE), "--blink-settings=preferredColorScheme=0");

    page.assertDrawnWithoutFault(5);
    assertThat(page.dom())
        .contains("class=\"dark\"", "<td>" + sweep.samples().get(3).text("p95_wait_s") + "</td>");
  }

  @Test
  void chromiumDrawsAPlan() throws Exception {
    StudyReport.write(
        Planner.of(Examples.tiny(), Examples.axes("nodes=2..6"), "makespan").run(RUNNER), out);

    Chromium page = Chromium.open(out.resolve(Page.FILE));

    page.assertDrawnWithoutFault(1);
    assertThat(page.dom()).contains("The answer", "+NodeName=n[1-");
  }

  @Test
  void aRunsPageSaysWhereTheMoneyWentAndMarksEvictions() throws IOException {
    Summary summary =
        RunReport.write(ResultFolder.at(out), Examples.LAB.with(Map.of("spot.cpu", "1")));

    assertThat(out.resolve(Page.FILE))
        .content()
        .contains(
            "<td>Idle</td><td>"
                + Words.grouped(summary.toString().replaceFirst("(?s).* idle ([\\d.]+).*", "$1"))
                + "</td>")
        .contains(": eviction", "the cost leaves out disks and network");
  }
}
