package org.slurmtwin.simulator.controller.state;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/**
 * One condition of {@code --dependency}, tied to the job that it names.
 *
 * @param index an array index, or {@link Dependencies#ALL_TASKS}
 * @param anyOf whether one of the job's conditions is enough
 */
public record Dependency(
    Dependencies.Kind kind, JobRecord target, int index, long delay, boolean anyOf) {
  /** What {@link #metAt} returns while the outcome is open. */
  private static final long OPEN = EventQueue.NEVER;

  /** What it returns for a condition that can no longer hold. */
  public static final long IMPOSSIBLE = EventQueue.NEVER + 1;

  /** The second from which all of a job's conditions hold, or any if one is enough. */
  public static long metAt(JobRecord job) {
    List<Dependency> all = job.status.dependencies;
    boolean anyOf = all.get(0).anyOf;
    long time = anyOf ? IMPOSSIBLE : 0;
    for (Dependency dependency : all) {
      long own = dependency.holdsAt(job);
      time = anyOf ? Math.min(time, own) : Math.max(time, own);
    }
    return time;
  }

  /** Whether each task of an array waits for something of its own. */
  public static boolean isPerTask(JobRecord job) {
    for (Dependency dependency : job.status.dependencies) {
      if (dependency.kind == Dependencies.Kind.AFTERCORR) {
        return true;
      }
    }
    return false;
  }

  /** Has the jobs that this one depends on tell it when they start or end. */
  public static void subscribe(JobRecord job) {
    for (Dependency dependency : job.status.dependencies) {
      JobRecord root = dependency.target.root();
      if (root.dependents.isEmpty()) {
        root.dependents = new ArrayList<>();
      }
      // Pruning only when the list has doubled keeps the cost of each job constant.
      if (root.dependents.size() >= 16 && Integer.bitCount(root.dependents.size()) == 1) {
        root.dependents.removeIf(other -> other.status.dependencies.isEmpty());
      }
      root.dependents.add(job);
    }
  }

  /** The second from which this one condition holds, as {@link #metAt} gives it. */
  public long holdsAt(JobRecord waiter) {
    JobArray array = target.array;
    if (array == null || array.root() != target) {
      return holdsFor(List.of(target));
    }
    int wanted =
        kind == Dependencies.Kind.AFTERCORR && waiter.array != null
            ? waiter.array.indexes[waiter.status.nextIndex]
            : index;
    JobRecord one = wanted == Dependencies.ALL_TASKS ? null : array.task(wanted);
    return holdsFor(one == null ? array.tasks : List.of(one));
  }

  private long holdsFor(List<JobRecord> tasks) {
    long time = 0;
    boolean allCompleted = true;
    // The root first and then from the back, which is where an array's unfinished tasks are.
    for (int i = 0; i < tasks.size(); i++) {
      JobRecord task = tasks.get(i == 0 ? 0 : tasks.size() - i);
      SavedJobState status = task.status;
      if (kind == Dependencies.Kind.AFTER
          ? status.state == JobState.PENDING || status.state == JobState.CONFIGURING
          : !status.isOver()) {
        return OPEN;
      }
      time = Math.max(time, status.start == JobRun.NEVER ? task.endedAt : status.start);
      allCompleted &= status.state == JobState.COMPLETED;
    }
    return switch (kind) {
      case AFTER -> time + delay;
      case AFTEROK, AFTERCORR -> allCompleted ? 0 : IMPOSSIBLE;
      case AFTERNOTOK -> allCompleted ? IMPOSSIBLE : 0;
      default -> 0;
    };
  }
}
