package org.slurmtwin.simulator.controller.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.JobResources;

/**
 * A plain job, one task of an array, or all of an array's tasks that have not started yet. Only
 * {@link #status} is saved; a new controller works out the rest again. Compared by identity.
 */
public final class JobRecord {
  public static final JobQueueEntry[] NO_ENTRIES = {};

  public final long id;
  public final Job job;
  public final @Nullable JobArray array;

  /**
   * The array against whose limit on running tasks it counts. A recorded task that was running at
   * time 0 has one too, although it is a job of its own.
   */
  public @Nullable JobArray countsAgainst;

  /** Change it only through {@link StateStore#edit}. */
  public SavedJobState status;

  /** What StateSaveLocation holds of it, and whether that is out of date. */
  @Nullable SavedJobState saved;

  boolean unsaved;

  public JobOptions options = JobOptions.NONE;

  /** One for each partition in which it could start. */
  public JobQueueEntry[] entries = NO_ENTRIES;

  /** Why a partition took it in, although it cannot start there. */
  public @Nullable JobReason barredFor;

  /** Whether its entries are in the queue. */
  public boolean queued;

  public JobReason reason = PendingReason.NONE;

  /** The CPUs that backfill has found for it, which then count as its size; else 0. */
  public long plannedCpus;

  /** When its first node last had its script, as far as the controller knows. */
  public long lastSeen;

  public long endedAt;

  /** When it last preempted other jobs. */
  public long lastPreempted = -EventQueue.NEVER;

  /** Whose limits on submitted jobs it counts against. */
  public @Nullable LimitContext submittedUnder;

  /** The jobs that wait for this one, or any task of its array, to start or end. */
  public List<JobRecord> dependents = List.of();

  /** All the components of its heterogeneous job, the leader first; empty for any other job. */
  public List<JobRecord> components = List.of();

  public JobRecord(long id, Job job, @Nullable JobArray array, SavedJobState status) {
    this.id = id;
    this.job = job;
    this.array = array;
    this.countsAgainst = array;
    this.status = status;
  }

  /** The record that bears the job's id. */
  public JobRecord root() {
    return array == null ? this : array.root();
  }

  public boolean isComponent() {
    return !components.isEmpty();
  }

  public boolean isLeader() {
    return isComponent() && components.get(0) == this;
  }

  /** Makes it the next component of that leader's heterogeneous job, which may be itself. */
  public void join(JobRecord leader) {
    components = leader == this ? new ArrayList<>() : leader.components;
    components.add(this);
  }

  /**
   * Its place in Slurm's list of jobs. An array's task takes the place of the waiting tasks, which
   * move to the end. So each stands where the task before it got its id.
   */
  public long listOrder() {
    return array == null ? id : array.tasks.get(status.nextIndex).id;
  }

  /** How many tasks this record stands for. */
  public int count() {
    return array == null || array.root() != this ? 1 : array.indexes.length - status.nextIndex;
  }

  public String name() {
    return name(0);
  }

  /** The name of the {@code k}th task that this record stands for. */
  public String name(int k) {
    return array == null ? job.name() : job.name() + "_" + array.indexes[status.nextIndex + k];
  }

  public JobResources allocation() {
    return requireNonNull(status.allocation, "the job has no nodes");
  }

  public boolean hasNode(int node) {
    return Arrays.binarySearch(allocation().nodes(), node) >= 0;
  }

  public Launch launch() {
    return requireNonNull(status.launch, "the job has not been launched");
  }

  /** Forgets what the last controller had worked out. */
  public void forget() {
    entries = NO_ENTRIES;
    queued = false;
    submittedUnder = null;
    dependents = List.of();
  }

  /** The id spares the JVM making up a hash for each job. */
  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }
}
