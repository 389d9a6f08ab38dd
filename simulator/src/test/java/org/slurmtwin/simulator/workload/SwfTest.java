package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

class SwfTest {
  @TempDir Path folder;

  @Test
  void preparesJobsAsTheTextbookBaselinesDo() {
    Workload workload =
        Workload.read(
            Samples.write(
                folder,
                """
                ; MaxProcs: 8 (batch partition; 16 in all)
                ; UnixStartTime: 1000
                  9 5 -1 70  2 1.50 -1 -1 61 -1 1 -1 -1 -1 -1 -1 -1 -1
                  7 5  3 30  2   -1 -1  4 -1 -1 0 12 -1 -1 -1 -1 -1 -1
                  1 0  0  0  2   -1 -1  2 60 -1 5  1 -1 -1 -1 -1 -1 -1
                  2 0  0 10  9   -1 -1  9 60 -1 1  1 -1 -1 -1 -1 -1 -1
                """));

    assertThat(jobs(workload))
        .containsExactly(
            new Job(
                "7",
                5,
                30,
                "u12",
                JobRequest.ofTasks(4, new TimeLimit(30)),
                0,
                new Job.History(5, 8, 38, "FAILED", "")),
            new Job("9", 5, 61, "user", JobRequest.ofTasks(2, new TimeLimit(61)), 0));
    assertThat(workload.processors()).hasValue(8);
    assertThat(workload.start()).hasValue(Instant.ofEpochSecond(1000));
    assertThat(workload.skipped())
        .containsExactly(entry("no run time", 1L), entry("wider than the machine", 1L));
  }

  @Test
  void namesEachBadLine() {
    Path file = Samples.write(folder, "; MaxProcs: 8\n1 0 0 5\n2 0 x" + " 1".repeat(15) + "\n");

    assertThatThrownBy(() -> Workload.read(file))
        .hasMessageContainingAll("has 4 fields", "jobs:3:5", "field 3");
  }

  @Test
  void keepsRequestsBeyondItsTable() {
    var text = new StringBuilder();
    for (int i = 1; i <= 40_000; i++) {
      text.append(i + " 0 0 1 2 -1 -1 2 " + i + " -1 1 " + i + " -1 -1 -1 -1 -1 -1\n");
    }

    List<Job> jobs = jobs(Workload.read(Samples.write(folder, text.toString())));

    assertThat(jobs.get(39_999).request()).isEqualTo(JobRequest.ofTasks(2, new TimeLimit(40_000)));
    assertThat(jobs.get(39_999).request().resources()).isSameAs(jobs.get(0).request().resources());
    assertThat(jobs.get(39_999).user()).isEqualTo("u40000");
  }

  @ParameterizedTest
  @CsvSource({
    "KTH-SP2-1996-2.1, 28467, 100",
    "SDSC-SP2-1998-4.2, 54034, 128",
    "CTC-SP2-1996-3.1, 77205, 338",
    "CEA-Curie-2011-2.1, 295540, 93312",
    "LLNL-Thunder-2007-1.1, 113613, 4008",
    "NASA-iPSC-1993-3.1, 18066, 128"
  })
  void readsTheArchivesTraces(String name, int size, int processors) {
    Workload workload = Workload.read(Samples.publicData("traces/swf/" + name + "-cln.swf.gz"));

    assertThat(workload.size()).isEqualTo(size);
    assertThat(workload.processors()).hasValue(processors);
    assertThat(jobs(workload).stream().mapToLong(Job::submit).toArray()).hasSize(size).isSorted();
  }
}
