package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.slurmtwin.model.Job.History.NEVER;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

class SacctTest {
  @TempDir Path folder;

  private Workload read(String text) {
    return Workload.read(Samples.write(folder, text));
  }

  private static Workload recorded(String release, String file) {
    return Workload.read(Path.of("src/test/resources/sacct", release, file));
  }

  private static Job job(Workload workload, String name) {
    return jobs(workload).stream().filter(job -> job.name().equals(name)).findFirst().orElseThrow();
  }

  private static String options(Workload workload, String name) {
    return Sbatch.format(job(workload, name).request());
  }

  @ParameterizedTest
  @ValueSource(strings = {"22.05", "24.11", "26.05"})
  void everyFormOfOneHistoryGivesTheSameJobs(String release) {
    Workload plain = recorded(release, "sacct-X-P.txt");

    assertThat(jobs(recorded(release, "sacct-p-trailing.txt")))
        .extracting(Job::request)
        .isEqualTo(jobs(plain).stream().map(Job::request).toList());
    assertThat(recorded(release, "sacct-P.txt").size()).isEqualTo(plain.size());
    assertThat(recorded(release, "sacct-X-P-duplicates.txt").size()).isEqualTo(plain.size() + 1);
    // This one was exported five hours west, and 22.05 leaves the offset out.
    Path west = Path.of("src/test/resources/sacct", release, "sacct-time-zone.txt");
    ZoneId given = ZoneId.of(release.equals("22.05") ? "-05:00" : "UTC");
    assertThat(Workload.read(west, ReadOptions.DEFAULT.withZone(given)).start())
        .isEqualTo(recorded(release, "sacct-time-epoch.txt").start())
        .isEqualTo(plain.start());
    assertThat(options(plain, "16"))
        .isEqualTo(
            "-p gpu -N1 -n2 --mem=2048 --gres=gpu:a100:3 -t 02:00:00 --account=physics --qos=normal");
    assertThat(options(recorded(release, "sacct-all-fields.txt"), "3"))
        .isEqualTo(
            "-p batch -N2 -n4 --mem=1000 -w 'c[01,09]' -t 01:00:00 --account=physics --qos=normal");
    assertThat(job(plain, "5").exitCode()).isEqualTo(127);
    assertThat(job(plain, "17+1").request().notModelled()).isEmpty();

    Workload json = recorded(release, "sacct.json");
    assertThat(jobs(json))
        .extracting(Job::name)
        .containsExactlyInAnyOrder("1", "3", "5", "12", "13", "13");
    long later =
        json.start().orElseThrow().getEpochSecond() - plain.start().orElseThrow().getEpochSecond();
    assertThat(job(json, "1").shifted(later))
        .extracting(Job::runtime, Job::user, Job::history)
        .containsExactly(
            job(plain, "1").runtime(),
            "alice",
            job(plain, "1").history().withUsage(job(json, "1").history().usage()));
    assertThat(job(json, "12").request().option("array")).hasValue("0-9");
    assertThat(job(json, "12").history()).matches(history -> !history.started());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          NNodes|NCPUS|ReqMem            ; 2|8|2800Mc        ; -N2 -n8 --mem-per-cpu=2800
          NNodes|NCPUS|ReqMem            ; 2|8|31000Mn       ; -N2 -n8 --mem=31000
          NNodes|NCPUS|ReqMem            ; 1|8|2147486448Mn  ; -N1 -n8 --mem-per-cpu=2800
          NNodes|NCPUS|ReqMem            ; 2|8|62.50G        ; -N2 -n8 --mem=32000
          NNodes|NCPUS|ReqMem            ; 1|8|182.62G       ; -N1 -n8 --mem=187000
          NNodes|NCPUS|ReqMem            ; 1|8|0?            ; -N1 -n8
          ReqNodes|NCPUS|ReqCPUS         ; 0.00K|1.50K|1     ; -n1536
          ReqNodes|NNodes|NCPUS|ReqMem   ; 1|3|8|16G         ; -n8 --mem-per-cpu=2047
          NNodes|NCPUS|ReqCPUS           ; 1|8|4             ; -N1 -n4 -c2
          NNodes|NCPUS|ReqGRES           ; 2|2|gpu:v100:2    ; -N2 -n2 --gres=gpu:v100:2
          ReqTRES|AllocTRES              ; cpu=1,gres/gpu=3,node=2|cpu=2,gres/gpu:a=3,gres/gpu=3,node=2 ; -N2 -n2 --gpus=3
          ReqCPUS|NCPUS|NNodes|SubmitLine; 4|64|2|sbatch -N1 --exclusive -c2 -p a x.sh -n9 ; -p a -N2 -n2 -c2 --exclusive
          Partition|SubmitLine           ; b|srun --pty -p a -l --hint=nomultithread sh ; -p b --threads-per-core=1 --no-requeue
          Comment|Constraints|JobName|QOS|State ; x y|z|a|b|n|m|q|FAILED ; --qos=q
          """)
  void asksForWhatTheJobTookUp(String header, String values, String expected) {
    Workload workload =
        read(
            "JobID|Submit|Elapsed|Timelimit|"
                + header
                + "\n1|9|5|Partition_Limit|"
                + values
                + "\n");

    assertThat(options(workload, "1")).endsWith(expected);
  }

  @Test
  void findsTheColumnsWhateverNamesHold() {
    Workload workload =
        read(
            """
            JobID|JobName|State|Constraints|Submit|Elapsed|SubmitLine
            1|a|b|COMPLETED|x|y|100|1-00:00:01|sbatch -c2 --wrap a | b
            second line
            2|two
            lines|FAILED||100|01:02.500|sbatch -c3 job.sh
            """);

    assertThat(jobs(workload)).extracting(Job::runtime).containsExactly(86_401L, 62L);
    assertThat(options(workload, "1")).isEqualTo("-c2 -C 'x|y' -t 1-00:01:00");
    assertThat(options(workload, "2")).isEqualTo("-c3 -t 00:02:00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"n[1,3],m1\",\"cpu=3,node=3\"", "n[1,3],m1,cpu=3,node=3"})
  void readsCsvWithOrWithoutQuotes(String lists) {
    Job job =
        job(
            read(
                "JobID,Submit,Start,End,NodeList,AllocTRES,State\n1,9,10,30,"
                    + lists
                    + ",COMPLETED\n"),
            "1");

    assertThat(job.history()).isEqualTo(new Job.History(0, 1, 21, "COMPLETED", "n[1,3],m1"));
    assertThat(job.request().resources().minNodes()).isEqualTo(3);
  }

  @Test
  void opensTheWindowWithJobsWaitingAndRunning() {
    Path file =
        Samples.write(
            folder,
            """
            7|2026-03-01T23:00:00|2026-03-01T23:00:00|2026-03-01T23:30:00|2026-03-02T01:00:01|COMPLETED|n1|
            8|2026-03-01T23:50:00|2026-03-02T01:10:00|2026-03-02T02:00:00|2026-03-02T02:00:00|CANCELLED by 7|None assigned|
            9|2026-03-02T01:01:00|Unknown|Unknown|Unknown|PENDING|None assigned|
            """);
    List<String> columns =
        List.of("JobID", "Submit", "Eligible", "Start", "End", "State", "NodeList%40");

    Workload workload =
        Workload.read(
            file, ReadOptions.DEFAULT.withColumns(columns).withZone(ZoneId.of("Europe/Oslo")));

    assertThat(workload.start()).hasValue(Instant.parse("2026-03-02T00:00:00Z"));
    assertThat(jobs(workload)).extracting(Job::submit).containsExactly(-7200L, -4200L, 60L);
    assertThat(jobs(workload))
        .extracting(Job::history)
        .containsExactly(
            new Job.History(-7200, -5400, 1, "COMPLETED", "n1"),
            new Job.History(600, NEVER, 3600, "CANCELLED", ""),
            new Job.History(NEVER, NEVER, NEVER, "PENDING", ""));
    assertThat(options(workload, "8")).endsWith("--begin=now+600");
    assertThat(options(workload, "9")).endsWith("--hold");
    assertThatThrownBy(() -> Workload.read(file)).hasMessageContaining("--columns");
  }

  @Test
  void keepsDependenciesOnKnownJobsAndLetsEligibleStandInForOthers() {
    Workload workload =
        read(
            """
            JobID|Submit|Eligible|Start|End|SubmitLine
            1|10|10|10|50|sbatch a.sh
            2|20|50|50|60|sbatch -d afternotok:1 a.sh
            3|20|70|70|80|sbatch --dependency=afterok:1:999 a.sh
            """);

    assertThat(options(workload, "2")).endsWith(":00 --dependency='afterany:{1}'");
    assertThat(options(workload, "3")).endsWith(":00 --begin=now+50");
    assertThat(workload.referencedNames()).containsExactly("1");
  }

  @Test
  void joinedExportsGiveEachJobOnce() {
    String header = "JobID|Submit|Start|End|Elapsed\n";
    Workload workload = read(header + "1|10|10|Unknown|5\n" + header + "1|10|10|50|40\n");

    assertThat(jobs(workload)).extracting(Job::runtime).containsExactly(40L);
    assertThat(workload.skipped()).containsExactly(entry("row that repeats another", 1L));
  }

  @Test
  void aBadRowIsNamedOrCountedAndSparesItsNeighbours() {
    Path file =
        Samples.write(
            folder,
            "JobID|Submit|Elapsed|JobName\n1|9|5|a\n2|9\n3|9|5|a\n4|2026-02-30T00:00:00|5|a\n5|9|soon|a\n");

    assertThatThrownBy(() -> Workload.read(file))
        .hasMessageContainingAll("jobs:3\n", "jobs:5:3", "jobs:6:5");
    Workload rest = Workload.read(file, ReadOptions.DEFAULT.skippingBadRows());
    assertThat(jobs(rest)).extracting(Job::name).containsExactly("1", "3");
    assertThat(rest.skipped()).containsExactly(entry("row cannot be read", 3L));
  }

  @Test
  void aSpreadsheetsTotalIsNoJob() {
    assertThatThrownBy(() -> read("JobID,Submit,ElapsedRaw\n1,9,5\nTotal,9,5\n"))
        .hasMessageContaining("'Total' is not a job's id");
  }

  @Test
  void refusesJsonThatIsCutShortOrNoHistory() {
    assertThatThrownBy(() -> read("{\"jobs\": [{\"job_id\": 1"))
        .hasMessageContaining("not valid JSON");
    assertThatThrownBy(() -> read("{\"nodes\": []}")).hasMessageContaining("no list called jobs");
    assertThatThrownBy(() -> read("{\"jobs\": [{\"submit_time\": 1}]}"))
        .hasMessageContaining("from squeue");
    assertThatThrownBy(() -> read("{\"jobs\": [7]}")).hasMessageContaining("not a job's id");
  }
}
