package org.slurmtwin.simulator.workload.read;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.store.JobCursor;

/**
 * Drops the rows that repeat others. Exports that are joined both hold the jobs that span the join,
 * and the row that has got furthest counts. Repeats have the same Submit, so one second's jobs are
 * compared at a time.
 */
final class DistinctRuns implements JobCursor {
  private static final long NEVER = Job.History.NEVER;
  private static final String REPEAT = "row that repeats another";

  /** The order of submission within a second. sacct lists arrays after the second's other jobs. */
  private static final Comparator<Job> BY_ID =
      Comparator.comparingLong(job -> Sacct.number(job.name()));

  private final JobCursor source;
  private final long zero;
  private final WorkloadNotes notes;
  private final List<Job> second = new ArrayList<>();
  private @Nullable Job ahead;
  private int given;

  /** The jobs' times are moved so that {@code zero} becomes 0. */
  DistinctRuns(JobCursor source, long zero, WorkloadNotes notes) {
    this.source = source;
    this.zero = zero;
    this.notes = notes;
    this.ahead = source.next();
  }

  @Override
  public @Nullable Job next() {
    if (given == second.size()) {
      readOneSecond();
    }
    return given < second.size() ? second.get(given++).shifted(-zero) : null;
  }

  private void readOneSecond() {
    second.clear();
    given = 0;
    Job job = ahead;
    if (job == null) {
      return;
    }
    long submit = job.submit();
    for (; job != null && job.submit() == submit; job = source.next()) {
      second.add(job);
    }
    ahead = job;
    if (second.size() > 1 && !idsRise()) {
      dropRepeats();
      second.sort(BY_ID);
    }
  }

  /** If so, as in most seconds, the jobs are in order and none repeats another. */
  private boolean idsRise() {
    long last = -1;
    for (Job job : second) {
      long id = Sacct.number(job.name());
      if (id <= last) {
        return false;
      }
      last = id;
    }
    return true;
  }

  private void dropRepeats() {
    List<Job> rows = List.copyOf(second);
    second.clear();
    Map<String, Integer> places = new HashMap<>();
    boolean waitingArrays = false;
    for (Job job : rows) {
      waitingArrays |= isWaitingArray(job);
      Integer place = places.get(job.name());
      if (place != null && isSameRun(second.get(place), job)) {
        second.set(place, isBehind(job, second.get(place)) ? second.get(place) : job);
        notes.skip(REPEAT, 1);
      } else {
        places.put(job.name(), second.size());
        second.add(job);
      }
    }
    if (waitingArrays) {
      dropOutdatedArrays();
    }
  }

  private static boolean isSameRun(Job one, Job other) {
    Job.History a = past(one);
    Job.History b = past(other);
    if (!one.request().option("array").equals(other.request().option("array"))) {
      return false;
    }
    return (a.start() == b.start() && a.end() == b.end())
        || (a.end() == NEVER && (!a.started() || a.start() == b.start()))
        || (b.end() == NEVER && (!b.started() || a.start() == b.start()));
  }

  private static boolean isBehind(Job one, Job other) {
    return past(one).end() == NEVER
        && (past(other).end() != NEVER
            || one.runtime() < other.runtime()
            || (!past(one).started() && past(other).started()));
  }

  /**
   * An array's row of waiting tasks is outdated if another row tells more of one of those tasks.
   */
  private void dropOutdatedArrays() {
    ListMultimap<Long, Job> byArray = ArrayListMultimap.create();
    second.forEach(job -> byArray.put(Sacct.number(job.name()), job));
    int before = second.size();
    second.removeIf(
        job -> isWaitingArray(job) && isOutdated(job, byArray.get(Sacct.number(job.name()))));
    notes.skip(REPEAT, before - second.size());
  }

  private static boolean isOutdated(Job waiting, List<Job> ofSameArray) {
    BitSet own = tasks(waiting);
    for (Job other : ofSameArray) {
      if (other.request().options().has("array")) {
        BitSet others = tasks(other);
        if (others.intersects(own)
            && (!isWaitingArray(other) || others.cardinality() < own.cardinality())) {
          return true;
        }
      } else if (other.name().contains("_")) {
        long task = Sacct.number(other.name().substring(other.name().indexOf('_') + 1));
        if (task <= ArraySpec.LARGEST_INDEX && own.get((int) task)) {
          return true;
        }
      }
    }
    return false;
  }

  private static BitSet tasks(Job array) {
    var tasks = new BitSet();
    Arrays.stream(ArraySpec.parse(array.request().option("array").orElseThrow()).indexes())
        .forEach(tasks::set);
    return tasks;
  }

  private static boolean isWaitingArray(Job job) {
    return past(job).end() == NEVER && job.request().options().has("array");
  }

  private static Job.History past(Job job) {
    return Objects.requireNonNull(job.history());
  }
}
