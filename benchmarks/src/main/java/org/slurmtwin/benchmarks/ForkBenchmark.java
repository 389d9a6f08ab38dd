package org.slurmtwin.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.benchmarks.sites.Site;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;

/** One fork of a {@link Site} that is paused in the middle of its first week. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ForkBenchmark {
  private static final Duration MID_WEEK = Duration.ofHours(84);

  @Param("campus")
  public String site = "";

  private @Nullable Simulation paused;

  @Setup
  public void play() throws IOException {
    paused = Simulation.of(Scenario.read(Site.named(site).write()));
    paused.advance(MID_WEEK);
  }

  @Benchmark
  public Simulation fork() {
    return requireNonNull(paused).fork();
  }
}
