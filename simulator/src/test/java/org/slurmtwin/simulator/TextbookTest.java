package org.slurmtwin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Samples;

class TextbookTest {
  @Test
  void easyLetsAJobPassOnlyIfTheHeadIsNotDelayed() {
    var story =
        new Story(Story.scenario(Story.FOUR_NODES).withPolicy(SchedulingPolicy.easy()))
            .submit("running", 0, 600, "-n16 -t 10")
            .submit("head", 1, 60, "-n28 -t 1")
            .submit("tooLong", 2, 60, "-n8 -t 20")
            .submit("spare", 3, 60, "-n4 -t 20")
            .submit("short", 4, 60, "-n8 -t 5");
    story.run();
    assertThat(Stream.of("head", "tooLong", "spare", "short").map(story::start))
        .containsExactly(600L, 660L, 3L, 4L);
  }

  @ParameterizedTest
  @CsvSource({
    "kth-sp2, KTH-SP2-1996-2.1-cln, 1",
    "kth-sp2, KTH-SP2-1996-2.1-cln, 2",
    "sdsc-sp2, SDSC-SP2-1998-4.2-cln, 1",
    "sdsc-sp2, SDSC-SP2-1998-4.2-cln, 2"
  })
  void everyWaitIsThePublishedOne(String baseline, String trace, int column) throws IOException {
    Map<String, Long> expected = new HashMap<>();
    try (var rows =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(
                    Files.newInputStream(
                        Samples.publicData("traces/swf-baselines-" + baseline + ".csv.gz"))),
                UTF_8))) {
      rows.lines()
          .skip(1)
          .map(row -> row.split(",", -1))
          .forEach(row -> expected.put(row[0], Long.parseLong(row[column])));
    }
    Scenario scenario =
        new ScenarioReader().readTrace(Samples.publicData("traces/swf/" + trace + ".swf.gz"));
    Map<String, Long> waits = new HashMap<>();

    Simulation.of(
            scenario.withPolicy(column == 1 ? SchedulingPolicy.fcfs() : SchedulingPolicy.easy()))
        .listen(
            event -> {
              if (event instanceof Event.JobStarted started) {
                waits.put(started.name(), started.time() - started.job().submit());
              }
            })
        .run();

    assertThat(waits).hasSizeGreaterThan(28_000).isEqualTo(expected);
  }
}
