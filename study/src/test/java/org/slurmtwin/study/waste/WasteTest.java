package org.slurmtwin.study.waste;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.report.StudyReport;

/** One node of 8 CPUs and 16 GB, and sums worked by hand. */
class WasteTest {
  private static final String HEADER =
      "name,submit,runtime,user,options,true_start,true_cpu_time,true_memory_mb\n";

  /** Ann holds all memory for an hour and uses a sixteenth, so Bob waits that hour. */
  private static final String HOARDER =
      """
      a,10,3600,ann,-n2 --mem=16000 -t 120,10,7200,1000
      b,20,600,bob,-n2 --mem=4000 -t 11,3610,1200,3900
      """;

  @TempDir Path folder;

  private Baseline site(String node, String jobs) throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        """
        ClusterName=c
        SlurmctldHost=ctl
        SelectTypeParameters=CR_Core_Memory
        NodeName=n[1-%s RealMemory=16000
        PartitionName=p Nodes=ALL Default=YES
        """
            .formatted(node));
    Files.writeString(folder.resolve("jobs.csv"), HEADER + jobs);
    return Baseline.read(
        Files.writeString(folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.csv\n"));
  }

  @Test
  void namesTheRequestAndTheUserThatCostTheWait() throws IOException {
    Waste waste = WasteStudy.of(site("1] CPUs=8", HOARDER)).seeds(3).run(Runner.on(1));

    assertThat(waste.samples())
        .extracting(Sample::name)
        .containsExactly(
            "today",
            "time limits",
            "memory requests",
            "CPU requests",
            "all requests",
            "user ann",
            "user bob");
    assertThat(waste.samples())
        .extracting(one -> Math.round(waste.saved(one).mean() / 60))
        .containsExactly(0L, 0L, 30L, 0L, 30L, 30L, 0L);
    // Limits: (3600 + 600) / (7200 + 660). Memory: (1000 * 6 + 3900) / (16000 * 6 + 4000).
    assertThat(waste.answer())
        .contains(
            "Jobs used 53.4% of their time limits, 9.9% of their memory requests and 100% of their CPU requests.")
        .anyMatch(line -> line.startsWith("User ann could help most"));

    StudyReport.write(waste, folder.resolve("out"));
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("<h1>" + waste.answer().get(0), "<td>User ann</td>");
  }

  @Test
  void aSizeWhoseJobsMovedIsNotCalledWorseOff() throws IOException {
    // Cut to two CPUs, b joins a's size, and still waits for a's memory.
    String jobs =
        "a,10,3600,ann,-n2 --mem=16000,10,7200,16000\nb,20,600,bob,-n6 --mem=4000,3610,600,4000\n";
    Waste waste = WasteStudy.of(site("1] CPUs=8", jobs)).seeds(1).users(0).run(Runner.on(1));

    assertThat(waste.accurate().mean("size.2-4.mean_wait_s")).isGreaterThan(1700);
    assertThat(waste.answer()).contains("No group of jobs is clearly worse off.");
  }

  @Test
  void withoutUsageOnlyLimitsAreTried() throws IOException {
    Baseline site = site("1] CPUs=8", "a,10,60,ann,-n1 -t 60,,,\n");
    Waste waste = WasteStudy.of(site).seeds(1).run(Runner.on(1));

    assertThat(waste.samples()).hasSize(2);
    assertThat(waste.toString())
        .contains(
            "Accurate time limits would not clearly change",
            "memory requests and CPU requests cost, export");
    assertThatThrownBy(() -> site.with(Map.of("memory_requests", "2")))
        .hasMessageContaining("MaxRSS");
  }

  /** Each job keeps two CPUs busy and peaks at 1000 MB a node. */
  @ParameterizedTest
  @CsvSource({
    "1, memory_requests, -N2 -n4 --mem=8000, -N2 -n4 --mem=1536",
    "1, memory_requests, -N2 -n4 --mem-per-cpu=4000, -N2 -n4 --mem-per-cpu=768",
    "1, memory_requests, -N1 --mem=0, -N1 --mem=1536",
    "1, memory_requests, -N1 --mem=1200, -N1 --mem=1200",
    "1, cpu_requests, -N1 -n1 -c8 --mem=900, -N1 -n1 -c3 --mem=900",
    "1, cpu_requests, -N2 --ntasks-per-node=8, -N2 -n4 --ntasks-per-node=2",
    "1, cpu_requests, -N1 -n6 --mem-per-cpu=100, -N1 -n3 --mem-per-cpu=200",
    "1, cpu_requests, -n4 -c2 --gpus-per-task=1, -n4 -c1 --gpus-per-task=1",
    "1, cpu_requests, -n2, -n2",
    "2, cpu_requests, -N1 -n1 -c8, -N1 -n1 -c6",
  })
  void aRequestIsCutToItsUseAndNeverRaised(int threads, String name, String asked, String cut)
      throws IOException {
    Baseline site =
        site(
            "2] Sockets=1 CoresPerSocket=8 ThreadsPerCore=" + threads,
            "a,10,100,ann," + asked + ",10,200,1000\n");
    List<Job> jobs = new ArrayList<>();
    site.with(Map.of(name, "1.5")).workload().forEach(jobs::add);

    assertThat(jobs.get(0).request().resources()).isEqualTo(Sbatch.parse(cut).resources());
  }
}
