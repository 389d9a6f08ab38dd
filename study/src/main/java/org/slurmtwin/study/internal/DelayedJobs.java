package org.slurmtwin.study.internal;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;

/**
 * A workload whose jobs are submitted later, each by {@code delay} seconds. A job that another
 * depends on keeps its time, so that it is not overtaken by that one.
 */
record DelayedJobs(Workload source, ToLongFunction<Job> delay) implements Workload {
  /** Of jobs that come in the same second, the one with the lower serial number goes first. */
  private record Late(Job job, long serial) {}

  /** Holds only the jobs that are overdue. */
  private final class Pass implements JobStream {
    private final JobStream jobs = source.open();
    private final Set<String> awaited = source.referencedNames();
    private final Queue<Late> late =
        new PriorityQueue<>(
            Comparator.<Late>comparingLong(one -> one.job.submit())
                .thenComparingLong(Late::serial));
    private @Nullable Job ahead = jobs.next();
    private long serial;

    @Override
    public @Nullable Job next() {
      while (ahead != null && (late.isEmpty() || late.element().job.submit() > ahead.submit())) {
        Job job = ahead;
        ahead = jobs.next();
        long seconds =
            !awaited.isEmpty() && awaited.contains(job.name()) ? 0 : delay.applyAsLong(job);
        if (seconds == 0) {
          return job;
        }
        late.add(new Late(job.shifted(seconds), serial++));
      }
      return late.isEmpty() ? null : late.remove().job;
    }

    @Override
    public void close() {
      jobs.close();
    }
  }

  @Override
  public JobStream open() {
    return new Pass();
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
