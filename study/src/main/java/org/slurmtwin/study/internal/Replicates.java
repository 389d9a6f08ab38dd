package org.slurmtwin.study.internal;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Plays a scenario as it might also have gone. Real Slurm does not repeat itself: the wall clock's
 * phase and races of a second change what follows, so a replicate varies both, and the seed.
 */
public final class Replicates {
  /** Slurm's longest usual cycle, PriorityCalcPeriod, which its other cycles divide. */
  private static final int PHASES = 300;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Replicates() {}

  /** Replicate 0 is the scenario itself. Replicate n has its seed plus n. */
  public static Scenario of(Scenario scenario, int number) {
    if (number == 0) {
      return scenario;
    }
    long seed = scenario.seed() + number;
    return scenario
        .withSeed(seed)
        .withStart(scenario.start().plusSeconds(Math.floorMod(mix(seed), PHASES)))
        .withWorkload(new Raced(scenario.workload(), seed));
  }

  /** The first number of SplitMix64, spelt out so that no JDK can change it. */
  private static long mix(long value) {
    long bits = value + GOLDEN;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  /** What one user submits in one second arrives a second late half of the time, still in order. */
  private static final class Race implements JobStream {
    private final JobStream source;
    private final Set<String> awaited;
    private final long seed;
    private final Deque<Job> late = new ArrayDeque<>();
    private @Nullable Job ahead;

    Race(Workload workload, long seed) {
      this.source = workload.open();
      this.awaited = workload.referencedNames();
      this.seed = mix(seed);
      ahead = source.next();
    }

    @Override
    public @Nullable Job next() {
      while (ahead != null && (late.isEmpty() || late.element().submit() > ahead.submit())) {
        Job job = ahead;
        ahead = source.next();
        if (!isLate(job)) {
          return job;
        }
        late.add(job.shifted(1));
      }
      return late.poll();
    }

    /** A job that another depends on must not be overtaken by it. */
    private boolean isLate(Job job) {
      return job.submit() >= 0
          && mix(seed + GOLDEN * job.submit() + job.user().hashCode()) < 0
          && (awaited.isEmpty() || !awaited.contains(job.name()));
    }

    @Override
    public void close() {
      source.close();
    }
  }

  private record Raced(Workload source, long seed) implements Workload {
    @Override
    public JobStream open() {
      return new Race(source, seed);
    }

    @Override
    public long size() {
      return source.size();
    }

    @Override
    public Optional<Instant> start() {
      return source.start();
    }

    @Override
    public OptionalInt processors() {
      return source.processors();
    }

    @Override
    public SortedMap<String, Long> skipped() {
      return source.skipped();
    }

    @Override
    public List<String> assumptions() {
      return source.assumptions();
    }

    @Override
    public Set<String> referencedNames() {
      return source.referencedNames();
    }

    @Override
    public boolean hasName(String name) {
      return source.hasName(name);
    }

    @Override
    public boolean hasTrueStarts() {
      return source.hasTrueStarts();
    }
  }
}
