package org.slurmtwin.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;

/** What tools/emulator's transcripts cannot ask of real Slurm: faults, the clock and clean-up. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RealJobsTest {
  private static final String PRELUDE =
      """
      until_() { until eval "$1"; do sleep 0.02; done; }
      state() { sacct -X -n -P -D -j "$1" -o State,ExitCode; }
      gone() { until_ "! test -e /proc/$(cat "$1")/cwd"; }
      """;

  private final Emulator emulator = Emulator.start(Emulator.defaultScenario());
  @TempDir Path folder;

  @AfterEach
  void close() {
    emulator.close();
  }

  private String sh(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("test.sh"), PRELUDE + script);
    var builder = new ProcessBuilder("sh", file.toString()).directory(folder.toFile());
    builder.environment().putAll(emulator.environment());
    Process shell = builder.redirectErrorStream(true).start();
    shell.getOutputStream().close();
    return new String(shell.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void tellsAnExitStatusFromASignal() throws IOException {
    assertThat(
            sh(
                """
                twinctl speed 20
                sbatch -W -Q --wrap 'exit 143'; echo $?; state 1
                sbatch -W -Q --wrap 'kill $$'; echo $?; state 2
                """))
        .isEqualTo("143\nFAILED|143:0\n1\nFAILED|0:15\n");
  }

  /** The first two refusals are Slurm 26.05's. */
  @Test
  void refusesWhatIsTooLarge() throws IOException {
    assertThat(
            sh(
                """
                script() { echo '#!/bin/sh'; yes "# x" 2>/dev/null | head -c "$1"; }
                srun -N1 -n513 -O true
                script 4194294 | sbatch -H
                script 4194295 | sbatch -H
                yes 2>/dev/null | sbatch
                """))
        .isEqualTo(
            """
            srun: error: Unable to create step for job 1: Task count specification invalid
            Submitted batch job 2
            sbatch: error: Batch job submission failed: Pathname of a file, directory or other parameter too long
            error: slurmtwin emulate reads at most 64 MiB of standard input
            """);
  }

  @Test
  void passesAnyBytesAndWordsThrough() throws IOException {
    assertThat(
            sh(
                """
                head -c 200000 /dev/urandom >noise
                srun cat <noise | cmp - noise
                srun printf '%s|' '' ' a ' '$(false)' '\\n' 'é'
                mkdir 'é f'; cd 'é f'
                A='1
                "2' srun -o 'é.%t' printenv A; cat é.0
                """))
        .isEqualTo("| a |$(false)|\\n|é|1\n\"2\n");
  }

  @Test
  void anOutputOfSeveralChunksArrivesWhole() throws IOException {
    for (int job = 0; job < 300; job++) {
      emulator.run(List.of("sbatch", "--hold", "--job-name=ünï", "--wrap=true"));
    }

    String json = sh("squeue --json");

    assertThat(json.length()).isGreaterThan(2 << 20);
    assertThat(Tree.json(Source.of("squeue", json)).get("jobs").items())
        .hasSize(300)
        .allMatch(job -> job.get("name").text().equals("ünï"));
  }

  @Test
  void aJobDiesWithItsNodeAndRunsAgainOnceTheControllerKnows() throws IOException {
    assertThat(
            sh(
                """
                sbatch -Q -o out --open-mode=append --wrap \\
                  'echo $SLURMD_NODENAME; [ $SLURM_RESTART_COUNT ] || { echo $$ >pid; sleep 300; }'
                until_ 'test -s pid'
                twinctl event crash n1; gone pid; state 1
                twinctl advance 1m; state 1; cat out
                """))
        .isEqualTo("RUNNING|0:0\nNODE_FAIL|1:0\nCOMPLETED|0:0\nn1\nn2\n");
  }

  @Test
  void aDaysLimitWarnsTheJobAndEndsItWhenTheClockIsMoved() throws IOException {
    assertThat(
            sh(
                """
                sbatch -Q -o out -t 1-0 --signal=B:USR1@300 --wrap \\
                  'trap "echo warned" USR1; touch up; while :; do sleep 300 & wait; done'
                until_ 'test -e up'
                twinctl advance 25h; until_ '[ -z "$(squeue -h)" ]'; state 1; cat out
                """))
        .matches("TIMEOUT\\|0:0\nwarned\n.* JOB 1 ON n1 CANCELLED AT .* DUE TO TIME LIMIT \\*+\n");
  }

  @Test
  void aPreemptedJobIsToldSoAndRequeued() throws IOException {
    assertThat(
            sh(
                """
                twinctl speed 20
                sbatch -Q -o out -p scavenge -w n1 --exclusive --wrap 'touch up; exec sleep 300'
                until_ 'test -e up'
                srun -Q -w n1 sh -c 'cat out; squeue -h -j 1 -o %T'
                """))
        .matches(".* JOB 1 ON n1 CANCELLED AT .* DUE TO PREEMPTION \\*+\nPENDING\n");
  }

  @Test
  void clientsFailInSlurmsWordsAndWaitForATakeover() throws IOException {
    assertThat(
            sh(
                """
                twinctl speed 200
                twinctl event crash ctl1; sbatch -H --wrap true
                twinctl event hang ctl2; sbatch --wrap true; scontrol ping | grep -c DOWN
                twinctl event crash ctl2; scancel 1; echo $?
                """))
        .isEqualTo(
            """
            Submitted batch job 1
            sbatch: error: Batch job submission failed: Socket timed out on send/recv operation
            2
            scancel: error: Kill job error on job id 1: Unable to contact slurm controller (connect failure)
            8
            """);
  }

  @Test
  void aJobWithARunTimeIsNotExecuted() throws IOException {
    assertThat(
            sh(
                """
                SLURMTWIN_RUNTIME=30m,3 sbatch -Q --wrap 'touch ran'
                twinctl advance 29m; state 1; twinctl advance 2m; state 1; ls
                """))
        .isEqualTo("RUNNING|0:0\nFAILED|3:0\ntest.sh\n");
  }

  @Test
  void manyClientsAtOnceLoseNoJob() throws IOException {
    assertThat(
            sh(
                """
                for i in $(seq 30); do sbatch -W -Q -o /dev/null --wrap "echo $i >>ran" & done
                wait; sort -u ran | wc -l
                """))
        .isEqualTo("30\n");
  }

  @Test
  void whatAJobLeavesBehindIsKilledEvenInAnotherSession() throws IOException {
    assertThat(
            sh(
                """
                srun sh -c 'setsid sh -c "echo \\$\\$ >pid; exec sleep 300" &
                  until [ -s pid ]; do sleep 0.02; done'
                gone pid; echo gone
                """))
        .isEqualTo("gone\n");
  }

  @Test
  void onlyItsOwnerCanReachItAndClosingLeavesNoFile() throws IOException {
    Path root = Path.of(emulator.environment().get("SLURMTWIN_EMULATOR"));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
        .isEqualTo("rwx------");
    emulator.close();
    assertThat(root).doesNotExist();
  }

  @Test
  void whatIsNotSupportedFailsByNameAndIsListed() throws IOException {
    assertThat(sh("sbatch --container=x --wrap true; sstat; twinctl calls | cut -d' ' -f2-"))
        .isEqualTo(
            """
            sbatch: error: --container is not supported by slurmtwin emulate
            sstat: error: sstat is not supported by slurmtwin emulate
            1 sbatch --container=x --wrap true
            1 sstat
            """);
    assertThat(emulator.calls()).endsWith(List.of("sstat"));
  }
}
