package org.slurmtwin.benchmarks.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.history.MissingName;
import org.slurmtwin.simulator.result.Summary;

/** Times of different releases compare only while the sites' jobs stay the same. */
class SiteTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"gpu-busy, jobs.csv, 06d81e8c7b959571", "gpu-cloud, jobs.csv, 27c804351d611e32"})
  void generatedJobsAreThoseThatWereTimed(String site, String jobs, String sha256)
      throws IOException {
    Scenario scenario = Scenario.read(Site.named(site).write(folder));

    assertThat(Hashing.sha256().hashBytes(Files.readAllBytes(folder.resolve(jobs))).toString())
        .startsWith(sha256);
    scenario
        .accounts()
        .ifPresent(
            accounts ->
                assertThat(MissingName.find(scenario.workload(), scenario.cluster(), accounts))
                    .isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "campus, jobs.csv, 5b2450b8b1527bdc",
    "pegasus, jobs.csv, 4548dcb4f2113d65",
    "curie-site, jobs.swf, b34bad5833a78ae7"
  })
  void andSoAreThoseOfPublicTraces(String site, String jobs, String sha256) throws IOException {
    assumeTrue(System.getenv(PublicTraces.VARIABLE) != null, "needs " + PublicTraces.VARIABLE);
    generatedJobsAreThoseThatWereTimed(site, jobs, sha256);
  }

  @Test
  void campusReplaysWhole() throws IOException {
    assumeTrue(System.getenv(PublicTraces.VARIABLE) != null, "needs " + PublicTraces.VARIABLE);
    Summary summary = Simulation.of(Scenario.read(Site.CAMPUS.write(folder))).run();

    assertThat(summary.figures().get("states")).hasToString("{COMPLETED=19425, TIMEOUT=154}");
    assertThat(summary.notModelled()).isEmpty();
  }
}
