package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.slurmtwin.simulator.workload.Samples.job;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

class WorkloadsTest {
  private static final Path EXPORT =
      Path.of(System.getProperty("slurmtwin.root", ".."), "examples/history/sacct.txt");
  private static final long DAY = 86_400;
  private static final WorkloadModel MODEL = WorkloadModel.typical(64, 1200, 1.5, 20);

  @TempDir Path folder;

  private static String text(WorkloadFormat format, Workload workload) throws IOException {
    var out = new StringWriter();
    format.write(workload, out);
    return out.toString();
  }

  @Test
  void aJobListKeepsAllOfAnExport() throws IOException {
    Workload export = Workload.read(EXPORT);

    Workload list = Workload.read(Samples.write(folder, text(WorkloadFormat.CSV, export)));

    assertThat(jobs(list)).hasSize(8).isEqualTo(jobs(export));
    assertThat(list.start()).isEqualTo(export.start());
  }

  @Test
  void namesStayTextInAJobList() throws IOException {
    List<Job> jobs =
        List.of(job("=1+1", 0, 1, "-J 'a \"b\"'"), job("#a,b", 0, 1, "").withUser("'@x"));

    String text = text(WorkloadFormat.CSV, Workload.of(jobs));

    assertThat(text).contains("\n'=1+1,");
    assertThat(jobs(Workload.read(Samples.write(folder, text)))).isEqualTo(jobs);
  }

  @Test
  void swfKeepsSizesAndTimes() throws IOException {
    assertThat(text(WorkloadFormat.SWF, Workload.read(EXPORT)).lines())
        .contains(
            "; UnixStartTime: 1772395200",
            "2 12600 23402 7200 32 -1 -1 32 14400 -1 1 2 1 -1 1 1 -1 -1");
  }

  @Test
  void aWindowKeepsWhatWasAliveAndMendsDependencies() {
    Workload window = Workloads.window(Workload.read(EXPORT), 12 * 3600 + 2, 13 * 3600);

    assertThat(jobs(window)).extracting(Job::name).containsExactly("103", "106");
    assertThat(jobs(window).get(0).request().options().values())
        .doesNotContainKeys("dependency", "begin");
    assertThat(WorkloadProfile.of(window))
        .extracting(WorkloadProfile::waitingAtTimeZero, WorkloadProfile::runningAtTimeZero)
        .containsExactly(1L, 1L);
    assertThat(window.skipped()).containsExactly(entry("outside the window", 6L));
    assertThat(window.referencedNames()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "partition=gpu,k*;104_1 104_2 106",
        "gres=gpu;106",
        "feature=cache;104_1 104_2",
        "state=cancelled;107",
        "min-cpus=64;107 108",
        "max-time=30;103",
        "min-runtime=6h;101"
      })
  void filters(String condition, String names) {
    assertThat(jobs(Workloads.filter(Workload.read(EXPORT), JobFilter.parse(condition))))
        .extracting(Job::name)
        .containsExactly(names.split(" "));
  }

  @Test
  void aNodeMatchesTheJobsThatHoldItAtTimeZero() {
    Workload night = Workloads.window(Workload.read(EXPORT), 3600, Long.MAX_VALUE);

    assertThat(jobs(Workloads.filter(night, JobFilter.parse("node=c[3-9]"))))
        .extracting(Job::name)
        .containsExactly("101");
  }

  @Test
  void anonymizingHidesNamesAndKeepsDependencies() {
    Workload hidden =
        Workloads.anonymize(
            Workload.of(
                List.of(
                    job("secret", 0, 1, "-A lab -J cure -L tool:2 -p gpu").withUser("ann"),
                    job("next", 1, 1, "-d afterok:{secret} --reservation=ann"))));

    assertThat(jobs(hidden))
        .extracting(job -> job.name() + " " + job.user() + " " + Sbatch.format(job.request()))
        .containsExactly(
            "j1 user1 -p gpu --account=account1 --job-name=name1 --licenses=license1:2",
            "j2 user2 --dependency='afterok:{j1}' --reservation=reservation1");
    assertThat(hidden.referencedNames()).containsExactly("j1");
  }

  @ParameterizedTest
  @CsvSource({"0.5", "2.3"})
  void scalingMultipliesTheJobs(double factor) {
    Workload source = MODEL.generate(7 * DAY, 1);

    Workload scaled = Workloads.scale(source, factor, 1);

    assertThat((double) scaled.size()).isCloseTo(source.size() * factor, withinPercentage(4));
    assertThat(jobs(scaled))
        .hasSize((int) scaled.size())
        .extracting(Job::name)
        .doesNotHaveDuplicates();
  }

  @Test
  void generatesTheSameJobsForASeed() {
    List<Job> jobs = jobs(MODEL.generate(DAY, 1));

    assertThat(jobs)
        .isEqualTo(jobs(MODEL.generate(DAY, 1)))
        .isNotEqualTo(jobs(MODEL.generate(DAY, 2)));
    assertThat(jobs).extracting(Job::submit).isSorted();
  }

  @Test
  void fittingFindsTheModelThatMadeATrace() {
    Workload trace = MODEL.generate(70 * DAY, 1);

    WorkloadModel fitted = WorkloadModel.fit(trace);

    assertThat(fitted.jobsPerDay()).isCloseTo(1000, withinPercentage(5));
    assertThat(fitted.meanBurst()).isCloseTo(3, withinPercentage(10));
    assertThat(fitted.weekCycle().get(14))
        .isGreaterThan(3 * fitted.weekCycle().get(2))
        .isGreaterThan(1.5 * fitted.weekCycle().get(5 * 24 + 14));
    assertThat(WorkloadProfile.of(fitted.generate(70 * DAY, 2)).cpuHours())
        .isCloseTo(WorkloadProfile.of(trace).cpuHours(), withinPercentage(15));
  }
}
