package org.slurmtwin.live.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.source.ClusterSource;

class UnseenExclusiveTest {
  private static final String JOB =
      """
      {"job_id":%d,"user_name":"ann","job_state":["%s"],"partition":"p","nodes":"%s","cpus":1,"tasks":1,
       "node_count":1,"time_limit":60,"priority":1,"shared":[],"submit_line":"sbatch job.sh",
       "submit_time":%d,"start_time":%4$d}""";

  @TempDir Path folder;

  /** Job 1 holds one CPU of the only node for an hour. Job 2 wants the node, and job 3 a CPU. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "printf 'EXCLUSIVE   JOBID\\nNODE        2\\nNO          3\\n' | false",
        "echo 'Invalid job format specification' >&2; exit 1      | true"
      })
  void aJobWithExclusiveInItsScriptIsNotPromisedAStartBesideAnother(String table, boolean inferred)
      throws IOException {
    long then = Instant.now().getEpochSecond() - 600;
    Files.writeString(
        folder.resolve("jobs.json"),
        "{\"jobs\":["
            + String.join(
                ",",
                JOB.formatted(1, "RUNNING", "n1", then),
                JOB.formatted(2, "PENDING", "", then + 1),
                JOB.formatted(3, "PENDING", "", then + 2))
            + "]}");
    Fakes.program(
        folder,
        "squeue",
        "case \"$*\" in *json) cat '"
            + folder.resolve("jobs.json")
            + "';; *) "
            + table
            + ";; esac");
    Fakes.program(
        folder,
        "scontrol",
        """
        case "$*" in *config) echo 'SLURM_VERSION           = 26.05.5';;
        *nodes) printf 'NodeName=n1\\n   CPUAlloc=1 CPUTot=4\\n   State=MIXED\\n';; esac""");
    Path conf =
        Files.writeString(
            folder.resolve("slurm.conf"),
            "ClusterName=c\nSlurmctldHost=c\nSelectTypeParameters=CR_Core\nNodeName=n1 CPUs=4\nPartitionName=p Nodes=n1\n");

    Forecast forecast =
        Forecast.of(
            new Snapshot(ClusterSource.commands(List.of(folder), Duration.ofSeconds(20)))
                .slurmConf(conf));

    List<Forecast.Start> starts = forecast.waitingJobs(1, 1);
    assertThat(starts.get(0).likely().orElseThrow()).isBetween(2900L, 3100L);
    assertThat(starts.get(1).likely().orElseThrow()).isBetween(6500L, 6700L);
    assertThat(forecast.notes().stream().anyMatch(note -> note.endsWith("beside free CPUs: 2")))
        .isEqualTo(inferred);
  }
}
