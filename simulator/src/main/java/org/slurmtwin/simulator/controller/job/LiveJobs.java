package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobCounts;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.controller.state.WaitClock;
import org.slurmtwin.simulator.event.JobState;

/** Counts job records in as they are made, and out as they end for good. */
public final class LiveJobs {
  private final DaemonClock clock;
  private final StateStore store;
  private final JobCounts counts;
  private final JobQueue queue;
  private final JobReviews reviews;
  private final JobPurge purge;
  private final JobEventEmitter events;
  private final SchedulerWakeups wakeups;

  public LiveJobs(
      DaemonClock clock,
      StateStore store,
      JobCounts counts,
      JobQueue queue,
      JobReviews reviews,
      JobPurge purge,
      JobEventEmitter events,
      SchedulerWakeups wakeups) {
    this.clock = clock;
    this.store = store;
    this.counts = counts;
    this.queue = queue;
    this.reviews = reviews;
    this.purge = purge;
    this.events = events;
    this.wakeups = wakeups;
  }

  /** Takes in a new job, or one from saved state. */
  void add(JobRecord job) {
    SavedJobState status = job.status;
    if (status.isOver()) {
      purge.add(job);
      return;
    }
    counts.countLive(1);
    job.submittedUnder = job.entries.length > 0 ? job.entries[0].limits : null;
    countSubmitted(job, job.count());
    Dependency.subscribe(job);
    if (job.countsAgainst != null && (status.completing || status.state.holdsNodes())) {
      job.countsAgainst.active++;
    }
    if (status.state == JobState.PENDING) {
      counts.countPending(1);
    }
  }

  /** Undoes {@link #retire}. */
  void takeBack(JobRecord job) {
    purge.remove(job);
    add(job);
  }

  /** Gives an array's next task a record of its own, which is pending but not in the queue. */
  public JobRecord splitOff(JobRecord root) {
    var task = new JobRecord(store.jobs.nextId(), root.job, root.array, root.status.copy());
    task.options = root.options;
    task.submittedUnder = root.submittedUnder;
    store.edit(task).dependencies = List.of();
    store.edit(root).nextIndex++;
    if (Dependency.isPerTask(root)) {
      root.status.waits = WaitClock.UNSTARTED;
    }
    store.jobs.add(task);
    counts.countLive(1);
    counts.countPending(1);
    return task;
  }

  /** As {@link #splitOff}, for a task that goes on waiting for what the array depends on. */
  public JobRecord splitOffWaiting(JobRecord root) {
    JobRecord task = splitOff(root);
    task.status.dependencies = root.status.dependencies;
    Dependency.subscribe(task);
    requireNonNull(root.array).waitingAlone.add(task);
    return task;
  }

  /** The job is pending no more. */
  void dequeue(JobRecord job) {
    reviews.cancelAppointment(job);
    queue.remove(job);
    counts.countPending(-1);
    if (job.array != null && job.array.waitingAlone.remove(job)) {
      reviews.review(job.root());
    }
  }

  /** Ends a job that has no nodes. */
  void endPending(JobRecord job, JobState state) {
    events.ended(job, state, false);
    store.edit(job).state = state;
    job.endedAt = clock.now();
    wakeups.jobsUpdated();
    dequeue(job);
    if (!job.status.completing) {
      retire(job);
    }
  }

  /** The job has ended, and nothing is left of it on any node. */
  void retire(JobRecord job) {
    counts.countLive(-1);
    countSubmitted(job, -job.count());
    purge.add(job);
    reviews.reviewDependentsOf(job);
    if (job.array == null) {
      job.dependents = List.of();
    }
  }

  private static void countSubmitted(JobRecord job, int tasks) {
    if (job.submittedUnder != null) {
      job.submittedUnder.countSubmitted(tasks);
    }
  }
}
