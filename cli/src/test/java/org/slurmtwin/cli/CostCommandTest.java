package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CostCommandTest {
  @TempDir Path out;

  /** The nodes have 32 CPUs, at 1.40 an hour, or 0.50 as spot VMs. */
  @Test
  void jobsPayTheirShareAtTheirNodesPriceWithinThePeriod() throws IOException {
    Cli run = cost("-f", "JobID,ncpus");

    assertThat(run.out())
        .as(run.err())
        .contains(
            "3 jobs cost 2.350000 USD", "Skipped 1: a node is not in the cluster's description");
    assertThat(
            Files.readAllLines(out.resolve("jobs.csv")).stream()
                .map(row -> row.replaceAll(",(cpu.32|sku_name),.*,", " ")))
        .containsExactly("jobid,ncpus cost", "1,16 0.700000", "2,8 0.250000", "3,32 1.400000");
    assertThat(Files.readString(out.resolve("partition.csv")))
        .contains("batch,48.000000,2.100000,", "cheap,16.000000,0.250000,");
    assertThat(Files.readString(out.resolve("partition_hourly.csv")))
        .contains("2026-03-01T12:00:00,2026-03-01T13:00:00,cheap,4.000000,0.062500,");
  }

  /** A VM has 24 CPUs, 4 GPUs and 178.56 GiB for jobs, and costs 5.60 an hour. */
  @Test
  void aJobPaysForItsLargestShareOfWhatIsLeft(@TempDir Path in) throws IOException {
    String row =
        "%d|u|gpu|COMPLETED|2026-03-01T0%d:00:00|2026-03-01T%d:00:00|2026-03-01T20:00:00|%s|%s%n";
    Path jobs =
        Files.writeString(
            in.resolve("sacct.txt"),
            "JobID|User|Partition|State|Submit|Start|End|AllocTRES|NodeList\n"
                + row.formatted(1, 1, 10, "cpu=2,node=1,gres/gpu=4", "gpu-1")
                + row.formatted(2, 2, 15, "cpu=12,node=1", "gpu-2")
                + row.formatted(3, 3, 10, "cpu=2,node=1,gres/gpu=3", "gpu-2")
                + row.formatted(4, 4, 10, "cpu=1,node=1,mem=91422M", "gpu-3")
                + row.formatted(5, 5, 10, "cpu=2,node=2,gres/gpu=2", "gpu-[3-4]"));

    Cli run =
        Cli.runIn(
            out,
            "cost --arrays examples/cyclecloud/arrays.yaml -s 2026-03-01 -e 2026-03-01 -o @ --jobs "
                + jobs);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Files.readAllLines(out.resolve("jobs.csv")).stream().skip(1))
        .map(line -> Math.round(Double.parseDouble(line.replaceAll(".*,", ""))))
        .containsExactly(56L, 7L, 42L, 28L, 28L);
  }

  @Test
  void anUnknownFieldIsWrongUsage() {
    Cli run = cost("-f", "colour");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("jobid,user");
  }

  private Cli cost(String... more) {
    Path example = Cli.ROOT.resolve("examples/cyclecloud");
    return Cli.run(
        Stream.concat(
                Stream.of(
                    "cost",
                    "--arrays",
                    example.resolve("arrays.yaml"),
                    "--jobs",
                    example.resolve("sacct.txt"),
                    "-s",
                    "2026-03-01",
                    "-e",
                    "2026-03-01",
                    "-o",
                    out),
                Stream.of(more))
            .toArray());
  }
}
