package org.slurmtwin.live.snapshot;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.result.Summary;

class SnapshotTest {
  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void name() {
    out = folder.resolve("out");
  }

  /** The recorded cluster, with the clock at the time of its recording. */
  private Snapshot recorded() throws IOException {
    ClusterSource commands = Fakes.recordedCluster(folder);
    var source =
        (ClusterSource)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ClusterSource.class},
                (proxy, method, arguments) ->
                    method.getName().equals("now")
                        ? Instant.parse("2026-12-25T08:14:22Z")
                        : method.invoke(commands, arguments));
    Fakes.program(
        folder,
        "sacctmgr",
        "cd '"
            + Fakes.recorded("accounts")
            + "'; case $1 in dump) cp dump.txt \"${3#file=}\";; *) cat qos.txt;; esac");
    Fakes.program(folder, "sshare", "cat '" + Fakes.recorded("accounts/sshare-Pl.txt") + "'");
    Files.writeString(
        folder.resolve("nodes.conf"),
        """
        NodeName=DEFAULT CPUs=4 RealMemory=8000
        NodeName=c[01-14] Features=x86,ib
        NodeName=g[1-2] Gres=gpu:a100:4 NodeAddr=10.1.2.3,10.1.2.4
        NodeName=cloud[1-3] State=CLOUD
        """);
    return new Snapshot(source)
        .slurmConf(
            Files.writeString(
                folder.resolve("slurm.conf"),
                """
        ClusterName=lab # ask alice
        SlurmctldHost=headnode(10.1.2.3)
        SelectType=select/cons_tres
        SelectTypeParameters=CR_Core_Memory
        GresTypes=gpu
        Licenses=matlab:2
        JobCompPass=hush
        ResumeProgram=/home/alice/resume
        SuspendProgram=/home/alice/suspend
        Include nodes.conf
        PartitionName=batch Nodes=c[01-14] Default=YES AllowAccounts=physics,chem,arts
        PartitionName=debug Nodes=c[01-02] State=DOWN
        PartitionName=gpu Nodes=g[1-2]
        PartitionName=cloud Nodes=cloud[1-3] SuspendTime=600
        SlurmctldLogFile="""
                    + folder.resolve("ctld.log")
                    + "\n"));
  }

  private Map<String, JobRun> play() {
    Map<String, JobRun> runs = new HashMap<>();
    Summary summary =
        Simulation.of(Scenario.read(out.resolve("scenario.yaml")))
            .listen(
                event -> {
                  if (event instanceof Event.JobEnded ended) {
                    runs.put(ended.run().name(), ended.run());
                  }
                })
            .run();
    assertThat(summary.rejected())
        .as(runs.values().stream().map(JobRun::reason).collect(joining(" ")))
        .isZero();
    assertThat(summary.warnings()).allMatch(warning -> warning.contains("can never finish"));
    return runs;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRecordedClusterPlaysOnAsItIs(boolean anonymous) throws IOException {
    Snapshot.Saved saved = (anonymous ? recorded().anonymize() : recorded()).write(out);
    Map<String, JobRun> runs = play();

    assertThat(List.of(saved.nodes(), saved.running(), saved.waiting())).containsExactly(20, 9, 6);
    assertThat(runs.get("15").share().nodes()).as("on a draining node").hasToString("c05");
    assertThat(runs.get("16").end()).isBetween(7200L - 160, 7200L - 155);
    assertThat(runs.get("21").start()).isBetween(runs.get("16").end(), runs.get("16").end() + 60);
    assertThat(runs.get("23").start()).as("--begin").isBetween(86_400L - 160, 86_400L - 90);
    assertThat(runs.get("19_2").started()).as("needs a draining node").isFalse();
    assertThat(runs.get("22").started()).as("held").isFalse();
    assertThat(runs.get("24").started()).as("wants a dead node").isFalse();
    assertThat(Files.readString(out.resolve("slurm.conf")))
        .contains("NodeName=big1 CPUs=4 RealMemory=512000")
        .doesNotContain("hush");
  }

  @Test
  void accountsAndUsageSurvive() throws IOException {
    recorded().write(out);
    Accounts real =
        AccountsReader.read(
            Stream.of("qos.txt", "dump.txt", "sshare-Pl.txt")
                .map(name -> Fakes.recorded("accounts/" + name))
                .toList());
    Accounts saved = Scenario.read(out.resolve("scenario.yaml")).accounts().orElseThrow();

    assertThat(saved.associations()).isEqualTo(real.associations());
    assertThat(saved.qos()).containsExactlyInAnyOrderElementsOf(real.qos());
    assertThat(saved.defaultAccount("alice")).contains("physics");
  }

  @Test
  void anAnonymousSnapshotNamesNobody() throws IOException {
    recorded().write(out);
    recorded().anonymize().write(out);

    for (Path file : MoreFiles.listFiles(out)) {
      assertThat(Files.readString(file))
          .doesNotContain(
              "alice",
              "bob",
              "carol",
              "physics",
              "chem",
              "matlab",
              "course",
              "train",
              "ticket",
              "headnode",
              "10.1.2.3",
              folder.toString());
    }
  }

  @Test
  void logsLoseTheirSecrets() throws IOException {
    Files.writeString(
        folder.resolve("ctld.log"),
        "login hush failed\nSLURM_JWT=abc token eyJhbGc.eyJleHA.c2ln\nhttp://me:pw@db/x StoragePass=\"a b\" up\n");
    recorded().logs().write(out);

    assertThat(out.resolve("logs/slurmctld/ctld.log"))
        .hasContent(
            "login REMOVED failed\nSLURM_JWT=REMOVED token REMOVED\nhttp://REMOVED@db/x StoragePass=REMOVED up");
  }

  @Test
  void neitherOthersFilesNorAnEarlierSnapshotAreLost() throws IOException {
    Snapshot snapshot = recorded();
    assertThatThrownBy(() -> snapshot.write(folder)).hasMessageContaining("no snapshot's");

    String before = Files.readString(snapshot.write(out).scenario());
    Fakes.program(folder, "squeue", "exit 1");
    assertThatThrownBy(() -> snapshot.write(out)).isInstanceOf(SourceException.class);
    assertThat(out.resolve("scenario.yaml")).hasContent(before);
  }

  @Test
  void theForecastsRangeHoldsWhatThenHappens() throws IOException {
    Files.copy(Fakes.OUTAGE.resolveSibling("slurm.conf"), folder.resolve("slurm.conf"));
    Files.copy(Fakes.OUTAGE.resolveSibling("jobs.csv"), folder.resolve("jobs.csv"));
    Path calm =
        Files.writeString(folder.resolve("calm.yaml"), "conf: slurm.conf\njobs: jobs.csv\n");
    Map<String, Long> truth = new HashMap<>();
    Simulation.of(Scenario.read(calm))
        .listen(
            event -> {
              if (event instanceof Event.JobStarted started) {
                truth.put(started.name(), started.time() - 600);
              }
            })
        .run();
    Forecast forecast =
        Forecast.of(new Snapshot(ClusterSource.simulation(calm, Duration.ofMinutes(10), 0)));

    assertThat(forecast.waitingJobs(21, 1))
        .hasSize(2)
        .isEqualTo(forecast.waitingJobs(21, 1))
        .allSatisfy(
            one ->
                assertThat(truth.get(one.job()))
                    .isStrictlyBetween(one.earliest().orElseThrow(), one.latest().orElseThrow()));
    assertThat(forecast.newJob("dan", Sbatch.parse("-t 1"), 5, 1).latest().orElseThrow())
        .isLessThan(60);
    assertThat(forecast.newJob("dan", Sbatch.parse("-p nope"), 5, 1).reason())
        .containsIgnoringCase("invalid partition");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theReplayHasTheOutagesAndReservationsOfItsTime(boolean anonymous) throws IOException {
    Snapshot snapshot = anonymous ? recorded().anonymize() : recorded();
    // All of batch is away: for an hour by a reservation, and c01 for two by an outage.
    Fakes.program(
        folder,
        "sacctmgr",
        """
        case $3 in
        event) echo 'NodeName|TimeStart|TimeEnd|State'; echo 'c01|1798000000|1798007200|DOWN*';;
        reservation) echo 'Name|TimeStart|TimeEnd|NodeName|Flags'; echo 'course|1798000000|1798003600|c[01-14]|';;
        *) exit 1;; esac""");
    Fakes.program(
        folder,
        "sacct",
        """
        echo 'JobID|User|Partition|Reservation|State|Submit|Start|End|Timelimit|NNodes|NCPUS'
        echo '1|alice|batch|course|COMPLETED|1798000000|1798000001|1798000061|00:05:00|1|1'
        echo '2|bob|batch||COMPLETED|1798000100|1798003600|1798003660|00:05:00|1|1'
        echo '3|bob|batch||COMPLETED|1798000200|1798007200|1798007260|00:05:00|14|56'""");

    Path replay = snapshot.write(out).replay().orElseThrow();

    assertThat(Simulation.of(Scenario.read(replay)).run().figures().get("history"))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsEntry("jobs", 3L)
        .containsEntry("within_1_min", 1.0);
    assertThat(Files.readString(out.resolve("past-reservations.txt")).contains("course"))
        .isNotEqualTo(anonymous);
    assertThat(snapshot.history(Duration.ZERO).write(out).replay()).isEmpty();
    assertThat(replay).doesNotExist();
  }

  @Test
  void theReplayOfASimulatedClusterOpensWithItsRunningJobs() throws IOException {
    Path replay =
        new Snapshot(ClusterSource.simulation(Fakes.OUTAGE, Duration.ofMinutes(10), 0))
            .history(Duration.ofMinutes(8))
            .write(out)
            .replay()
            .orElseThrow();

    Scenario scenario = Scenario.read(replay);
    Map<String, Long> starts = new HashMap<>();
    scenario.workload().forEach(job -> starts.put(job.name(), job.history().start()));
    assertThat(scenario.start()).isEqualTo(Scenario.DEFAULT_START.plusSeconds(120));
    assertThat(starts).containsEntry("flow", -99L).doesNotContainKey("sweep_1");
  }

  /** At 30 min, job "long" runs on c1, c2 has been idle for 5 min, and c3 was never on. */
  private Snapshot.Saved ofCloudInUse() throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        """
        ClusterName=c
        SlurmctldHost=ctl
        ResumeProgram=/resume
        SuspendProgram=/suspend
        ResumeTimeout=900
        SuspendTime=600
        NodeName=c[1-3] State=CLOUD
        PartitionName=p Nodes=ALL Default=YES
        """);
    Files.writeString(
        folder.resolve("jobs.csv"),
        "name,submit,runtime,options\nlong,0,59m,-t 60 -w c1\nshort,0,20m,-t 60 -w c2\n");
    Path site =
        Files.writeString(
            folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.csv\ncloud: {boot: 5m}\n");
    return new Snapshot(ClusterSource.simulation(site, Duration.ofMinutes(30), 0))
        .history(Duration.ofMinutes(10))
        .write(out);
  }

  @Test
  void cloudNodesThatAreOnNeedNoBootAndAreSuspendedAsUsual() throws IOException {
    Scenario scenario = Scenario.read(ofCloudInUse().scenario());
    Map<String, Long> times = new HashMap<>();
    Summary summary =
        Simulation.of(scenario)
            .listen(
                event -> {
                  if (event instanceof Event.PowerCalled it) {
                    times.put(it.call() + " " + it.nodes(), it.time());
                  } else if (event instanceof Event.JobEnded it) {
                    times.put("end", it.time());
                  }
                })
            .run();

    assertThat(times).containsOnlyKeys("Suspend c2", "end", "Suspend c1");
    assertThat(times.get("Suspend c2")).isBetween(600L, 615L);
    assertThat(times.get("end")).as("the rest of its hour").isBetween(2100L, 2130L);
    assertThat(summary.figures()).containsEntry("boots", 0L);
    assertThat((double) summary.figures().get("powered_node_hours")).isBetween(0.91, 0.94);
    assertThat(Forecast.of(out).newJob("dan", Sbatch.parse("-t 1"), 1, 1).byLimits().orElseThrow())
        .isLessThan(10);
  }

  @Test
  void theReplaysRunningJobsFindTheirCloudNodesOn() throws IOException {
    Summary summary = Simulation.of(Scenario.read(ofCloudInUse().replay().orElseThrow())).run();

    assertThat(summary.figures()).containsEntry("boots", 0L);
    assertThat(summary.figures().get("peak_powered_nodes")).hasToString("2");
  }

  @Test
  void aSimulatedClustersUsageIsThatOfTheSnapshotsTime() throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        """
        ClusterName=c
        SlurmctldHost=ctl
        AccountingStorageType=accounting_storage/slurmdbd
        AccountingStorageEnforce=limits
        PriorityDecayHalfLife=0
        PriorityUsageResetPeriod=NONE
        NodeName=n
        PartitionName=p Nodes=n Default=YES
        """);
    Files.writeString(folder.resolve("jobs.csv"), "submit,runtime,user\n0,1000,ann\n");
    Files.writeString(
        folder.resolve("a.sh"), "sacctmgr add account lab\nsacctmgr add user ann Account=lab\n");
    Path site =
        Files.writeString(
            folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.csv\naccounts: a.sh\n");

    Snapshot.Saved saved =
        new Snapshot(ClusterSource.simulation(site, Duration.ofHours(1), 0)).write(out);

    Function<Path, Double> usage =
        file ->
            Scenario.read(file).accounts().orElseThrow().account("lab").orElseThrow().rawUsage();
    assertThat(usage.apply(saved.scenario())).isBetween(995.0, 1005.0);
    assertThat(usage.apply(saved.replay().orElseThrow())).isZero();
  }

  @Test
  void withDaysOfHistoryTheRangeIsCalibratedAndOneRunGoesByTheLimits() throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=ctl\nNodeName=n\nPartitionName=p Nodes=n Default=YES\n");
    // Every 6 h come two jobs that use half of their 4 h.
    Files.writeString(
        folder.resolve("jobs.csv"),
        IntStream.range(0, 26)
            .mapToObj(k -> k / 2 * 6 + "h,2h,-t 240\n")
            .collect(joining("", "submit,runtime,options\n", "")));
    Path site = Files.writeString(folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.csv\n");
    Forecast forecast =
        Forecast.of(new Snapshot(ClusterSource.simulation(site, Duration.ofHours(73), 0)));

    Forecast.Start start = forecast.waitingJobs(21, 1).get(0);

    assertThat(forecast.isCalibrated(21)).isTrue();
    assertThat(start.likely().orElseThrow()).isBetween(3590L, 3700L);
    // The rule of thumb alone would say a ninth to nine times the hour that it has waited.
    assertThat(start.earliest().orElseThrow()).isBetween(800L, 3600L);
    assertThat(start.latest().orElseThrow()).isBetween(3600L, 16_200L);
    assertThat(start.byLimits().orElseThrow()).isBetween(10_790L, 10_900L);
    assertThat(forecast.waitingJobs(1, 1).get(0).earliest()).isEqualTo(start.byLimits());
  }
}
