package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Takes a job from pending through its runs to its end. */
final class Lifecycle {
  /** Jobs that wait for their nodes to boot, in order of allocation. */
  final Set<Task> configuring = new LinkedHashSet<>();

  private final Context context;
  private final Daemon daemon;
  private final long requeueDelay;
  private final boolean requeueByDefault;
  private final boolean powerDownOnIdle;
  private int live;

  Lifecycle(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    long credentials = context.settings().options("AuthInfo").number("cred_expire", 120);
    requeueDelay =
        context.has(Behavior.REQUEUE_DELAY_OPTION)
            ? context.schedulerParameters().number("requeue_delay", credentials)
            : credentials;
    requeueByDefault = context.settings().number("JobRequeue", 1) != 0;
    powerDownOnIdle =
        context.cluster().partitions().stream()
            .anyMatch(partition -> partition.settings().isYes("PowerDownOnIdle"));
  }

  /** How many job records have yet to end. */
  int live() {
    return live;
  }

  /** Takes in a new job, or one that has been loaded from saved state. */
  void accept(Task task) {
    Status status = task.status;
    if (status.isOver()) {
      daemon.housekeeping.ended(task);
      return;
    }
    live++;
    daemon.accounting.countSubmitted(task, task.count());
    Dependency.subscribe(task);
    if (task.array != null && (status.completing || status.state.holdsNodes())) {
      task.array.active++;
    }
    if (status.state == JobState.PENDING) {
      daemon.housekeeping.countPending(1);
      daemon.queue.add(task);
    }
  }

  /** Gives the entry's job, or the next task of its array, these nodes. */
  void allocate(Entry entry, JobResources allocation, long limit) {
    Task task = takeFromQueue(entry.task);
    Status status = context.store().edit(task);
    status.partition = entry.partition.name();
    status.allocation = allocation;
    status.limit = limit;
    status.start = context.now() - status.headStart;
    status.suspendedFor = 0;
    status.launch =
        new Launch(task, allocation, Math.max(0, task.job.runtime() - status.headStart));
    status.state = needsBoot(allocation) ? JobState.CONFIGURING : JobState.RUNNING;
    task.reason = Reasons.NONE;
    status.preemptAt = Agenda.NEVER;
    hold(task, entry.partition);
    if (powerDownOnIdle && entry.partition.config.settings().isYes("PowerDownOnIdle")) {
      for (int k = 0; k < allocation.size(); k++) {
        daemon.nodes.change(allocation.node(k), NodeFlag.POWER_DOWN, 0);
      }
    }
    if (status.state == JobState.CONFIGURING) {
      daemon.rows.configuring(task);
    } else {
      launch(task);
    }
  }

  /** Counts a job's nodes as in use. */
  void hold(Task task, PartitionState partition) {
    daemon.running.add(task, partition);
    if (task.status.state == JobState.CONFIGURING) {
      configuring.add(task);
    }
    daemon.nodes.useChanged(task.allocation(), false);
    daemon.timeLimits.watch();
    daemon.housekeeping.keepRecalculating();
  }

  boolean needsBoot(JobResources allocation) {
    // After a takeover, a job can be found on nodes that were meanwhile told to power down.
    long[] notUp = daemon.nodes.notOn;
    if (!Bits.isEmpty(notUp)) {
      for (int k = 0; k < allocation.size(); k++) {
        if (Bits.has(notUp, allocation.node(k))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Starts a job whose nodes have booted. Its clock begins again. */
  void finishConfiguring(Task task) {
    configuring.remove(task);
    PartitionState partition = daemon.running.remove(task).partition;
    Status status = context.store().edit(task);
    status.state = JobState.RUNNING;
    status.start = context.now() - status.headStart;
    daemon.running.add(task, partition);
    context.changes().jobChanged();
    launch(task);
  }

  boolean mayRequeue(Task task) {
    Settings options = task.status.request.options();
    return options.has("requeue") || (requeueByDefault && !options.has("no-requeue"));
  }

  /** Ends a run, or a job that is still waiting. */
  void end(Task task, JobState state, boolean requeue) {
    daemon.rows.ended(task, state, context.now(), requeue);
    Status status = context.store().edit(task);
    boolean ran = status.state.holdsNodes();
    status.state = requeue ? JobState.PENDING : state;
    task.endedAt = context.now();
    context.changes().jobChanged();
    if (!ran) {
      daemon.queue.remove(task);
      daemon.housekeeping.countPending(-1);
      if (!status.completing) {
        retire(task);
      }
      return;
    }
    if (!configuring.isEmpty()) {
      configuring.remove(task);
    }
    if (task.holding != null) {
      daemon.running.remove(task);
    }
    if (requeue) {
      status.waits =
          status.hold == Status.Hold.NONE
              ? WaitClock.UNSTARTED.started(context.now())
              : WaitClock.UNSTARTED;
      daemon.housekeeping.countPending(1);
    }
    status.completing = true;
    daemon.nodes.useChanged(task.allocation(), true);
    daemon.suspensions.jobLeft(task);
    daemon.cleanUps.begin(task);
  }

  /** The last node has confirmed that the run is gone. */
  void cleanedUp(Task task) {
    Status status = context.store().edit(task);
    status.completing = false;
    status.launch = null;
    status.allocation = null;
    if (task.array != null) {
      task.array.active--;
      if (task.array.room() == 1) {
        daemon.queue.review(task.root());
      }
    }
    if (status.state != JobState.PENDING) {
      retire(task);
      return;
    }
    status.attempt++;
    status.headStart = 0;
    status.submit = context.now();
    status.begin = context.now() + requeueDelay + 1;
    status.requeueDelayEnd = status.begin;
    status.eligible = Agenda.NEVER;
    status.ticket = context.store().jobs.nextTicket--;
    daemon.partitions.enter(task);
    daemon.queue.add(task);
    context.changes().jobChanged();
  }

  /** Gives an array's next task a record of its own, which is pending but not in the queue. */
  Task splitOff(Task root) {
    JobTable jobs = context.store().jobs;
    var task = new Task(jobs.nextId, root.job, root.array, root.status.copy());
    task.terms = root.terms;
    task.submittedUnder = root.submittedUnder;
    context.store().edit(task).dependencies = List.of();
    context.store().edit(root).nextIndex++;
    if (Dependency.isPerTask(root)) {
      root.status.waits = WaitClock.UNSTARTED;
    }
    jobs.add(task);
    live++;
    daemon.housekeeping.countPending(1);
    return task;
  }

  private Task takeFromQueue(Task waiting) {
    Task task = waiting.count() > 1 ? splitOff(waiting) : waiting;
    daemon.queue.remove(task);
    daemon.housekeeping.countPending(-1);
    JobArray array = task.array;
    if (array != null) {
      array.active++;
      Task root = array.root();
      if (root.queued && (array.room() <= 0 || !root.status.dependencies.isEmpty())) {
        daemon.queue.place(root);
      }
    }
    return task;
  }

  private void launch(Task task) {
    Launch launch = requireNonNull(task.status.launch);
    task.lastSeen = context.now();
    task.status.waits = task.status.waits.stopped(task.status.start);
    daemon.rows.started(task);
    daemon.queue.reviewAll(task.root().dependents);
    if (context.outside().launch(launch) && context.has(Behavior.LAUNCH_IS_AN_ANSWER)) {
      daemon.health.answered(launch.firstNode(), context.now());
    }
  }

  private void retire(Task task) {
    live--;
    daemon.accounting.countSubmitted(task, -task.count());
    daemon.housekeeping.ended(task);
    Task root = task.root();
    daemon.queue.reviewAll(root.dependents);
    if (task.array == null) {
      root.dependents = List.of();
    }
  }
}
