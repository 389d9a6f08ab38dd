package org.slurmtwin.simulator.controller.sched;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.job.CompletingJobs;
import org.slurmtwin.simulator.controller.job.Eligibility;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.PendingReasons;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * One walk of the queue by the main scheduler. It starts jobs in order and never backfills: a job
 * that must wait for resources closes its partition, and keeps that partition's nodes from all.
 */
public final class MainPass {

  private final SchedulerParameters parameters;
  private final DaemonClock clock;
  private final StateStore store;
  private final JobQueue queue;
  private final NodeStates nodes;
  private final Eligibility eligibility;
  private final CompletingJobs completing;
  private final SchedulingRules rules;
  private final JobStarter starter;
  private final PendingReasons reasons;
  private final WaitDiagnosis diagnosis;
  private final Fragmentation fragmentation;
  private final SchedulerWakeups wakeups;

  // The state of the present pass.
  private final long[] open;
  private final long[] candidates;
  private final List<PartitionRecord> closedPartitions = new ArrayList<>();
  private final Set<String> closedReservations = new HashSet<>();
  private final Set<JobRecord> explained = new HashSet<>();
  private final boolean[] isClosed;
  private final int[] seenInPartition;
  private int position;
  private long depthLeft;
  private int starts;
  private boolean stalled;
  private boolean metBlocked;

  public MainPass(
      SchedulerParameters parameters,
      DaemonClock clock,
      StateStore store,
      JobQueue queue,
      NodeStates nodes,
      Eligibility eligibility,
      CompletingJobs completing,
      SchedulingRules rules,
      JobStarter starter,
      PendingReasons reasons,
      WaitDiagnosis diagnosis,
      Fragmentation fragmentation,
      SchedulerWakeups wakeups) {
    this.parameters = parameters;
    this.clock = clock;
    this.store = store;
    this.queue = queue;
    this.nodes = nodes;
    this.eligibility = eligibility;
    this.completing = completing;
    this.rules = rules;
    this.starter = starter;
    this.reasons = reasons;
    this.diagnosis = diagnosis;
    this.fragmentation = fragmentation;
    this.wakeups = wakeups;
    open = nodes.emptySet();
    candidates = nodes.emptySet();
    seenInPartition = new int[nodes.table.cluster().partitions().size()];
    isClosed = new boolean[seenInPartition.length];
  }

  /** Runs the whole pass, over at most so many entries. */
  public void run(long depth) {
    begin(depth);
    while (hasNext()) {
      step();
    }
    finish();
  }

  public void begin(long depth) {
    stalled = completing.stallsScheduling();
    if (!stalled) {
      eligibility.buildQueue();
    }
    Bits.copy(nodes.startable, open);
    // Completing nodes count as available, but no job starts on them.
    Bits.addAll(open, nodes.plannable);
    closedPartitions.clear();
    Arrays.fill(isClosed, false);
    closedReservations.clear();
    explained.clear();
    Arrays.fill(seenInPartition, 0);
    position = 0;
    depthLeft = stalled ? 0 : depth;
    starts = 0;
    metBlocked = false;
  }

  public boolean hasNext() {
    return position < end() && (parameters.maxStarts() == 0 || starts < parameters.maxStarts());
  }

  /** Looks at the next entry. */
  public void step() {
    JobQueueEntry entry = queue.get(position++);
    depthLeft--;
    if (parameters.partitionDepth() > 0
        && ++seenInPartition[entry.partition.index] > parameters.partitionDepth()) {
      return;
    }
    if (entry.job.isComponent()) {
      passComponent(entry);
    } else if (isClosedTo(entry)) {
      passBlocked(entry);
    } else if (tryStart(entry)) {
      starts++;
      // An array's entry is still in the queue, and its next task is tried next.
      position = queue.positionOf(entry);
    }
  }

  public void finish() {
    if (!stalled) {
      fragmentation.report();
    }
    if (metBlocked) {
      wakeups.jobsUpdated();
    }
    if (starts > 0) {
      store.requestSave(true, true);
    }
  }

  private boolean tryStart(JobQueueEntry entry) {
    if (starter.isHeld(entry)) {
      if (parameters.assocLimitStop() && entry.job.reason.code() == PendingReason.ASSOC_LIMIT) {
        block(entry);
      }
      return false;
    }
    JobReason stop = rules.stopsMainPass(entry);
    if (stop != null) {
      explain(entry, stop);
      depthLeft = 0;
      return false;
    }
    if (entry.isMagnetic() && waitsForMagneticReservation(entry)) {
      return false;
    }
    // Only backfill shortens a job to its --time-min to fit it in.
    if (rules.earliestStart(entry, clock.now(), entry.limit) > clock.now()) {
      explain(entry, PendingReason.MAINTENANCE);
      return false;
    }
    Bits.copy(open, candidates);
    Bits.retainAll(candidates, nodes.startable);
    rules.narrow(entry, clock.now(), entry.limit, candidates);
    JobStarter.Outcome outcome = starter.tryStart(entry, candidates, any -> Long.MAX_VALUE);
    if (outcome == JobStarter.Waits.BUSY) {
      JobReason reason = diagnosis.of(entry, open);
      if (!entry.optional) {
        explain(entry, reason);
      }
      if (entry.isMagnetic()) {
        if (entry.job.status.request.resources().preferred().isEmpty()) {
          block(entry);
        }
      } else if (reason == PendingReason.RESOURCES && rules.mayReserveNodes(entry)) {
        fragmentation.count(entry.request, candidates);
        block(entry);
      }
    }
    return outcome instanceof JobStarter.Started;
  }

  /**
   * Only backfill starts a heterogeneous job, so here each component blocks its partition. In older
   * releases, one whose partition is closed already ends the pass.
   */
  private void passComponent(JobQueueEntry entry) {
    // It may have just become eligible, which backfill has to hear of.
    metBlocked = true;
    if (!isClosed[entry.partition.index]) {
      close(entry.partition);
    } else if (!parameters.goesOnPastHetJobs()) {
      depthLeft = 0;
    }
  }

  private void close(PartitionRecord partition) {
    closedPartitions.add(partition);
    isClosed[partition.index] = true;
    Bits.removeAll(open, partition.members);
  }

  /** A job that names all its nodes keeps just those; one in a reservation closes just that. */
  private void block(JobQueueEntry entry) {
    long[] required = entry.request.required();
    String reservation = entry.reservation;
    if (required != null && Bits.count(required) >= entry.request.minNodes()) {
      Bits.removeAll(open, required);
    } else if (!reservation.isEmpty()) {
      closedReservations.add(reservation);
    } else {
      close(entry.partition);
    }
  }

  /** A job that waits for a magnetic reservation to begin keeps the pass off its nodes. */
  private boolean waitsForMagneticReservation(JobQueueEntry entry) {
    Reservation own = requireNonNull(store.reservations.get(entry.reservation));
    boolean waits = clock.now() < own.start() && !own.hasFlag("flex");
    if (waits) {
      Bits.removeAll(open, nodes.setOf(own.nodes()));
    }
    return waits;
  }

  /** A job in several partitions has the reason of its first entry. */
  private void explain(JobQueueEntry entry, JobReason reason) {
    if (entry.job.entries.length == 1 || (!entry.isMagnetic() && explained.add(entry.job))) {
      reasons.give(entry.job, reason);
    }
  }

  // The rest lets a caller go through the pass in bigger steps.

  /** The position in the queue of the next entry. */
  public int position() {
    return position;
  }

  /** The position at which the pass will stop, unless a job starts. */
  public int end() {
    return depthLeft < queue.size() - position ? position + (int) depthLeft : queue.size();
  }

  /** Counts the entries before that position as looked at. */
  public void skipTo(int next) {
    depthLeft -= next - position;
    position = next;
  }

  /** Whether an entry may block others or end the pass although it is held or blocked itself. */
  public boolean needsEveryStep() {
    return queue.hasComponents();
  }

  public List<PartitionRecord> closedPartitions() {
    return closedPartitions;
  }

  public boolean isClosed(int partitionIndex) {
    return isClosed[partitionIndex];
  }

  /** Whether the entry is behind one that blocks it. */
  public boolean isClosedTo(JobQueueEntry entry) {
    String reservation = entry.reservation;
    return reservation.isEmpty()
        ? isClosed[entry.partition.index]
        : closedReservations.contains(reservation);
  }

  /** All that the pass does with an entry that is behind one that blocks it. */
  public void passBlocked(JobQueueEntry entry) {
    metBlocked = true;
    JobReason reason = entry.job.reason;
    explain(entry, reason.code().yieldsToPriority() ? PendingReason.PRIORITY : reason);
  }

  /** Whether the last pass met such an entry, which Slurm counts as an update of the jobs. */
  public boolean metBlocked() {
    return metBlocked;
  }

  /** Whether the last pass looked at every entry. */
  public boolean wasComplete() {
    return !stalled && position >= queue.size();
  }
}
