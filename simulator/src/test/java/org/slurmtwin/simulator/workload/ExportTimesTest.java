package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.Scenario;

/** Time 0, time zones and changes of the clocks. */
class ExportTimesTest {
  private static final String HEADER = "JobID|Submit|Start|End|ElapsedRaw\n";

  @TempDir Path folder;

  private Workload read(String rows) {
    return Workload.read(Samples.write(folder, HEADER + rows));
  }

  private Workload read(String rows, String zone) {
    return Workload.read(
        Samples.write(folder, HEADER + rows), ReadOptions.DEFAULT.withZone(ZoneId.of(zone)));
  }

  /** Each row is an id and its submission, start and end; the last column is time 0. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "nothing is missing though days pass, 1 1000 1000 400000; 2 2000 400000 400100, 1000",
    "a job waited for one that is missing, 7 1000 1000 90000; 8 2000 50000 95000, 89999",
    "a job waited on an empty cluster, 7 1000 90000 90100; 8 50000 50000 90000, 89999",
    "no job comes before the first, 1 1000 50000 90000, 1000",
    "ids are missing, 1 1000 1000 90000; 40 50000 50000 95000, 89999",
    "an array's tasks have ids of their own, 1_1 1000 1000 9000; 1_2 1000 1000 9000; 3 2000 2000 9000, 1000"
  })
  void timeZeroIsWhereTheExportIsCompleteInAnyZone(String name, String jobs, long zero) {
    String rows = jobs.replace("; ", "|\n").replace(' ', '|') + "|\n";

    assertThat(read(rows).start()).hasValue(Instant.ofEpochSecond(zero));
    for (String zone : List.of("Europe/Oslo", "America/Los_Angeles", "Asia/Kathmandu")) {
      assertThat(read(rows, zone).start()).hasValue(Instant.ofEpochSecond(zero));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Oslo,         2026-10-25, 01:50, 02:30, 03:30, 3600, 6000, 3600",
    "Europe/Oslo,         2026-10-25, 01:50, 02:30, 03:30, 7200, 2400, 7200",
    "Europe/Oslo,         2026-10-25, 01:00, 01:30, 02:30, 7200, 1800, 7200",
    "Europe/Oslo,         2026-10-25, 01:00, 02:10, 02:40, 5400, 4200, 5400",
    "Europe/Oslo,         2026-10-25, 02:50, 02:10, 02:40, 1800, 1200, 1800",
    "Europe/Oslo,         2026-10-25, 01:50, 02:30, 03:30, 3000, 6000, 3600",
    "America/New_York,    2026-11-01, 00:50, 01:30, 02:30, 3600, 6000, 3600",
    "Australia/Lord_Howe, 2026-04-05, 01:10, 01:40, 02:40, 3600, 3600, 3600",
    "Europe/Oslo,         2026-03-29, 01:50, 03:10, 03:30, 1200, 1200, 1200"
  })
  void theOtherColumnsSettleTheRepeatedHour(
      String zone,
      String day,
      String submit,
      String start,
      String end,
      long elapsed,
      long wait,
      long held) {
    String row =
        "1|%1$sT%2$s:00|%1$sT%3$s:00|%1$sT%4$s:00|%5$d\n"
            .formatted(day, submit, start, end, elapsed);

    Workload workload = read(row, zone);

    Job job = jobs(workload).get(0);
    Job.History past = Objects.requireNonNull(job.history());
    assertThat(past.start() - job.submit()).isEqualTo(wait);
    assertThat(past.end() - past.start()).isEqualTo(held);
    assertThat(workload.assumptions()).noneMatch(note -> note.contains("SLURM_TIME_FORMAT"));
  }

  @Test
  void theOrderOfIdsSettlesJobsWithinTheRepeatedHourAndTheRestAreCounted() {
    Workload workload =
        read(
            """
            1|2026-10-25T02:50:00|2026-10-25T02:50:00|2026-10-25T02:51:00|60
            2|2026-10-25T02:05:00|2026-10-25T02:05:00|2026-10-25T02:06:00|60
            3|2026-10-25T02:55:00|2026-10-25T02:55:00|2026-10-25T02:56:00|60
            """,
            "Europe/Oslo");

    assertThat(jobs(workload)).extracting(Job::submit).containsExactly(0L, 900L, 3900L);
    assertThat(workload.assumptions())
        .anyMatch(note -> note.contains("passes twice") && note.endsWith("(1 job)"));
  }

  @Test
  void jobsOfOneSecondQueueByTheirIds() {
    assertThat(jobs(read("1|9|9|20|\n10|9|9|20|\n2_1|9|9|20|\n2_2|9|9|20|\n")))
        .extracting(Job::name)
        .containsExactly("1", "2_1", "2_2", "10");
  }

  @Test
  void aChangeOfTheClocksIsNotReadAsUtc() {
    String row = "1|2026-03-29T01:00:00|2026-03-29T01:30:00|2026-03-29T03:30:00|3600\n";

    assertThatThrownBy(() -> read(row)).hasMessageContainingAll("clocks changed", "--time-zone");
    assertThat(read(row, "UTC").size()).isEqualTo(1);
  }

  @Test
  void localOutagesNeedAZoneUnlessTheJobsHaveNoneEither() throws IOException {
    List<Path> events =
        List.of(
            Files.writeString(
                folder.resolve("events"),
                "NodeName|TimeStart|TimeEnd|State\nn1|2026-03-02T01:00:00|2026-03-02T02:00:00|DOWN\n"));
    Cluster cluster = Cluster.uniform("n1", NodeSpec.of(4, 1000));
    Scenario absolute = Scenario.of(cluster, read("1|1772409600|1772409600|1772409660|60\n"));
    Scenario local =
        Scenario.of(
            cluster, read("1|2026-03-02T00:00:00|2026-03-02T00:00:00|2026-03-02T00:01:00|60\n"));

    assertThatThrownBy(() -> absolute.withOutages(events, null))
        .hasMessageContaining("--time-zone");
    assertThat(absolute.withOutages(events, ZoneId.of("+01:00")).eventTimes())
        .containsExactly(0L, 3600L);
    assertThat(local.withOutages(events, null).eventTimes()).containsExactly(3600L, 7200L);
  }
}
