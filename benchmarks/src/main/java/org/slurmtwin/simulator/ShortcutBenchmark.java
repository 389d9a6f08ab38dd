package org.slurmtwin.simulator;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.result.Summary;

/**
 * What a shortcut gains: replays {@code -p file=PATH} with all of them but {@code -p without=NAME}.
 * It is in the simulator's package because users cannot switch shortcuts off.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
public class ShortcutBenchmark {
  @Param("examples/cloud-burst/scenario.yaml")
  public String file = "";

  @Param("none")
  public String without = "";

  private final Set<Shortcut> shortcuts = EnumSet.allOf(Shortcut.class);
  private @Nullable Scenario scenario;

  @Setup
  public void read() {
    scenario = Scenario.read(Path.of(file));
    if (!without.equals("none")) {
      shortcuts.remove(Shortcut.valueOf(without));
    }
  }

  @Benchmark
  public Summary replay() {
    return new Simulation(requireNonNull(scenario), shortcuts).run();
  }
}
