package org.slurmtwin.simulator.controller.policy;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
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
  private final ClosedNodes closed;
  private final long[] open;
  private JobsByEnd assumed;

  // "owners" and "closed" describe the jobs of "seen". "leftOut" are the running jobs not among
  // them.
  private @Nullable JobsByEnd seen;
  private long seenVersion;
  private List<RunningJob> leftOut = List.of();

  private @Nullable JobQueueEntry lastEntry;
  private long lastAfter;

  // How many such jobs run, and how many wait.
  private int owning;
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
    closed = new ClosedNodes(table);
    open = new long[table.words()];
    assumed = running.byEnd;
  }

  @Override
  public long narrow(JobQueueEntry entry, long start, long length, long[] nodes) {
    if (owning == 0 && !entry.request.exclusiveUser()) {
      return EventQueue.NEVER;
    }
    if (assumed != seen || assumed.version() != seenVersion) {
      lookAtAssumed();
    }
    // A job past its limit still closes its node now.
    long after = start > clock.now() ? start : Long.MIN_VALUE;
    if (entry != lastEntry || after < lastAfter) {
      Arrays.fill(open, -1L);
      owners.narrow(open, entry.job.job.user(), entry.request.exclusiveUser());
      closed.closeAllBut(open);
    }
    lastEntry = entry;
    lastAfter = after;
    return Math.max(closed.removeFrom(nodes, after), clock.now() + 1);
  }

  @Override
  public void assumeRunning(JobsByEnd jobs) {
    assumed = jobs;
  }

  @Override
  public boolean isIdle() {
    return idle;
  }

  @Override
  public long nextChange(long now) {
    return running.firstEnd();
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  @Override
  public void count(RunningJob job, int sign) {
    if (inUse) {
      countLeftOut(1);
      leftOut = List.of();
      seen = null;
      enter(job, sign);
      owning += job.job.status.exclusiveUser ? sign : 0;
    } else if (job.job.status.exclusiveUser) {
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
    if (inUse && idle != (queued == 0 && owning == 0)) {
      idle = !idle;
      changes.onRuleChange.fire();
    }
  }

  private void beginAccounts() {
    inUse = true;
    running.toList().forEach(job -> count(job, 1));
  }

  private void lookAtAssumed() {
    countLeftOut(1);
    leftOut = assumed == running ? List.of() : running.except(assumed);
    countLeftOut(-1);
    closed.setJobs(assumed);
    seen = assumed;
    seenVersion = assumed.version();
    lastEntry = null;
  }

  private void countLeftOut(int sign) {
    for (RunningJob job : leftOut) {
      enter(job, sign);
    }
  }

  private void enter(RunningJob job, int sign) {
    if (sign > 0) {
      owners.add(job.allocation, job.job.job.user(), job.job.status.exclusiveUser);
    } else {
      owners.remove(job.allocation, job.job.job.user(), job.job.status.exclusiveUser);
    }
  }
}
