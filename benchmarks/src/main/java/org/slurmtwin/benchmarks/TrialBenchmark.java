package org.slurmtwin.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.study.random.Choices;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.study.search.random.RandomTrials;

/**
 * Random scenarios of 20 nodes and 50 jobs, with faults and every invariant, each played to its
 * end.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
public class TrialBenchmark {
  private final List<Invariant> invariants = Invariants.all();
  private final List<Trial> trials =
      LongStream.range(0, 200)
          .mapToObj(Choices::seeded)
          .map(choose -> RandomTrials.filled(RandomTrials.stage(choose, 20), choose, 50))
          .toList();
  private int next;

  @Benchmark
  public List<Violation> smallScenario() {
    next = (next + 1) % trials.size();
    return trials.get(next).check(invariants);
  }
}
