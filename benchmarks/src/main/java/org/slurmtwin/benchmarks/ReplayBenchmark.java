package org.slurmtwin.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.benchmarks.sites.Site;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Whole replays of real traces, with the jobs in memory and the results going to a counter. The
 * figure to read is {@code replay:jobs}.
 */
@State(Scope.Benchmark)
public class ReplayBenchmark {
  @Param({"kth", "curie"})
  public String trace = "";

  @Param({"slurm", "easy"})
  public String scheduler = "";

  private @Nullable Scenario scenario;

  /** Counts ended jobs, which JMH reports by the second. */
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  @State(Scope.Thread)
  public static class Counter {
    public long jobs;

    void count(Event event) {
      jobs += event instanceof Event.JobEnded ? 1 : 0;
    }
  }

  @Setup
  public void read() throws IOException {
    Scenario onDisk = Scenario.read(Site.named(trace).write());
    List<Job> jobs = new ArrayList<>();
    onDisk.workload().forEach(jobs::add);
    scenario =
        onDisk
            .withStart(onDisk.start())
            .withWorkload(Workload.of(jobs))
            .withPolicy(
                scheduler.equals("easy") ? SchedulingPolicy.easy() : SchedulingPolicy.slurm());
  }

  @Benchmark
  public Summary replay(Counter counter) {
    return Simulation.of(requireNonNull(scenario)).listen(counter::count).run();
  }
}
