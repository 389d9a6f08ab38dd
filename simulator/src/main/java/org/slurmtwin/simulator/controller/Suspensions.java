package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Suspended jobs. They give up their CPUs, and their limit stands still until they go on. */
final class Suspensions {

  private final Context context;
  private final Daemon daemon;
  private final Map<Task, PartitionState> suspended = new LinkedHashMap<>();

  Suspensions(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
  }

  void suspend(Task task, boolean byAdmin) {
    restore(task, daemon.running.remove(task).partition);
    Status status = context.store().edit(task);
    status.state = JobState.SUSPENDED;
    status.suspendedAt = context.now();
    status.suspendedByAdmin = byAdmin;
    status.waits = status.waits.started(context.now());
    daemon.nodes.useChanged(task.allocation(), true);
    context.outside().pause(requireNonNull(status.launch), true);
    context.feed().emit(new Event.JobSuspended(context.now(), task.name()));
  }

  void restore(Task task, PartitionState partition) {
    suspended.put(task, partition);
  }

  /** Lets a job go on as soon as its CPUs are free. */
  void release(Task task) {
    context.store().edit(task).suspendedByAdmin = false;
    resumeThoseThatFit();
  }

  void jobLeft(Task task) {
    if (!suspended.isEmpty()) {
      suspended.remove(task);
      resumeThoseThatFit();
    }
  }

  List<Task> on(int node) {
    return suspended.isEmpty()
        ? List.of()
        : suspended.keySet().stream()
            .filter(task -> Holding.contains(task.allocation(), node))
            .toList();
  }

  private void resumeThoseThatFit() {
    for (Task task : List.copyOf(suspended.keySet())) {
      PartitionState partition = requireNonNull(suspended.get(task));
      JobResources allocation = task.allocation();
      boolean fits =
          IntStream.range(0, allocation.size())
              .allMatch(
                  k -> daemon.nodes.load.freeCpus(allocation.node(k)) >= allocation.heldCpus(k));
      if (fits && !task.status.suspendedByAdmin) {
        suspended.remove(task);
        Status status = context.store().edit(task);
        status.state = JobState.RUNNING;
        status.suspendedFor += context.now() - status.suspendedAt;
        status.waits = status.waits.stopped(context.now());
        daemon.lifecycle.hold(task, partition);
        context.outside().pause(requireNonNull(status.launch), false);
        daemon.rows.started(task);
      }
    }
  }
}
