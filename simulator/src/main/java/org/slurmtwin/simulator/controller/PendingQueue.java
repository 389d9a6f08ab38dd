package org.slurmtwin.simulator.controller;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/**
 * The entries that could start, in order, and the jobs that something else keeps out. Slurm builds
 * this anew for each pass; here it is kept sorted, and a job is looked at when its cause may be
 * gone.
 */
final class PendingQueue {
  private record Wake(long time, Task task) {}

  private final Context context;
  private final Priorities priorities;
  private final HeldEntries held;
  private final BiConsumer<Task, JobState> discard;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Task> expectingReason = new ArrayList<>();
  private final ArrayDeque<Task> toReview = new ArrayDeque<>();
  private final PriorityQueue<Wake> wakes =
      new PriorityQueue<>(
          Comparator.comparingLong(Wake::time).thenComparingLong(wake -> wake.task.id));
  private final int[] entriesIn;
  private final boolean killInvalid;
  private final long longestSwitchWait;
  private int firstChange;

  /** {@code discard} ends a job that can never start. */
  PendingQueue(
      Context context,
      Priorities priorities,
      HeldEntries held,
      BiConsumer<Task, JobState> discard) {
    this.context = context;
    this.priorities = priorities;
    this.held = held;
    this.discard = discard;
    entriesIn = new int[context.cluster().partitions().size()];
    killInvalid = context.settings().options("DependencyParameters").has("kill_invalid_depend");
    longestSwitchWait = context.schedulerParameters().number("max_switch_wait", 300);
  }

  int size() {
    return entries.size();
  }

  Entry get(int position) {
    return entries.get(position);
  }

  int sizeIn(PartitionState partition) {
    return entriesIn[partition.index];
  }

  /** Notes a job whose reason a pass may have to turn into Priority. */
  void expectReason(Task task) {
    if (!task.expectsReason) {
      task.expectsReason = true;
      expectingReason.add(task);
    }
  }

  /** The queued jobs whose reason is None or Resources. */
  List<Task> withoutLastingReason() {
    int kept = 0;
    for (int i = 0; i < expectingReason.size(); i++) {
      Task task = expectingReason.get(i);
      task.expectsReason = task.queued && Reasons.yieldsToPriority(task);
      if (task.expectsReason) {
        expectingReason.set(kept++, task);
      }
    }
    expectingReason.subList(kept, expectingReason.size()).clear();
    return expectingReason;
  }

  /** Where the entry is, or would be. */
  int positionOf(Entry entry) {
    int found = Collections.binarySearch(entries, entry, Entry.ORDER);
    return found >= 0 ? found : -found - 1;
  }

  /** The first position at which an entry has come or gone since the last call. */
  int takeFirstChange() {
    int first = firstChange;
    firstChange = Integer.MAX_VALUE;
    return first;
  }

  private int changeAt(Entry entry) {
    int position = positionOf(entry);
    firstChange = Math.min(firstChange, position);
    return position;
  }

  /** The first second in which {@link #refresh} has something to do. */
  long nextReview() {
    return !toReview.isEmpty() ? 0 : wakes.isEmpty() ? Agenda.NEVER : wakes.element().time;
  }

  long lastWake() {
    return wakes.stream()
        .filter(wake -> wake.task.wake == wake.time)
        .mapToLong(Wake::time)
        .max()
        .orElse(0);
  }

  /** Takes in a pending job, or places it again after a change. */
  void add(Task task) {
    if (task.status.dependencies.isEmpty()) {
      place(task);
    } else {
      remove(task);
      stopWaiting(task);
      // Slurm tests dependencies only when it builds its queue.
      Reasons.give(
          context, task, task.status.hold == Status.Hold.NONE ? "Dependency" : holdReason(task));
      toReview.add(task);
    }
  }

  void remove(Task task) {
    task.wake = Agenda.NEVER;
    if (task.queued) {
      task.queued = false;
      for (Entry entry : task.entries) {
        int position = changeAt(entry);
        entries.remove(position);
        held.removed(position, entry);
        entriesIn[entry.partition.index]--;
      }
    }
  }

  /** Has the next pass look at a job again. */
  void review(Task task) {
    if (task.status.state == JobState.PENDING) {
      toReview.add(task);
    }
  }

  void reviewAll(List<Task> tasks) {
    for (int i = 0; i < tasks.size(); i++) {
      review(tasks.get(i));
    }
  }

  /** Begins a pass. */
  void refresh() {
    if (expectingReason.size() > 2 * entries.size() + 64) {
      withoutLastingReason(); // so that jobs which started at once do not pile up there
    }
    while (nextReview() <= context.now()) {
      Task task = toReview.poll();
      if (task == null) {
        Wake wake = wakes.remove();
        task = wake.task.wake == wake.time ? wake.task : null;
      }
      if (task != null && task.status.state == JobState.PENDING) {
        place(task);
        context.changes().queueChanged();
      }
    }
  }

  /** Works out every priority again. */
  void reorder() {
    boolean sorted = true;
    for (int i = 0; i < entries.size(); i++) {
      priorities.assign(entries.get(i));
      sorted &= i == 0 || Entry.ORDER.compare(entries.get(i - 1), entries.get(i)) < 0;
    }
    if (!sorted) {
      entries.sort(Entry.ORDER);
      held.reordered();
      context.changes().queueChanged();
    }
  }

  /** Puts a job in the queue, or out of it with a reason. */
  void place(Task task) {
    remove(task);
    Status status = task.status;
    if (status.completing || wasWithdrawn(task) || missedDeadline(task)) {
      return;
    }
    String obstacle = obstacle(task);
    boolean requeued = "BeginTime".equals(obstacle) && status.begin == status.requeueDelayEnd;
    if (obstacle == null || requeued || obstacle.equals(task.barredFor)) {
      startWaiting(task);
    } else {
      stopWaiting(task);
    }
    if (obstacle != null) {
      if (status.state == JobState.PENDING) {
        Reasons.give(context, task, obstacle);
      }
      return;
    }
    if (status.eligible == Agenda.NEVER) {
      boolean waitedForTime = task.reason.equals("BeginTime");
      context.store().edit(task).eligible =
          waitedForTime
              ? status.begin
              : task.reason.equals(Reasons.NONE) ? status.submit : context.now();
    }
    if (!task.reason.equals(Reasons.RESOURCES) && !task.reason.equals(Reasons.PRIORITY)) {
      Reasons.give(context, task, Reasons.NONE);
    }
    boolean givesUpOnSwitches =
        status.request.resources().switches() > 0
            && !waitsUntil(
                task, status.eligible + Math.min(task.terms.switchWait(), longestSwitchWait));
    task.queued = true;
    for (Entry entry : task.entries) {
      entry.demand = givesUpOnSwitches ? entry.demand.withoutSwitchLimit() : entry.demand;
      priorities.assign(entry);
      entry.joinQueue();
      int position = changeAt(entry);
      entries.add(position, entry);
      held.inserted(position);
      entriesIn[entry.partition.index]++;
    }
    expectReason(task);
  }

  private void startWaiting(Task task) {
    Status status = task.status;
    if (status.waits.since() != JobRun.NEVER) {
      return;
    }
    // A begin time is noticed only by the next pass, and a recorded job may have waited before time
    // 0.
    long since = context.now();
    Job.History history = task.job.history();
    if (task.reason.equals("BeginTime") && status.begin != status.requeueDelayEnd) {
      since = Math.min(since, status.begin);
    } else if (status.submit < 0 && task.reason.equals(Reasons.NONE) && status.nextIndex == 0) {
      since =
          history == null || history.eligible() > since
              ? status.submit
              : Math.max(status.submit, history.eligible());
    }
    context.store().edit(task).waits = status.waits.started(since);
  }

  private void stopWaiting(Task task) {
    if (task.status.waits.since() != JobRun.NEVER) {
      context.store().edit(task).waits = task.status.waits.stopped(context.now());
    }
  }

  /** The reason, if anything keeps the job out of the queue. */
  private @Nullable String obstacle(Task task) {
    Status status = task.status;
    if (status.hold != Status.Hold.NONE) {
      return holdReason(task);
    }
    String dependency = status.dependencies.isEmpty() ? null : unmetDependency(task);
    if (dependency != null) {
      return dependency;
    }
    if (waitsUntil(task, status.begin)) {
      return "BeginTime";
    }
    if (task.array != null && task.array.room() <= 0) {
      return "JobArrayTaskLimit";
    }
    if (!task.terms.reservation().isEmpty()) {
      Reservation own = context.store().reservations.get(task.terms.reservation());
      if (own == null || waitsUntil(task, own.start())) {
        return own == null ? "ReservationDeleted" : Reasons.RESERVATION;
      }
    }
    return task.entries.length == 0 ? task.barredFor : null;
  }

  private @Nullable String unmetDependency(Task task) {
    long met = Dependency.metAt(task);
    if (met == Dependency.IMPOSSIBLE) {
      String kill =
          task.status.request.options().text("kill-on-invalid-dep", killInvalid ? "yes" : "no");
      boolean perTask = task.count() > 1 && Dependency.isPerTask(task);
      if (kill.equalsIgnoreCase("yes") && !perTask) {
        discard.accept(task, JobState.CANCELLED);
      }
      return "DependencyNeverSatisfied";
    }
    if (waitsUntil(task, met)) {
      return "Dependency";
    }
    if (task.count() == 1 || !Dependency.isPerTask(task)) {
      context.store().edit(task).dependencies = List.of();
    }
    return null;
  }

  /** A recorded job that was cancelled before it started queues only until then. */
  private boolean wasWithdrawn(Task task) {
    Job.History history = task.job.history();
    if (history == null
        || waitsUntil(task, Math.min(history.cancelledWhileWaiting(), Agenda.NEVER))) {
      return false;
    }
    discard.accept(task, JobState.CANCELLED);
    return true;
  }

  private boolean missedDeadline(Task task) {
    long deadline = task.status.deadline;
    if (deadline == Agenda.NEVER) {
      return false;
    }
    long needed = Arrays.stream(task.entries).mapToLong(Entry::shortestLimit).min().orElse(0);
    if (waitsUntil(task, deadline - (needed == PartitionState.UNLIMITED ? 0 : needed) + 1)) {
      return false;
    }
    discard.accept(task, JobState.DEADLINE);
    return true;
  }

  private boolean waitsUntil(Task task, long time) {
    if (time > context.now() && time < task.wake) {
      task.wake = time;
      wakes.add(new Wake(time, task));
    }
    return time > context.now();
  }

  private static String holdReason(Task task) {
    return switch (task.status.hold) {
      case USER -> "JobHeldUser";
      case MAX_REQUEUE -> "JobHoldMaxRequeue";
      case LAUNCH_FAILED -> "launch failed requeued held";
      default -> "JobHeldAdmin";
    };
  }
}
