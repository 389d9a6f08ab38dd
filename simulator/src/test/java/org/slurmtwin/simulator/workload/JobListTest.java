package org.slurmtwin.simulator.workload;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.slurmtwin.simulator.workload.Samples.job;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;

class JobListTest {
  private static final String CLEAN =
      "name,submit,runtime,options\nb,60,5,\"-p x,y\"\na,0,90,-n2\n";
  private static final List<Job> JOBS = List.of(job("a", 0, 90, "-n2"), job("b", 60, 5, "-p x,y"));

  @TempDir Path folder;

  private Workload read(String text) {
    return Workload.read(Samples.write(folder, text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\ufeffname,submit,runtime,options\r\nb,60,5,\"-p x,y\"\r\n\r\n,,,\r\na,0,90,-n2",
        "name,submit,runtime,options\rb,60,5,\"-p x,y\"\ra,0,90,-n2\r",
        "My jobs\n;;;\nOptions;Name;Run Time;SUBMIT;\n-p x,y; b ;5.0;1m;\n-n2;a;00:01:30;0;\n",
        "\"name\"\t\"submit\"\t\"runtime\"\t\"options\"\n# note\na\t0\t90\t\"-n\n2\"\nb\t60\t5\t\"-p \"\"x,y\"\"\"\n"
      })
  void readsAListHoweverItWasSaved(String text) {
    assertThat(jobs(read(text))).isEqualTo(JOBS);
  }

  @Test
  void readsGzippedUtf16AndRefusesItWhenCutShort() throws IOException {
    Path file = folder.resolve("jobs.csv");
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(CLEAN.getBytes(UTF_16));
    }
    assertThat(jobs(Workload.read(file))).isEqualTo(JOBS);

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    assertThatThrownBy(() -> Workload.read(file)).hasMessageContaining("cut short");
  }

  @Test
  void sharesEqualRequestsAndResources() {
    List<Job> jobs =
        jobs(read("submit,runtime,options\n0,1,-n2 -t1\n0,1,-t 1 -n 2\n0,1,-n2 -t2\n"));

    assertThat(jobs).extracting(Job::name).containsExactly("1", "2", "3");
    assertThat(jobs.get(1).request()).isSameAs(jobs.get(0).request());
    assertThat(jobs.get(2).request().resources()).isSameAs(jobs.get(0).request().resources());
  }

  @Test
  void knowsTheNamesThatJobsReferTo() {
    Workload workload = read("name,submit,runtime,options\na,0,1,\nb,0,1,-d afterok:{a}\n");

    assertThat(workload.referencedNames()).containsExactly("a");
    assertThat(workload.hasName("b")).isTrue();
    assertThat(workload.hasName("c")).isFalse();
    assertThatThrownBy(() -> read("submit,runtime,options\n0,1,-d afterok:{a}\n"))
        .hasMessageContainingAll("no job is named a", "jobs:2");
  }

  @Test
  void reportsEveryFaultWithItsPlaceOrSkipsItsRow() {
    Path file =
        Samples.write(
            folder, "submit,runtime,options\nx,-1,\n0,1,\"-n1 --nodse=2\"\n0,1,-p a,b\n5,1,\n");

    assertThatThrownBy(() -> Workload.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(
            "jobs:2:1", "jobs:2:3", "jobs:3:10", "did you mean --nodes?", "jobs:4");
    assertThat(Workload.read(file, ReadOptions.DEFAULT.skippingBadRows()).skipped())
        .containsExactly(entry("row cannot be read", 3L));
  }

  @Test
  void refusesWhatIsNoList() {
    assertThatThrownBy(() -> read("name,submit\n")).hasMessageContaining("column runtime");
    assertThatThrownBy(() -> read("submit,runtime,optons\n")).hasMessageContaining("mean options");
    assertThatThrownBy(() -> read("")).hasMessageContaining("no jobs");
    assertThatThrownBy(() -> read("PK\0\0")).hasMessageContaining("not a text file");
    assertThatThrownBy(() -> read("submit,runtime\n\"1,2\n")).hasMessageContaining("never closed");
    assertThatThrownBy(() -> read("submit,runtime\n" + "x,1\n".repeat(99)))
        .hasMessageContaining("after 50 errors");
    assertThatThrownBy(() -> read("submit,runtime\n" + "1".repeat(5 << 20)))
        .hasMessageContaining("longer than 4 MiB");
  }
}
