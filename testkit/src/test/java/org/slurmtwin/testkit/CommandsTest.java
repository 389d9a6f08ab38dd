package org.slurmtwin.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.JobState;

class CommandsTest {
  private static final String CONF =
      """
      ClusterName=lab
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory
      DefMemPerCPU=500
      NodeName=c[01-14] CPUs=4 Sockets=1 CoresPerSocket=4 RealMemory=8000 Features=x86,ib
      PartitionName=batch Nodes=ALL Default=YES MaxTime=2-00:00:00 DefaultTime=01:00:00
      PartitionName=debug Nodes=c[01-02] MaxTime=30 PriorityJobFactor=2
      """;

  @ParameterizedTest
  @CsvSource({"24.11, 3", "26.05, 0"})
  void jobsOfTheRecordingGetItsLines(String release, int laterBy) throws IOException {
    TestCluster cluster = story();
    cluster.advance(ofSeconds(laterBy));
    for (var command :
        Map.of(
                "squeue.txt",
                "squeue",
                "squeue-long.txt",
                "squeue --long",
                "sacct.txt",
                "sacct -a -j 1,2")
            .entrySet()) {
      List<String> ours = shapes(cluster.run(command.getValue()).out());
      assertThat(ours).hasSizeGreaterThan(3);
      assertThat(shapes(recorded(release, command.getKey())))
          .as(command.getValue())
          .containsAll(ours);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "nodes, NodeName=c04",
    "jobs, JobName=on-draining",
    "jobs, JobName=held",
    "partitions, PartitionName=debug"
  })
  void scontrolShowsSlurmsFieldsInSlurmsOrder(String kind, String marker) throws IOException {
    List<String> ours = fields(story().run("scontrol show " + kind).out(), marker);

    assertThat(ours).hasSizeGreaterThan(12);
    assertThat(fields(recorded("26.05", "scontrol-" + kind + ".txt"), marker))
        .containsSubsequence(ours);
  }

  @Test
  void aRequeuedJobHasARowForEachRunOnlyWithDuplicates() {
    TestCluster cluster = TestCluster.of(CONF);
    cluster.advanceTo(10);
    String job = cluster.submit("", Duration.ofMinutes(10));
    cluster.advanceTo(20);
    cluster.inject(
        "scontrol update NodeName=" + cluster.job(job).nodes() + " State=DOWN Reason='no fan'");
    cluster.runToEnd();

    assertThat(cluster.run("sacct -nXPD -o jobid,state").out())
        .isEqualTo("1|NODE_FAIL\n1|COMPLETED\n");
    assertThat(cluster.run("sacct -nXP -o state,elapsed").out()).isEqualTo("COMPLETED|00:10:00\n");
    assertThat(cluster.run("sinfo -hR -o '%E %D'").out()).isEqualTo("no fan 1\n");
  }

  @Test
  void failsAsSlurmDoesAndRefusesWhatItCannotKnow() {
    TestCluster cluster = story();

    assertThat(cluster.run("scontrol show node nope"))
        .isEqualTo(new Printed("Node nope not found\n", "", 1));
    assertThat(cluster.run("squeue -j 9999").err())
        .isEqualTo("slurm_load_jobs error: Invalid job id specified\n");
    assertThatThrownBy(() -> cluster.run("squeue --iterate 5"))
        .hasMessage(
            "squeue: error: --iterate in a call from Java is not supported by slurmtwin emulate");
    assertThatThrownBy(() -> cluster.run("ls")).hasMessage("ls: command not found");
    assertThatThrownBy(() -> cluster.run("srun true")).hasMessageContaining("would wait forever");
    cluster.inject("crash ctl");
    assertThat(cluster.run("sinfo").err())
        .isEqualTo("slurm_load_partitions: Unable to contact slurm controller (connect failure)\n");
  }

  @Test
  void whatCommandsSubmitAndChangeIsPartOfTheReplay() {
    TestCluster cluster = TestCluster.of(CONF);
    cluster.advanceTo(10);
    assertThat(cluster.run("SLURMTWIN_RUNTIME=10m sbatch -N2 --wrap true").out())
        .isEqualTo("Submitted batch job 1\n");
    cluster.run("sbatch -t 30 --wrap true");
    cluster.run("sbatch --wrap true");
    cluster.advanceTo(60);
    assertThat(cluster.run("scancel 3")).isEqualTo(new Printed("", "", 0));
    assertThat(cluster.run("scontrol update JobId=2 TimeLimit=20").status()).isZero();
    cluster.runToEnd();
    TestCluster replay = TestCluster.of(cluster.trial());
    replay.runToEnd();

    String sacct = "sacct -nXP -o jobid,state%9,timelimit,end";
    assertThat(cluster.run(sacct).out())
        .matches("1.COMPLETED.*\n2.TIMEOUT.00:20:00.*\n3.CANCELLED.*\n");
    assertThat(replay.run("sacct -nXP -o jobid,timelimit,end"))
        .isEqualTo(cluster.run("sacct -nXP -o jobid,timelimit,end"));
  }

  @Test
  void sacctCoversTheWholeRun() {
    TestCluster cluster = TestCluster.of(CONF);
    cluster.submit("-J early", Duration.ofMinutes(1));
    cluster.advance(Duration.ofDays(3));

    assertThat(cluster.run("sacct -nXP -o jobname").out()).isEqualTo("early\n");
    assertThat(cluster.run("sacct -nXP -o jobname -s CD").out()).isEqualTo("early\n");
    assertThat(cluster.run("sacct -nXP -o jobname -S today").out()).isEmpty();
  }

  private static TestCluster story() {
    TestCluster cluster = TestCluster.of(CONF);
    cluster.advanceTo(10);
    submit(cluster, "too-slow", "alice", "-A physics -t 1", 600);
    submit(cluster, "on-draining", "bob", "-A chem -w c05", 600);
    submit(cluster, "held", "bob", "-A chem --hold", 1);
    submit(cluster, "later", "carol", "-A arts --begin=now+1day", 1);
    cluster.advanceUntil(() -> cluster.job("on-draining").state() == JobState.RUNNING);
    cluster.inject(
        "scontrol update NodeName=c04 State=DRAIN Reason='bad DIMM slot=A3 | ticket #42, State=unknown'");
    cluster.advance(ofSeconds(155));
    return cluster;
  }

  private static void submit(
      TestCluster cluster, String name, String user, String options, long runtime) {
    cluster.submit(new Job(name, 0, runtime, user, Sbatch.parse(options), 0));
  }

  /** Lines without their ids, which depend on the jobs before. */
  private static List<String> shapes(String text) {
    return undated(text)
        .lines()
        .map(line -> line.replaceFirst("^ *\\d+(\\.batch|_\\S+|) *", "$1 ") + line.length())
        .toList();
  }

  /** The words of one record, with the values that depend on the moment or the host left out. */
  private static List<String> fields(String text, String marker) {
    String record =
        Splitter.on("\n\n")
            .splitToStream(text)
            .filter(it -> it.contains(marker))
            .findFirst()
            .orElseThrow();
    return Splitter.on(CharMatcher.whitespace())
        .omitEmptyStrings()
        .splitToStream(undated(record))
        .map(
            word ->
                word.replaceFirst(
                    "^(JobId|UserId|GroupId|Licenses(Alloc)?|RunTime|Priority|QOS|Node(Addr|HostName)|Alloc(TRES|Node:Sid)|SubmitLine|WorkDir|StdOut|OS|FreeMem|CPULoad|Scheduler)=.*",
                    "$1"))
        .toList();
  }

  private static String undated(String text) {
    return text.replaceFirst("^\\w{3} \\w{3} \\d\\d .*", "date")
        .replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}", "stamp");
  }

  private static String recorded(String release, String file) throws IOException {
    return Files.readString(Path.of("src/test/resources/output", release, file));
  }
}
