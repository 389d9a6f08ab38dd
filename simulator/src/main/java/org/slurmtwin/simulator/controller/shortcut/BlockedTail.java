package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.simulator.controller.sched.MainPass;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;

/**
 * Ends a main pass once every queued entry is in a closed partition. All that the rest of the walk
 * would do is give the reason Priority to jobs that have None or Resources, and those few are
 * known. Until then, it passes each run of such entries in one step.
 */
public final class BlockedTail implements JobQueue.Listener {
  private final JobQueue queue;

  /** The queued jobs whose reason yields to Priority. */
  private final Set<JobRecord> yielding = new LinkedHashSet<>();

  /** A closed partition does not block these. */
  private int entriesWithReservation;

  public BlockedTail(JobQueue queue) {
    this.queue = queue;
  }

  /** Does the rest of the pass if it can. */
  boolean finishes(MainPass pass) {
    List<PartitionRecord> closed = pass.closedPartitions();
    int blocked = 0;
    for (int i = 0; i < closed.size(); i++) {
      blocked += queue.sizeIn(closed.get(i));
    }
    int from = pass.position();
    int to = pass.end();
    // Finding a job in the queue costs as much as passing a few.
    if (blocked < queue.size() || entriesWithReservation > 0 || to - from < 8 * yielding.size()) {
      return blocked > 0 && !passRun(pass);
    }

    List<Integer> positions = new ArrayList<>();
    for (JobRecord job : yielding) {
      for (JobQueueEntry entry : job.entries) {
        int position = queue.positionOf(entry);
        if (position > from && position < to) {
          positions.add(position);
        }
      }
    }
    Collections.sort(positions);
    pass.passBlocked(queue.get(from));
    positions.forEach(position -> pass.passBlocked(queue.get(position)));
    pass.skipTo(to);
    return true;
  }

  /** Passes the blocked entries that come next. Returns whether another follows them. */
  private boolean passRun(MainPass pass) {
    int position = pass.position();
    int to = pass.end();
    for (; position < to && pass.isClosedTo(queue.get(position)); position++) {
      pass.passBlocked(queue.get(position));
    }
    pass.skipTo(position);
    return position < to;
  }

  public void reasonChanged(JobRecord job) {
    if (job.queued && job.reason.code().yieldsToPriority()) {
      yielding.add(job);
    } else {
      yielding.remove(job);
    }
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    entriesWithReservation += entry.reservation.isEmpty() ? 0 : 1;
    reasonChanged(entry.job);
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    entriesWithReservation -= entry.reservation.isEmpty() ? 0 : 1;
    yielding.remove(entry.job);
  }

  @Override
  public void reordered() {}
}
