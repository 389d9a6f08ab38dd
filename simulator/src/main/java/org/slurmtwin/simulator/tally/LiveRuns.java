package org.slurmtwin.simulator.tally;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;

/**
 * What a tally keeps of each running job. Several jobs may have one name, so a run is known by its
 * name and its very {@link Job}; the usual case of distinct names costs one look-up.
 */
@SuppressWarnings("ReferenceEquality") // two equal rows of a job list are still two jobs
public final class LiveRuns<T> {
  private record Entry<T>(Job job, T run) {}

  private final Map<String, Entry<T>> first = new HashMap<>();
  private final Map<String, Map<Id, T>> namesakes = new HashMap<>();

  private record Id(Job job) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Id that && job == that.job;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(job);
    }
  }

  /** Keeps a run, and returns the one that it replaces. */
  @CanIgnoreReturnValue
  public @Nullable T put(String name, Job job, T run) {
    Entry<T> entry = first.putIfAbsent(name, new Entry<>(job, run));
    if (entry == null) {
      return null;
    } else if (entry.job == job) {
      first.put(name, new Entry<>(job, run));
      return entry.run;
    }
    return namesakes.computeIfAbsent(name, same -> new LinkedHashMap<>()).put(new Id(job), run);
  }

  public @Nullable T get(String name, Job job) {
    Entry<T> entry = first.get(name);
    if (entry == null || entry.job == job) {
      return entry == null ? null : entry.run;
    }
    return namesakes.getOrDefault(name, Map.of()).get(new Id(job));
  }

  public @Nullable T remove(String name, Job job) {
    if (first.isEmpty()) {
      return null;
    }
    Entry<T> entry = first.get(name);
    if (entry != null && entry.job == job) {
      return removeFirst(name);
    }
    Map<Id, T> others = entry == null ? null : namesakes.get(name);
    return others == null ? null : others.remove(new Id(job));
  }

  /** For an event that gives only a name: it is taken to be about the oldest run of that name. */
  public void updateFirst(String name, Consumer<T> change) {
    Entry<T> entry = first.get(name);
    if (entry != null) {
      change.accept(entry.run);
    }
  }

  public @Nullable T removeFirst(String name) {
    Entry<T> entry = first.remove(name);
    Map<Id, T> others = namesakes.isEmpty() ? null : namesakes.get(name);
    if (others != null && others.isEmpty()) {
      namesakes.remove(name);
    } else if (others != null) {
      Id next = others.keySet().iterator().next();
      first.put(name, new Entry<>(next.job, requireNonNull(others.remove(next))));
    }
    return entry == null ? null : entry.run;
  }

  /** Takes out all runs, in the order of their names. */
  public void drain(Consumer<T> action) {
    for (String name : new TreeSet<>(first.keySet())) {
      for (T run = removeFirst(name); run != null; run = removeFirst(name)) {
        action.accept(run);
      }
    }
  }
}
