package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.accounting.AccrueLimit;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * Decides when a queued job begins to gain age. Under an accrue limit it needs one of a few places,
 * and keeps it while it is in the queue. A place that comes free goes to the oldest job that waits
 * for it. Places are given out only at the start of a pass of either scheduler.
 */
public final class AgeAccrual implements JobQueue.Listener {
  /** {@code rank} is the job's place in Slurm's list of jobs. */
  private record Waiter(long rank, JobRecord job, AccrueLimit limit) {}

  private static final Comparator<Waiter> OLDEST_FIRST =
      Comparator.comparingLong(Waiter::rank).thenComparingLong(waiter -> waiter.job.id);

  private final boolean accrueAlways;

  private final DaemonClock clock;
  private final EventBus bus;
  private final StateStore store;
  private final JobReviews reviews;
  private final LiveJobs liveJobs;
  private final PartitionAdmission admission;
  private final Map<JobRecord, AccrueLimit> holders = new HashMap<>();
  private final Map<JobRecord, Waiter> waiters = new HashMap<>();
  private final Map<Object, TreeSet<Waiter>> waitersByPool = new HashMap<>();

  public AgeAccrual(
      PriorityConfig priority,
      DaemonClock clock,
      EventBus bus,
      StateStore store,
      JobReviews reviews,
      LiveJobs liveJobs,
      PartitionAdmission admission) {
    accrueAlways = priority.has(PriorityConfig.Flag.ACCRUE_ALWAYS);
    this.clock = clock;
    this.bus = bus;
    this.store = store;
    this.reviews = reviews;
    this.liveJobs = liveJobs;
    this.admission = admission;
  }

  /**
   * Has the job gain age if it may. Of an array, each task needs a place of its own.
   *
   * @param inPass whether a scheduler is building its queue
   * @param enqueue is given each task that is split off to take a place
   */
  void begin(JobRecord job, boolean inPass, Consumer<JobRecord> enqueue) {
    SavedJobState status = job.status;
    if (status.ageSince != EventQueue.NEVER) {
      return;
    }
    AccrueLimit limit = limitOf(job.entries[0]);
    if (limit == null || !limit.isSet()) {
      store.edit(job).ageSince = status.accrueTime;
      return;
    }
    // A job that was waiting before time 0 is taken to have had its place all along.
    boolean fromBefore = !inPass && status.accrueTime < 0;
    if (!(inPass || fromBefore) || hasOlderWaiter(job, limit)) {
      return;
    }
    long since = fromBefore ? status.accrueTime : clock.now();
    while (limit.hasRoom() && job.count() > 1 && maySplit(job)) {
      JobRecord task = liveJobs.splitOff(job);
      admission.enter(task);
      task.status.ageSince = since;
      enqueue.accept(task);
    }
    if (limit.hasRoom()) {
      store.edit(job).ageSince = since;
    }
  }

  private boolean maySplit(JobRecord root) {
    boolean may = !requireNonNull(root.array).isThrottled() && root.status.dependencies.isEmpty();
    if (!may) {
      bus.notModelled(
          "accrue limits on an array with % or aftercorr, whose tasks count as one job");
    }
    return may;
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    JobRecord job = entry.job;
    AccrueLimit limit = entry == job.entries[0] ? limitOf(entry) : null;
    if (limit == null) {
      return;
    }
    if (job.status.ageSince != EventQueue.NEVER) {
      holders.put(job, limit);
      limit.count(1);
      return;
    }
    var waiter = new Waiter(rank(job), job, limit);
    waiters.put(job, waiter);
    waitersByPool.computeIfAbsent(limit.pool(), unused -> new TreeSet<>(OLDEST_FIRST)).add(waiter);
    offerPlace(limit.pool());
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    AccrueLimit held = holders.remove(entry.job);
    if (held != null) {
      held.count(-1);
      held.countedPools().forEach(this::offerPlace);
    }
    Waiter waiter = waiters.remove(entry.job);
    if (waiter != null) {
      requireNonNull(waitersByPool.get(waiter.limit.pool())).remove(waiter);
      // More than one place may be free, or this job may be leaving without the one that it was
      // offered.
      offerPlace(waiter.limit.pool());
    }
  }

  @Override
  public void reordered() {}

  private boolean hasOlderWaiter(JobRecord job, AccrueLimit limit) {
    TreeSet<Waiter> waiting = waitersByPool.get(limit.pool());
    return waiting != null && waiting.lower(new Waiter(rank(job), job, limit)) != null;
  }

  /** Each task that is split off an array sends the rest to the end of Slurm's list. */
  private static long rank(JobRecord job) {
    JobArray array = job.array;
    return array != null && array.root() == job
        ? array.tasks.get(array.tasks.size() - 1).id
        : job.id;
  }

  private void offerPlace(Object pool) {
    TreeSet<Waiter> waiting = waitersByPool.get(pool);
    if (waiting != null && !waiting.isEmpty() && waiting.first().limit.hasRoom()) {
      reviews.review(waiting.first().job);
    }
  }

  private @Nullable AccrueLimit limitOf(JobQueueEntry entry) {
    return entry.limits == null || accrueAlways ? null : entry.limits.accrueLimit;
  }
}
