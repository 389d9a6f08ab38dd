package org.slurmtwin.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.benchmarks.sites.Site;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;

/** Whole replays of each {@link Site}. The figure to read is {@code replay:jobs}. */
@State(Scope.Benchmark)
public class SiteBenchmark {
  @Param({"gpu", "gpu-busy", "gpu-cloud", "campus", "pegasus", "curie-site"})
  public String site = "";

  private @Nullable Scenario scenario;

  @Setup
  public void read() throws IOException {
    scenario = Scenario.read(Site.named(site).write());
  }

  @Benchmark
  public Summary replay(ReplayBenchmark.Counter counter) {
    return Simulation.of(requireNonNull(scenario)).listen(counter::count).run();
  }
}
