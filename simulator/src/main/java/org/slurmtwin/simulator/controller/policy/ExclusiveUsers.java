package org.slurmtwin.simulator.controller.policy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeOwners;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * {@code --exclusive=user} and ExclusiveUser: such a job shares nodes only with its own user's
 * jobs. Backfill counts a node as closed until the last job that is on it now has ended.
 */
public final class ExclusiveUsers implements NodeRule, RunningJobs.Listener, JobQueue.Listener {
  private final DaemonClock clock;
  private final JobsByEnd running;
  private final StateChanges changes;
  private final NodeOwners owners;
  private final long[] left;
  private final long[] lastEnd;
  private long lastEndVersion = -1;

  /** The user of each such job that runs. */
  private final Multiset<String> owning = HashMultiset.create();

  private int queued;
  private boolean idle = true;

  /** No accounts are kept until the first such job is seen. */
  private boolean inUse;

  public ExclusiveUsers(
      NodeTable table, DaemonClock clock, RunningJobs running, StateChanges changes) {
    this.changes = changes;
    this.clock = clock;
    this.running = running.byEnd;
    owners = new NodeOwners(table);
    left = new long[table.words()];
    lastEnd = new long[table.size()];
  }

  @Override
  public long narrow(JobQueueEntry entry, long start, long length, long[] nodes) {
    if (owning.isEmpty() && !entry.request.exclusiveUser()) {
      return EventQueue.NEVER;
    }
    Bits.copy(nodes, left);
    owners.narrow(left, entry.job.job.user(), entry.request.exclusiveUser());
    long firstFree = EventQueue.NEVER;
    long[] ends = lastEnds();
    // A job past its limit still closes its node now.
    long after = start > clock.now() ? start : Long.MIN_VALUE;
    for (int word = 0; word < nodes.length; word++) {
      long open = nodes[word];
      for (long closed = open & ~left[word]; closed != 0; closed &= closed - 1) {
        long free = ends[Bits.lowest(word, closed)];
        if (free > after) {
          open ^= closed & -closed;
          firstFree = free < firstFree ? free : firstFree;
        }
      }
      nodes[word] = open;
    }
    return Math.max(firstFree, clock.now() + 1);
  }

  @Override
  public boolean isIdle() {
    return idle;
  }

  @Override
  public long nextChange(long now) {
    return running.firstEnd();
  }

  /** What is closed to other entries changes only when one of these starts. */
  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !(entry.request.exclusiveUser() || owning.contains(entry.job.job.user()));
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  @Override
  public void count(RunningJob job, int sign) {
    boolean owns = job.job.status.exclusiveUser;
    String user = job.job.job.user();
    if (inUse && sign > 0) {
      owners.add(job.allocation, user, owns);
      owning.add(user, owns ? 1 : 0);
    } else if (inUse) {
      owners.remove(job.allocation, user, owns);
      owning.remove(user, owns ? 1 : 0);
    } else if (owns) {
      beginAccounts();
    }
    updateIdle();
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    queued += entry.request.exclusiveUser() ? 1 : 0;
    if (!inUse && queued > 0) {
      beginAccounts();
    }
    updateIdle();
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    queued -= entry.request.exclusiveUser() ? 1 : 0;
    updateIdle();
  }

  @Override
  public void reordered() {}

  private void updateIdle() {
    if (inUse && idle != (queued == 0 && owning.isEmpty())) {
      idle = !idle;
      changes.onRuleChange.fire();
    }
  }

  private void beginAccounts() {
    inUse = true;
    running.toList().forEach(job -> count(job, 1));
  }

  private long[] lastEnds() {
    for (int i = 0; lastEndVersion != running.version() && i < running.size(); i++) {
      for (int node : running.get(i).allocation.nodes()) {
        lastEnd[node] = running.end(i);
      }
    }
    lastEndVersion = running.version();
    return lastEnd;
  }
}
