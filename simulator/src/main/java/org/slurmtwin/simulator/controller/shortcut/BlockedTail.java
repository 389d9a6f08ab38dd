package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.simulator.controller.sched.MainPass;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;

/**
 * Steps over the entries of closed partitions. All that a main pass does with one is give it the
 * reason Priority if it has None or Resources, so a second visit changes nothing until its reason
 * does.
 */
public final class BlockedTail implements JobQueue.Listener {
  private static final int UNSEEN = 0;

  private final JobQueue queue;

  /**
   * By position in the queue, so that a walk touches no entry: its partition's index plus 1 once it
   * needs no visit.
   */
  private int[] settledIn = new int[16];

  /** The queued jobs whose reason yields to Priority. */
  private final Set<JobRecord> yielding = new LinkedHashSet<>();

  /** A closed partition does not block these. */
  private int entriesWithReservation;

  public BlockedTail(JobQueue queue) {
    this.queue = queue;
  }

  /** Passes the blocked entries that come next. Returns whether that ends the pass. */
  boolean finishes(MainPass pass) {
    List<PartitionRecord> closed = pass.closedPartitions();
    int blocked = 0;
    for (int i = 0; i < closed.size(); i++) {
      blocked += queue.sizeIn(closed.get(i));
    }
    if (blocked == 0) {
      return false;
    }
    // Finding a job in the queue costs as much as passing a few.
    if (blocked == queue.size()
        && entriesWithReservation == 0
        && pass.end() - pass.position() >= 8 * yielding.size()) {
      passRest(pass);
      return true;
    }
    return passRun(pass);
  }

  /** Every entry is blocked, so only the jobs whose reason yields need a visit. */
  private void passRest(MainPass pass) {
    int first = pass.position();
    int end = pass.end();
    List<Integer> positions = new ArrayList<>();
    for (JobRecord job : yielding) {
      for (JobQueueEntry entry : job.entries) {
        int position = queue.positionOf(entry);
        if (position > first && position < end) {
          positions.add(position);
        }
      }
    }
    positions.sort(null);
    pass.passBlocked(queue.get(first));
    positions.forEach(position -> pass.passBlocked(queue.get(position)));
    pass.skipTo(end);
  }

  private boolean passRun(MainPass pass) {
    int first = pass.position();
    int end = pass.end();
    int position = first;
    for (; position < end; position++) {
      int settled = settledIn[position];
      boolean skips = settled != UNSEEN && pass.isClosed(settled - 1);
      // The pass has to hear of at least one blocked entry.
      if ((!skips || position == first) && !visit(pass, position)) {
        break;
      }
    }
    pass.skipTo(position);
    return position == end;
  }

  /** Returns false if the entry is not blocked. */
  private boolean visit(MainPass pass, int position) {
    JobQueueEntry entry = queue.get(position);
    if (!pass.isClosedTo(entry)) {
      return false;
    }
    pass.passBlocked(entry);
    // A job of several entries is always visited, which keeps its later ones from giving it a
    // reason.
    if (entry.reservation.isEmpty() && entry.job.entries.length == 1) {
      settledIn[position] = entry.partition.index + 1;
    }
    return true;
  }

  public void reasonChanged(JobRecord job) {
    if (job.queued && job.reason.code().yieldsToPriority()) {
      yielding.add(job);
      settledIn[queue.positionOf(job.entries[0])] = UNSEEN;
    } else {
      yielding.remove(job);
    }
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    entriesWithReservation += entry.reservation.isEmpty() ? 0 : 1;
    if (queue.size() > settledIn.length) {
      settledIn = Arrays.copyOf(settledIn, 2 * queue.size());
    }
    System.arraycopy(settledIn, position, settledIn, position + 1, queue.size() - 1 - position);
    settledIn[position] = UNSEEN;
    if (entry.job.reason.code().yieldsToPriority()) {
      yielding.add(entry.job);
    }
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    entriesWithReservation -= entry.reservation.isEmpty() ? 0 : 1;
    yielding.remove(entry.job);
    System.arraycopy(settledIn, position + 1, settledIn, position, queue.size() - position);
  }

  @Override
  public void reordered() {
    Arrays.fill(settledIn, 0, queue.size(), UNSEEN);
  }
}
