package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Dependencies.Kind;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/**
 * One condition of {@code --dependency}, tied to the job that it names.
 *
 * @param index an array index, or {@link Dependencies#ALL_TASKS}
 * @param anyOf whether one of the job's conditions is enough
 */
record Dependency(Kind kind, Task target, int index, long delay, boolean anyOf) {
  /** What {@link #metAt} returns while the outcome is open. */
  static final long OPEN = Agenda.NEVER;

  /** What it returns for a condition that can no longer hold. */
  static final long IMPOSSIBLE = Agenda.NEVER + 1;

  /** The second from which all of a task's conditions hold, or any if one is enough. */
  static long metAt(Task task) {
    List<Dependency> all = task.status.dependencies;
    boolean anyOf = all.get(0).anyOf;
    long time = anyOf ? IMPOSSIBLE : 0;
    for (Dependency dependency : all) {
      long own = dependency.holdsAt(task);
      time = anyOf ? Math.min(time, own) : Math.max(time, own);
    }
    return time;
  }

  /** Whether each task of an array waits for something of its own. */
  static boolean isPerTask(Task task) {
    return task.status.dependencies.stream()
        .anyMatch(dependency -> dependency.kind == Kind.AFTERCORR);
  }

  /** Has the jobs that a task depends on tell it when they start or end. */
  static void subscribe(Task task) {
    for (Dependency dependency : task.status.dependencies) {
      Task root = dependency.target.root();
      if (root.dependents.isEmpty()) {
        root.dependents = new ArrayList<>();
      }
      root.dependents.add(task);
    }
  }

  private long holdsAt(Task waiter) {
    JobArray array = target.array;
    if (array == null || array.root() != target) {
      return holdsFor(List.of(target));
    }
    int wanted =
        kind == Kind.AFTERCORR && waiter.array != null
            ? waiter.array.indexes[waiter.status.nextIndex]
            : index;
    Task one = wanted == Dependencies.ALL_TASKS ? null : array.task(wanted);
    return holdsFor(one == null ? array.tasks : List.of(one));
  }

  private long holdsFor(List<Task> tasks) {
    long time = 0;
    boolean allCompleted = true;
    // The root first and then from the back: an array's unfinished tasks are there.
    for (int i = 0; i < tasks.size(); i++) {
      Task task = tasks.get(i == 0 ? 0 : tasks.size() - i);
      Status status = task.status;
      if (kind == Kind.AFTER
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
