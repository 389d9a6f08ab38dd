package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.JobResources;

/**
 * A job record: a plain job, one task of an array, or all of an array's tasks that have not started
 * yet. Only {@link #status} is saved; a new controller works out the rest again.
 */
final class Task {
  static final Entry[] NO_ENTRIES = {};

  final long id;
  final Job job;
  final @Nullable JobArray array;

  Status status;
  @Nullable Status saved;
  boolean unsaved;

  Terms terms = Terms.PLAIN;
  Entry[] entries = NO_ENTRIES;

  /** Why it has no entries. */
  String barredFor = "";

  boolean queued;
  boolean expectsReason;
  String reason = Reasons.NONE;

  /** The main pass that last gave it a reason. */
  long explainedIn;

  /** When the queue looks at it again, if it waits for a time. */
  long wake = Agenda.NEVER;

  /** The CPUs that count for its size: those it would get, once backfill has found it nodes. */
  long plannedCpus;

  long lastSeen;
  long endedAt;
  long lastPreemptedAt = -Agenda.NEVER;

  @Nullable Standing submittedUnder;
  @Nullable Holding holding;
  @Nullable Task nextOnFirstNode;

  /** Tasks that wait for this job, or any task of its array, to start or end. */
  List<Task> dependents = List.of();

  Task(long id, Job job, @Nullable JobArray array, Status status) {
    this.id = id;
    this.job = job;
    this.array = array;
    this.status = status;
  }

  /** The record that bears the job's id. */
  Task root() {
    return array == null ? this : array.root();
  }

  /** How many tasks this record stands for. */
  int count() {
    return array == null || array.root() != this ? 1 : array.indexes.length - status.nextIndex;
  }

  String name() {
    return name(0);
  }

  /** The name of the {@code k}th task that this record stands for. */
  String name(int k) {
    return array == null ? job.name() : job.name() + "_" + array.indexes[status.nextIndex + k];
  }

  JobResources allocation() {
    return requireNonNull(status.allocation, "the job has no nodes");
  }

  /** Forgets all that is not saved. */
  void forget() {
    entries = NO_ENTRIES;
    queued = false;
    expectsReason = false;
    wake = Agenda.NEVER;
    explainedIn = 0;
    holding = null;
    submittedUnder = null;
    nextOnFirstNode = null;
    dependents = List.of();
  }
}
