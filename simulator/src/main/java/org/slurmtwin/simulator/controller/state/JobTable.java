package org.slurmtwin.simulator.controller.state;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job records that the controller holds: the live ones, and those that ended lately. */
public final class JobTable {
  private final Map<Long, JobRecord> byId = new LinkedHashMap<>();
  private final Map<String, JobRecord> byName = new HashMap<>();
  private final Set<JobRecord> arrays = new HashSet<>();
  private final long firstId;
  private long nextId;

  /** The sizes of the arrays, added up, which spares most submissions an exact count. */
  private long arrayTasks;

  /** priority/basic counts down from here. */
  private long nextBasicPriority = 0xffff_0000L;

  JobTable(long firstId) {
    this.firstId = firstId;
    nextId = firstId;
  }

  public Collection<JobRecord> all() {
    return byId.values();
  }

  /** Whether it holds more than so many jobs, counting each waiting task of an array. */
  public boolean holdsMoreThan(long jobs) {
    return byId.size() + arrayTasks > jobs
        && byId.size() + arrays.stream().mapToLong(root -> root.count() - 1).sum() > jobs;
  }

  public int size() {
    return byId.size();
  }

  public long nextId() {
    return nextId;
  }

  /** Returns the next id, which no later job will get. */
  public long takeId() {
    return nextId++;
  }

  public void add(JobRecord job) {
    nextId = job.id + 1;
    if (job.array != null) {
      job.array.tasks.add(job);
    }
    restore(job);
  }

  /** Returns a priority behind that of every job so far. */
  public long takeBasicPriority() {
    return nextBasicPriority--;
  }

  public void purge(JobRecord job) {
    byId.remove(job.id, job);
    if (job.array != null && arrays.remove(job)) {
      arrayTasks -= job.array.indexes.length;
    }
    byName.remove(job.job.name(), job);
  }

  public @Nullable JobRecord withId(long id) {
    return byId.get(id);
  }

  /** Finds a job by Slurm's id, or by its name in the workload; of namesakes, the latest. */
  public @Nullable JobRecord find(String job, boolean named) {
    return named ? byName.get(job) : byId.get(Long.parseLong(job));
  }

  /** A new controller goes on from the lowest priority that it finds, --nice included. */
  void resumeBasicPriorities() {
    for (JobRecord job : all()) {
      nextBasicPriority =
          Math.min(nextBasicPriority, job.status.basicPriority - job.options.nice() - 1);
    }
  }

  void rewindIds(long savedNextId) {
    nextId = Math.max(savedNextId, firstId);
  }

  /** Takes a record in again, in case it was purged before its end had been saved. */
  void restore(JobRecord job) {
    byId.put(job.id, job);
    if (job.array != null && job.root() == job && arrays.add(job)) {
      arrayTasks += job.array.indexes.length;
    }
    if (job.root() == job) {
      byName.put(job.job.name(), job);
    }
  }

  /** Removes a record that was never saved, as if it had not been. */
  void erase(JobRecord job) {
    purge(job);
    job.status.launch = null;
    if (job.isComponent()) {
      job.components.remove(job);
    }
    if (job.array != null && job.root() != job) {
      job.array.tasks.remove(job);
      job.array.waitingAlone.remove(job);
    }
  }
}
