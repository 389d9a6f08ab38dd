package org.slurmtwin.study.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.study.search.random.RandomTrials;

class RandomTrialsTest {
  /** -Dslurmtwin.trials=100000 runs the full share. */
  @Test
  void theEngineAndResilientKeepEveryInvariant() throws IOException {
    List<Invariant> invariants = Invariants.all();
    Map<String, String> failures = new TreeMap<>();
    for (long seed = 0; seed < Long.getLong("slurmtwin.trials", 400); seed++) {
      Trial trial = RandomTrials.small(seed);
      for (Violation violation : trial.check(invariants)) {
        if (!isSlurmsOwn(violation, trial) && !failures.containsKey(violation.signature())) {
          Path saved =
              trial
                  .shrink(it -> !it.check(invariants).isEmpty())
                  .save(Path.of("target/failures/" + seed));
          failures.put(violation.signature(), violation + "\nShrunk: " + saved);
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  /** A controller that crashes can forget a VM, and only an autoscaler would then reap it. */
  private static boolean isSlurmsOwn(Violation violation, Trial trial) {
    return violation.kind().equals("zombie")
        && trial.scenario().cloud().autoscaler().isEmpty()
        && trial.faults().stream().anyMatch(fault -> fault.line().startsWith("crash ctl"));
  }

  @Test
  void aSavedTrialGivesTheSameFigures(@TempDir Path folder) throws IOException {
    for (long seed = 0; seed < 20; seed++) {
      Trial trial = RandomTrials.small(seed);
      Scenario saved = Scenario.read(trial.save(folder.resolve("seed-" + seed)));

      assertThat(Simulation.of(saved).run().figures())
          .containsAllEntriesOf(
              Maps.filterValues(
                  Simulation.of(trial.scenario()).run().figures(), Number.class::isInstance));
    }
  }

  /** Writes what {@code tools/lab/record-run} plays and {@code tools/measure-fidelity} scores. */
  @Test
  void writesScenariosForRealSlurm() throws IOException {
    String folder = System.getProperty("slurmtwin.labCases", "");
    assumeFalse(folder.isEmpty(), "set slurmtwin.labCases to a folder");
    for (int seed = 1; seed <= 100; seed++) {
      Path saved = LabTrials.of(seed).save(Path.of(folder, "runs", "seed-%03d".formatted(seed)));
      assertThat(Scenario.read(saved).until()).contains(Duration.ofMinutes(5));
    }
  }
}
