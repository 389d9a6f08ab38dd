package org.slurmtwin.testkit.output;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.testkit.Printed;
import org.slurmtwin.testkit.TestCluster;

class RecordedOutputTest {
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
  @ValueSource(strings = {"24.11", "26.05"})
  void sinfoPrintsTheRecordedNodesAsSlurmDid(String release) throws IOException {
    Cluster cluster =
        SlurmConf.reader()
            .lenient()
            .parse(Map.of("slurm.conf", recorded(release, "slurm.conf")))
            .cluster();
    List<NodeRow> nodes = new ArrayList<>();
    for (Node node : cluster.nodes()) {
      recorded(release, "sinfo-O.txt")
          .lines()
          .map(line -> line.split("\\|", 12))
          .filter(cells -> cells[0].equals(node.name()))
          .limit(1)
          .forEach(
              cells ->
                  nodes.add(new NodeRow(node, cells[4], 0, 0, cells[11].replace("none", ""), 0)));
    }
    Map<String, String> commands =
        Map.of(
            "sinfo.txt", "sinfo",
            "sinfo-hN.txt", "sinfo -hN",
            "sinfo-Nl.txt", "sinfo -N -l",
            "sinfo-s.txt", "sinfo -s",
            "sinfo-R.txt", "sinfo -R",
            "sinfo-exporter.txt", "sinfo -h -o '%N|%D|%R|%E|%T'");
    for (var command : new TreeMap<>(commands).entrySet()) {
      var options = new Options(ShellWords.split(command.getValue()), Sinfo.OPTIONS);
      assertThat(undated(Sinfo.run(options, cluster.partitions(), nodes, 0).out()))
          .as(command.getValue())
          .isEqualTo(undated(recorded(release, command.getKey())));
    }
  }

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
    assertThatThrownBy(() -> cluster.run("sinfo -O freemem"))
        .hasMessage("the field freemem is not modelled");
    assertThatThrownBy(() -> cluster.run("squeue --json"))
        .hasMessage("squeue --json is not modelled");
    cluster.inject("crash ctl");
    assertThat(cluster.run("sinfo").err())
        .isEqualTo("slurm_load_partitions: Unable to contact slurm controller (connect failure)\n");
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
                    "^(JobId|UserId|RunTime|QOS|NodeAddr|NodeHostName|AllocTRES)=.*", "$1"))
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
