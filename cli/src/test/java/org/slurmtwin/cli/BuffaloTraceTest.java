package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.history.MissingName;
import org.slurmtwin.simulator.workload.WorkloadProfile;

class BuffaloTraceTest {
  @TempDir Path folder;

  @Test
  void microKeepsItsTrueWaits() throws IOException {
    Scenario scenario = Scenario.read(BuffaloTrace.micro(folder));
    var waits = new LongSummaryStatistics();
    scenario
        .workload()
        .forEach(job -> waits.accept(Objects.requireNonNull(job.history()).start() - job.submit()));

    assertThat(waits.getCount()).isEqualTo(500);
    assertThat(waits.getAverage()).isCloseTo(12_301.4, within(0.05));
    assertNothingIsMissing(scenario);
  }

  private static void assertNothingIsMissing(Scenario scenario) {
    Accounts accounts = scenario.accounts().orElseThrow();
    assertThat(accounts.notModelled()).isEmpty();
    assertThat(WorkloadProfile.of(scenario.workload()).notModelled()).isEmpty();
    assertThat(MissingName.find(scenario.workload(), scenario.cluster(), accounts)).isEmpty();
    scenario
        .workload()
        .forEach(
            job ->
                assertThat(
                        accounts.find(job.user(), job.request().options().text("account", ""), ""))
                    .as(job.user())
                    .isPresent());
  }
}
