package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.simulator.workload.Samples.jobs;
import static org.slurmtwin.simulator.workload.Samples.write;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.Job;

/** What jobs used, from TotalCPU and MaxRSS. */
class UsageTest {
  private static final String HEADER =
      "JobID|Submit|Start|End|State|NNodes|NCPUS|NTasks|TotalCPU|MaxRSS\n";
  private static final String JOB = "1|1700000000|1700000000|1700001000|%s|2|8||01:00:00.500|\n";

  @TempDir Path folder;

  /** Each step is "name from to nodes tasks MaxRSS". */
  private Workload export(String state, String... steps) {
    var text = new StringBuilder(HEADER + JOB.formatted(state));
    for (String step : steps) {
      String[] is = step.split(" ", -1);
      long from = 1_700_000_000 + Long.parseLong(is[1]);
      long to = 1_700_000_000 + Long.parseLong(is[2]);
      text.append(
          "%s|%d|%d|%d|COMPLETED|%s|8|%s|00:01|%s\n"
              .formatted(is[0], from, from, to, is[3], is[4], is[5]));
    }
    return Workload.read(write(folder, text.toString()));
  }

  private static Job.Usage usage(Workload workload) {
    return jobs(workload).get(0).history().usage();
  }

  @Test
  void memoryIsThatOfTheStepsThatRunTogetherOnANode() {
    assertThat(usage(export("COMPLETED", "1.batch 0 1000 1 1 2097152K")))
        .isEqualTo(new Job.Usage(3600, 2048));
    assertThat(usage(export("COMPLETED", "1.0 0 1000 2 5 1G")).memoryMb()).isEqualTo(3 * 1024);
    assertThat(usage(export("COMPLETED", "1.0 0 500 1 1 100M", "1.1 500 900 1 1 300M")).memoryMb())
        .isEqualTo(300);
    assertThat(
            usage(export("COMPLETED", "1.0 0 600 1 1 100M", "1.1 500 900 1 1 314572800"))
                .memoryMb())
        .isEqualTo(400);
  }

  @Test
  void whatAKillMayHaveHiddenIsUnknown() {
    assertThat(usage(export("TIMEOUT", "1.batch 0 1000 1 1 1G"))).isEqualTo(new Job.Usage(0, 1024));
    assertThat(usage(export("OUT_OF_MEMORY", "1.batch 0 1000 1 1 1G")))
        .isEqualTo(Job.Usage.UNKNOWN);
  }

  @Test
  void whatIsAssumedOrLeftOutIsCounted() {
    Workload noTasks = export("COMPLETED", "1.0 0 1000 2  1G");
    assertThat(usage(noTasks).memoryMb()).isEqualTo(4 * 1024);
    assertThat(noTasks.assumptions()).anyMatch(note -> note.startsWith("no column NTasks"));

    Workload unreadable = export("COMPLETED", "1.0 0 1000 1 1 1,5G");
    assertThat(usage(unreadable)).isEqualTo(Job.Usage.UNKNOWN);
    assertThat(unreadable.assumptions()).anyMatch(note -> note.contains("MaxRSS cannot be read"));

    Workload stray = export("COMPLETED", "11.0 0 1000 1 1 1G");
    assertThat(usage(stray).memoryMb()).isZero();
    assertThat(stray.assumptions()).anyMatch(note -> note.contains("does not follow its job"));
  }

  /**
   * On Slurm 26.05, the jobs held 100 MB in each of two tasks; 200 MB; a CPU for 3 s; and 50 and
   * 150 MB in two steps at once. Their shells and srun add a little.
   */
  @ParameterizedTest
  @ValueSource(strings = {"sacct.txt", "sacct.json.gz"})
  void realJobsUsedWhatTheyWereMadeTo(String file) {
    assertThat(jobs(Workload.read(Path.of("src/test/resources/exports/usage", file))))
        .extracting(job -> job.history().usage())
        .containsExactly(
            new Job.Usage(0, 226),
            new Job.Usage(0, 209),
            new Job.Usage(2, 4),
            new Job.Usage(0, 236));
  }

  @Test
  void aJobListKeepsIt() throws IOException {
    var text = new StringWriter();
    JobListWriter.write(export("COMPLETED", "1.batch 0 1000 1 1 2G"), text);

    assertThat(usage(Workload.read(write(folder, text.toString()))))
        .isEqualTo(new Job.Usage(3600, 2048));
  }

  @ParameterizedTest
  @CsvSource({
    "0,5,2G,is not a size",
    "0,5,10.584,is not a size",
    "0,-5,20,negative",
    "'',5,20,no true_start"
  })
  void aJobListsBadUsageIsRefused(String start, String cpu, String memory, String message) {
    Path file =
        write(
            folder,
            "submit,runtime,true_start,true_cpu_time,true_memory_mb\n0,9,"
                + String.join(",", start, cpu, memory));

    assertThatThrownBy(() -> Workload.read(file)).hasMessageContaining(message);
  }
}
