package org.slurmtwin.simulator.controller.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.slurmtwin.simulator.engine.EventQueue;

/** Running jobs in the order in which their limits end. */
public final class JobsByEnd {
  private RunningJob[] jobs = new RunningJob[16];

  /** Each job's end again, so that a search touches no job. */
  private long[] ends = new long[16];

  private int size;
  private long version;

  public int size() {
    return size;
  }

  public RunningJob get(int index) {
    return jobs[index];
  }

  public long end(int index) {
    return ends[index];
  }

  /** The earliest end; {@link EventQueue#NEVER} if there is no job. */
  public long firstEnd() {
    return size == 0 ? EventQueue.NEVER : ends[0];
  }

  /** Grows with each change. */
  public long version() {
    return version;
  }

  /** How many jobs end at or before that time. */
  public int endingBy(long time) {
    int low = 0;
    for (int length = size; length > 0; length >>= 1) {
      // Which half holds the time is as good as random, so this avoids a branch.
      low += (int) ((ends[low + (length >> 1)] - time - 1) >> 63) & (length - (length >> 1));
    }
    return low;
  }

  /** How many jobs come before that one, which need not be among them. */
  public int countBefore(RunningJob job) {
    int low = endingBy(job.end - 1);
    int high = endingBy(job.end);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (jobs[middle].isBefore(job)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A copy, safe to walk while jobs end. */
  public List<RunningJob> toList() {
    return List.of(Arrays.copyOf(jobs, size));
  }

  /** Those that are not among the others, which must all be among these. */
  public List<RunningJob> except(JobsByEnd others) {
    List<RunningJob> rest = new ArrayList<>(size - others.size);
    for (int i = 0; i < size; i++) {
      int other = i - rest.size();
      if (other == others.size || others.jobs[other] != jobs[i]) {
        rest.add(jobs[i]);
      }
    }
    return rest;
  }

  public void add(RunningJob job) {
    makeRoom(size + 1);
    int at = countBefore(job);
    System.arraycopy(jobs, at, jobs, at + 1, size - at);
    System.arraycopy(ends, at, ends, at + 1, size++ - at);
    jobs[at] = job;
    ends[at] = job.end;
    version++;
  }

  public void remove(RunningJob job) {
    int at = countBefore(job);
    System.arraycopy(jobs, at + 1, jobs, at, --size - at);
    System.arraycopy(ends, at + 1, ends, at, size - at);
    version++;
  }

  public boolean contains(RunningJob job) {
    int at = countBefore(job);
    return at < size && jobs[at] == job;
  }

  public void removeIfPresent(RunningJob job) {
    if (contains(job)) {
      remove(job);
    }
  }

  public void setTo(JobsByEnd others) {
    makeRoom(others.size);
    size = others.size;
    System.arraycopy(others.jobs, 0, jobs, 0, size);
    System.arraycopy(others.ends, 0, ends, 0, size);
    version++;
  }

  public void removeIf(Predicate<RunningJob> unwanted) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (!unwanted.test(jobs[i])) {
        ends[kept] = ends[i];
        jobs[kept++] = jobs[i];
      }
    }
    size = kept;
    version++;
  }

  private void makeRoom(int count) {
    if (count > jobs.length) {
      jobs = Arrays.copyOf(jobs, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
  }
}
