package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.PendingReasons;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** Puts each pending job in the queue, or keeps it out with a reason. */
public final class Eligibility {
  /** The default of correspond_after_task_cnt. */
  private static final int TASKS_TESTED_ALONE = 10;

  private final JobConfig config;
  private final DaemonClock clock;
  private final StateStore store;
  private final JobQueue queue;
  private final JobReviews reviews;
  private final PendingReasons reasons;
  private final Priorities priorities;
  private final LiveJobs liveJobs;
  private final PartitionAdmission admission;
  private final AgeAccrual accrual;
  private boolean inPass;

  public Eligibility(
      JobConfig config,
      DaemonClock clock,
      StateStore store,
      JobQueue queue,
      JobReviews reviews,
      PendingReasons reasons,
      Priorities priorities,
      LiveJobs liveJobs,
      PartitionAdmission admission,
      AgeAccrual accrual) {
    this.config = config;
    this.clock = clock;
    this.store = store;
    this.queue = queue;
    this.reviews = reviews;
    this.reasons = reasons;
    this.priorities = priorities;
    this.liveJobs = liveJobs;
    this.admission = admission;
    this.accrual = accrual;
  }

  /** Takes in a pending job, or tests it again after a change. */
  public void update(JobRecord job) {
    if (job.status.dependencies.isEmpty()) {
      test(job);
      return;
    }
    // Slurm tests dependencies only when it builds its queue.
    withdraw(job);
    stopWaiting(job);
    reasons.give(job, job.status.hold != null ? job.status.hold : PendingReason.DEPENDENCY);
    reviews.review(job);
  }

  /** Takes a job out of the queue until it is tested again. */
  public void withdraw(JobRecord job) {
    reviews.cancelAppointment(job);
    queue.remove(job);
  }

  /** Begins a pass of either scheduler: tests the jobs whose obstacle may be gone. */
  public void buildQueue() {
    inPass = true;
    for (JobRecord job = reviews.poll(clock.now()); job != null; job = reviews.poll(clock.now())) {
      test(job);
    }
    inPass = false;
  }

  void test(JobRecord job) {
    withdraw(job);
    if (job.status.completing || wasCancelledInHistory(job) || missedDeadline(job)) {
      return;
    }
    splitOffUnmetTasks(job);
    JobReason obstacle = ownObstacle(job);
    if (job.status.state != JobState.PENDING) {
      return;
    }
    boolean afterRequeue =
        obstacle == PendingReason.BEGIN_TIME && job.status.begin == job.status.requeueDelayEnd;
    if (obstacle == null || afterRequeue) {
      startWaiting(job);
    } else {
      stopWaiting(job);
    }
    if (obstacle != null) {
      reasons.give(job, obstacle);
    } else if (job.entries.length == 0) {
      reasons.give(job, requireNonNull(job.barredFor));
    } else {
      enqueue(job);
    }
  }

  /**
   * With {@code aftercorr}, Slurm tests each of an array's first pending tasks on its own. So a
   * task that has to wait holds up no other, unless that many wait.
   */
  private void splitOffUnmetTasks(JobRecord root) {
    JobArray array = root.array;
    while (array != null
        && root.count() > 1
        && array.waitingAlone.size() + 1 < TASKS_TESTED_ALONE
        && Dependency.isPerTask(root)
        && Dependency.metAt(root) > clock.now()) {
      JobRecord task = liveJobs.splitOffWaiting(root);

      admission.enter(task);
      test(task);
    }
  }

  private void enqueue(JobRecord job) {
    SavedJobState status = job.status;

    if (status.accrueTime == EventQueue.NEVER) {
      store.edit(job).accrueTime =
          job.reason == PendingReason.BEGIN_TIME
              ? status.begin
              : job.reason == PendingReason.NONE ? status.submit : clock.now();
      status.ageSince = EventQueue.NEVER;
    }
    accrual.begin(job, inPass, this::test);
    if (!job.reason.code().isPlaceInQueue()) {
      reasons.give(job, PendingReason.NONE);
    }
    long switchWait = Math.min(job.options.switchWait(), config.maxSwitchWait());
    boolean givesUpOnSwitches =
        status.request.resources().switches() > 0
            && !waitsUntil(job, status.accrueTime + switchWait);
    for (JobQueueEntry entry : job.entries) {
      entry.request = givesUpOnSwitches ? entry.request.withoutSwitchLimit() : entry.request;
      priorities.assign(entry);
    }
    queue.add(job);
  }

  /** The reason, if something that the job itself asked for keeps it out of the queue. */
  private @Nullable JobReason ownObstacle(JobRecord job) {
    SavedJobState status = job.status;
    if (status.hold != null) {
      return status.hold;
    }
    JobReason dependency = status.dependencies.isEmpty() ? null : unmetDependency(job);
    if (dependency != null) {
      return dependency;
    }
    if (waitsUntil(job, status.begin)) {
      return PendingReason.BEGIN_TIME;
    }
    if (job.array != null && job.array.room() <= 0) {
      return PendingReason.ARRAY_TASK_LIMIT;
    }
    if (job.options.reservation().isEmpty()) {
      return null;
    }
    Reservation own = store.reservations.get(job.options.reservation());
    return own == null
        ? PendingReason.RESERVATION_DELETED
        : waitsUntil(job, own.start()) ? PendingReason.RESERVATION : null;
  }

  private @Nullable JobReason unmetDependency(JobRecord job) {
    long met = Dependency.metAt(job);
    boolean perTask = job.count() > 1 && Dependency.isPerTask(job);
    if (met == Dependency.IMPOSSIBLE) {
      String kill =
          job.status
              .request
              .option("kill-on-invalid-dep")
              .orElse(config.killInvalidDepend() ? "yes" : "no");
      if (kill.equalsIgnoreCase("yes") && !perTask) {
        liveJobs.endPending(job, JobState.CANCELLED);
      }
      return PendingReason.DEPENDENCY_NEVER_SATISFIED;
    }
    if (waitsUntil(job, met)) {
      return PendingReason.DEPENDENCY;
    }
    if (!perTask) {
      store.edit(job).dependencies = List.of();
    }
    return null;
  }

  /** A recorded job that was cancelled before it started queues only until then. */
  private boolean wasCancelledInHistory(JobRecord job) {
    Job.History history = job.job.history();
    if (history == null || waitsUntil(job, history.cancelledWhileWaiting())) {
      return false;
    }
    liveJobs.endPending(job, JobState.CANCELLED);
    return true;
  }

  private boolean missedDeadline(JobRecord job) {
    long deadline = job.status.deadline;
    if (deadline == EventQueue.NEVER) {
      return false;
    }
    long needed =
        Arrays.stream(job.entries).mapToLong(entry -> entry.shortestLimit).min().orElse(0);
    if (waitsUntil(job, deadline - (needed == PartitionRecord.UNLIMITED ? 0 : needed) + 1)) {
      return false;
    }
    liveJobs.endPending(job, JobState.DEADLINE);
    return true;
  }

  /** Whether that second is still to come, in which case the job is tested again then. */
  private boolean waitsUntil(JobRecord job, long time) {
    if (time > clock.now()) {
      reviews.reviewAt(time, job);
    }
    return time > clock.now();
  }

  private void startWaiting(JobRecord job) {
    SavedJobState status = job.status;
    if (status.waits.isRunning()) {
      return;
    }
    long since = clock.now();
    Job.History history = job.job.history();
    if (job.reason == PendingReason.BEGIN_TIME && status.begin != status.requeueDelayEnd) {
      // A begin time is noticed only by the next pass.
      since = Math.min(since, status.begin);
    } else if (status.submit < 0 && job.reason == PendingReason.NONE && status.nextIndex == 0) {
      // It was waiting before time 0.
      boolean recorded = history != null && history.eligible() <= since;
      since =
          recorded ? Math.max(status.submit, requireNonNull(history).eligible()) : status.submit;
    }
    store.edit(job).waits = status.waits.started(since);
  }

  private void stopWaiting(JobRecord job) {
    if (job.status.waits.isRunning()) {
      store.edit(job).waits = job.status.waits.stopped(clock.now());
    }
  }
}
