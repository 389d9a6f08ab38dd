package org.slurmtwin.simulator.controller;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.slurmtwin.simulator.event.JobState;

/**
 * One running slurmctld, built on saved state. Its parts call each other, and find each other here;
 * nothing in them outlives it.
 */
final class Daemon implements Changes.Loops {
  final Context context;
  final Nodes nodes;
  final RunningJobs running;
  final Partitions partitions;
  final Rows rows;
  final Priorities priorities;
  final Lifecycle lifecycle;
  final PendingQueue queue;
  final HeldEntries held = new HeldEntries(this);
  final Housekeeping housekeeping;
  final Reservations reservations;
  final Accounting accounting;
  final Charges charges;
  final LicensePool licenses;
  final Submissions submissions;
  final CleanUps cleanUps;
  final TimeLimits timeLimits;
  final Preemption preemption;
  final Suspensions suspensions;
  final Starter starter;
  final MainScheduler main;
  final Backfill backfill;
  final PowerLoop power;
  final NodeHealth health;
  final PingRounds pings;
  final Registrations registrations;
  final Failures failures;

  Daemon(Function<Changes, Context> contextWith) {
    context = contextWith.apply(new Changes(this));
    nodes = new Nodes(context);
    running = new RunningJobs(context, nodes);
    accounting = new Accounting(context);
    charges = new Charges(context, accounting);
    licenses = new LicensePool(context.settings());
    running.countIn(charges);
    running.countIn(licenses);
    partitions = new Partitions(context, accounting);
    rows = new Rows(context, partitions, accounting);
    priorities = new Priorities(context, accounting);
    lifecycle = new Lifecycle(context, this);
    queue =
        new PendingQueue(
            context, priorities, held, (task, state) -> lifecycle.end(task, state, false));
    housekeeping = new Housekeeping(context, priorities, charges, queue);
    reservations = new Reservations(context, this);

    submissions = new Submissions(context, this);
    cleanUps = new CleanUps(context, this);
    timeLimits = new TimeLimits(context, this);
    preemption = new Preemption(context, this);
    suspensions = new Suspensions(context, this);
    starter = new Starter(context, this);
    main = new MainScheduler(context, this);
    backfill = new Backfill(context, this);
    power = new PowerLoop(context, this);
    health = new NodeHealth(context, nodes);
    pings = new PingRounds(context, this);
    registrations = new Registrations(context, this);
    failures = new Failures(context, this);
  }

  /** Works out again all that is not saved. */
  void load() {
    List<Task> tasks = List.copyOf(context.store().jobs.all());
    tasks.forEach(Task::forget);
    tasks.stream()
        .map(task -> task.array)
        .filter(Objects::nonNull)
        .forEach(array -> array.active = 0);
    for (int node = 0; node < context.table().size(); node++) {
      context.store().nodes.flags[node] &= ~NodeFlag.COMPLETING;
      nodes.refresh(node);
    }
    tasks.forEach(this::load);

    reservations.reload();
    for (Task task : tasks) {
      if (task.status.completing) {
        cleanUps.begin(task);
      } else if (task.status.state.holdsNodes()
          && partitions.named(task.status.partition) == null) {
        lifecycle.end(task, JobState.NODE_FAIL, false);
      }
    }
    for (int node = 0; node < context.table().size(); node++) {
      if (nodes.is(node, NodeFlag.DOWN | NodeFlag.FUTURE)) {
        failures.evict(node, false);
      }
    }
    context.changes().nodeChanged();
  }

  private void load(Task task) {
    Status status = task.status;
    if (!status.isOver()) {
      partitions.enter(task);
      submissions.remember(task);
      task.lastSeen = context.now();
    }
    lifecycle.accept(task);
    PartitionState partition = partitions.named(status.partition);
    if (partition != null && status.state == JobState.SUSPENDED) {
      suspensions.restore(task, partition);
    } else if (partition != null && status.state.holdsNodes()) {
      lifecycle.hold(task, partition);
      preemption.restore(task);
    }
  }

  void stop() {
    backfill.stopCoasting();
    context.timers().cancelAll();
  }

  @Override
  public void wakeBackfill() {
    backfill.wake();
  }

  @Override
  public void wakeMainScheduler() {
    main.wake();
  }

  @Override
  public void wakePowerSaving() {
    power.wake();
  }

  @Override
  public void requestPass() {
    main.request();
  }

  @Override
  public void passAtOnce() {
    main.passAtOnce();
  }
}
