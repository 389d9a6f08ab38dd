package org.slurmtwin.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.workload.Workload;

/** What the transcripts of real Slurm cannot show: other users' jobs, outages and long waits. */
class ReportingCommandsTest {
  private static final String CONF =
      """
      ClusterName=lab
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      DefMemPerCPU=500
      AccountingStorageType=accounting_storage/slurmdbd
      NodeName=n[1-2] CPUs=4 RealMemory=8000 Features=old
      PartitionName=main Nodes=ALL Default=YES MaxTime=2-0
      """;

  private final Scenario scenario =
      Scenario.of(
              SlurmConf.reader().parse(Map.of("slurm.conf", CONF)).cluster(),
              Workload.of(List.of()))
          .withStart(Instant.parse("2026-03-01T12:00:00Z"));
  private final Simulation simulation = Simulation.of(scenario);
  private final Emulator emulator = Emulator.on(scenario, simulation);

  @BeforeEach
  void letNodesRegister() {
    simulation.advanceTo(10);
  }

  @Test
  void aUserSeesButCannotChangeTheJobsOfOthers() {
    simulation.submit(new Job("theirs", 10, 600, "grace", Sbatch.parse(""), 0));
    simulation.advanceTo(20);

    assertThat(out("squeue -h -o '%u %T'")).isEqualTo("grace RUNNING\n");
    assertThat(out("sacct -nXP -o user")).isEmpty();
    assertThat(out("sacct -anXP -o user")).isEqualTo("grace\n");
    for (String line : List.of("hold 1", "suspend 1", "requeue 1", "update job=1 timelimit=1")) {
      assertThat(run("scontrol " + line).status()).as(line).isOne();
    }
    assertThat(out("squeue -h -o '%T %l %r'")).isEqualTo("RUNNING 2-00:00:00 None\n");
  }

  @Test
  void aWaitingJobGetsBackfillsStartOnceACycleHasSeenIt() {
    run("sbatch -N2 --exclusive -t 60 --wrap true");
    simulation.advanceTo(20);
    run("sbatch -w n2 -t 10 --wrap true");
    assertThat(out("squeue -h --start -o '%S %Y'")).isEqualTo("N/A (null)\n");

    simulation.advanceTo(100);
    assertThat(out("squeue -h --start -o '%S %Y'")).isEqualTo(out("squeue -h -j 1 -o '%e n2'"));
  }

  @Test
  void sacctLooksBackToMidnightUnlessItIsGivenAnId() {
    run("sbatch -t 1 --wrap true");
    simulation.advance(Duration.ofDays(1));

    assertThat(out("sacct -nXP -o state")).isEmpty();
    assertThat(out("sacct -nXP -o state -j 1")).isEqualTo("TIMEOUT\n");
    assertThat(out("sacct -nXP -o state -S 03/01 -E now -s TO")).isEqualTo("TIMEOUT\n");
  }

  @Test
  void updatesClearAnOptionMoveAnEndAndRaiseAThrottle() {
    run("sbatch -a 1-4%1 -t 60 --wrap true");
    run("sbatch -H -C old -d afterok:1 --wrap true");
    simulation.advanceTo(20);

    run("scontrol update job=2 features= dependency=");
    assertThat(out("squeue -h -j 2 -o '%f %E'")).isEqualTo("(null) (null)\n");
    run("scontrol update job=1_1 endtime=2026-03-01T12:30:07");
    assertThat(out("squeue -h -j 1_1 -o %e")).isEqualTo("2026-03-01T12:30:07\n");
    run("scontrol update job=1 arraytaskthrottle=3");
    simulation.advanceTo(100);
    assertThat(out("squeue -h -t R -S i -o %K")).isEqualTo("1\n2\n3\n");
  }

  @Test
  void tasksCancelledOutOfARangeGetNoRowEvenIfTheRestGoInTheSameSecond() {
    run("sbatch -H -a 1-6 --wrap true");
    run("scancel 1_[2-3]");
    run("scancel 1");

    assertThat(out("sacct -nXP -j 1 -o jobid")).isEqualTo("1_[1,4-6]\n");
  }

  @Test
  void theDatabaseKeepsOutagesAndReservationsThatAreOver() {
    simulation.apply("scontrol update nodename=n1 state=drain reason=disk");
    simulation.apply(
        "scontrol create reservation reservationname=brief starttime=now duration=1 nodes=n2 users=root");
    simulation.advanceTo(600);
    simulation.apply("scontrol update nodename=n1 state=resume");
    simulation.apply(
        "scontrol create reservation reservationname=cut starttime=now duration=60 nodes=n2 users=root");
    simulation.advanceTo(660);
    simulation.apply("scontrol delete reservation=cut");

    assertThat(
            out("sacctmgr -nP show event event=node format=nodename,state,reason,start,duration"))
        .isEqualTo("n1|DRAIN|disk|2026-03-01T12:00:10|00:09:50\n");
    assertThat(out("sacctmgr -nP show reservation format=name,nodes,end"))
        .isEqualTo("brief|n2|2026-03-01T12:01:10\ncut|n2|2026-03-01T12:11:00\n");
    assertThat(out("sacctmgr -nP show reservation start=12:05 format=name")).isEqualTo("cut\n");
  }

  @Test
  void aJobThatHasEndedCanBeRequeuedAndOutlivesMinJobAge() {
    run("sbatch -t 60 --wrap true");
    simulation.advanceTo(20);
    run("scancel 1");
    simulation.advanceTo(60);

    assertThat(run("scontrol requeue 1").status()).isZero();
    simulation.advanceTo(1000);
    assertThat(out("squeue -h -j 1 -O State:8,RestartCnt:1")).isEqualTo("RUNNING 1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "squeue | 1 | 'slurm_load_jobs error: '",
        "sinfo | 1 | 'slurm_load_partitions: '",
        "scontrol show node | 1 | 'slurm_load_node error: '",
        "scontrol show config | 1 | 'slurm_load_ctl_conf error:'",
        "sprio | 255 | 'Couldn''t get priority factors from controller: '",
        "sshare | 255 | 'Couldn''t get shares from controller: '",
        "sdiag | 255 | 'slurm_get_statistics: '"
      })
  void withoutAControllerEachFailsInItsOwnWords(String line, int status, String lead) {
    simulation.apply("crash ctl");

    assertThat(run(line))
        .isEqualTo(
            new Emulator.Result(
                "", lead + "Unable to contact slurm controller (connect failure)\n", status));
  }

  /** Its transcript shows this only on a busy machine, where the SIGTERM can come first. */
  @Test
  void aJobsOwnRequeueAndCancelAreShieldedFromItsSignals() {
    List<String> shielded = new ArrayList<>();
    for (List<String> words : List.of(List.of("scontrol", "requeue"), List.of("scancel", "-Q"))) {
      var client =
          new Client() {
            @Override
            public void write(Channel channel, byte[] bytes) {}

            @Override
            public void flush() {}

            @Override
            public byte[] readInput() {
              return new byte[0];
            }

            @Override
            public Optional<byte[]> readFile(String name) {
              return Optional.empty();
            }

            @Override
            public void onSignal(IntConsumer handler) {
              shielded.add(words.get(0));
            }
          };
      Map<String, String> inJob = Map.of("SLURM_JOB_ID", "1");
      emulator.run(new Call(words.get(0), List.of(words.get(1), "1"), inJob, Path.of("/"), client));
    }

    assertThat(shielded).containsExactly("scontrol", "scancel");
  }

  @Test
  void accountingKeepsThePriorityThatAJobWasSubmittedWith() {
    run("sbatch -H --wrap true");
    run("scontrol release 1");
    simulation.advanceTo(20);

    assertThat(out("squeue -h -t all -o %Q")).isNotEqualTo("0\n");
    assertThat(out("sacct -nXP -j 1 -o priority")).isEqualTo("0\n");
  }

  @Test
  void theLastTaskThatWaitsForAnotherArraysIsNoRange() {
    run("sbatch -H -a 1-2 --wrap true");
    run("sbatch -a 1-2 -d aftercorr:1 --wrap true");
    simulation.advanceTo(100);

    assertThat(out("squeue -h -o %i").lines()).containsExactlyInAnyOrder("1_[1-2]", "2_1", "2_2");
  }

  @Test
  void whatIsNotSupportedFailsByName() {
    Map.of(
            "sinfo -i 5",
            "--iterate in a call from Java",
            "sacct --yaml",
            "--yaml",
            "scontrol show assoc_mgr",
            "show assoc_mgr",
            "sacctmgr dump lab",
            "dump")
        .forEach(
            (line, name) ->
                assertThat(run(line).error())
                    .endsWith(": error: " + name + " is not supported by slurmtwin emulate\n"));
  }

  @Test
  void everyFieldThatACommandListsCanBePrinted() {
    run("sbatch --wrap true");
    run("sbatch -N2 --exclusive -a 1-3 --wrap true");
    simulation.advanceTo(100);

    Map.of(
            "squeue --helpFormat",
            "squeue -O ",
            "sinfo --helpFormat",
            "sinfo -O ",
            "sacct -e",
            "sacct -o ",
            "sshare -e",
            "sshare -a -o ",
            "sprio --helpformat",
            "sprio -o ")
        .forEach(
            (help, command) -> {
              Emulator.Result result = run(command + out(help).strip().replaceAll("\\s+", ","));
              assertThat(result.error()).as(command).isEmpty();
              assertThat(result.out().lines()).as(command).hasSizeGreaterThan(1);
            });
  }

  private Emulator.Result run(String line) {
    return emulator.run(ShellWords.split(line), Map.of("TZ", "UTC"), "");
  }

  private String out(String line) {
    return run(line).out();
  }
}
