package org.slurmtwin.simulator.tally.group;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.tally.Groups;
import org.slurmtwin.simulator.tally.LiveRuns;
import org.slurmtwin.simulator.tally.RunListener;
import org.slurmtwin.simulator.tally.RunWork;
import org.slurmtwin.simulator.tally.WaitCounter;

/** Counts each job in its {@link JobClass}. */
public final class GroupTally implements RunListener {
  private static final long NOT_COUNTED = -2;

  private final Map<JobClass, GroupSums> classes = new LinkedHashMap<>();
  private final JobClass sought = new JobClass();
  private final WaitCounter counter = new WaitCounter(this::noteWait);

  /** For a job that was requeued, how long it has run so far and how long its last run was. */
  private final LiveRuns<long[]> requeued = new LiveRuns<>();

  // What the counter has said of the run that is being added.
  private @Nullable JobRun lastRun;
  private long wait;

  @Override
  public void ended(JobRun run, RunWork work) {
    GroupSums sums = sumsOf(run);
    sums.cpuSeconds += work.cpuSeconds;
    sums.gpuSeconds += work.gpuSeconds;
    sums.memorySeconds += work.memorySeconds;
    sums.nodeSeconds += work.nodeSeconds;
    wait = NOT_COUNTED;
    counter.add(run);
    long[] earlier = requeued.remove(run.name(), run.job());
    long allRuns = work.seconds + (earlier == null ? 0 : earlier[0]);
    long last = run.ran() || earlier == null ? work.seconds : earlier[1];
    if (run.requeued()) {
      requeued.put(run.name(), run.job(), new long[] {allRuns, last});
      return;
    }
    // A job that was requeued and never ran again belongs where it last did.
    sums = earlier != null && !run.ran() ? sumsOf(requireNonNull(lastRun)) : sums;
    sums.jobs++;
    sums.completed += run.state() == JobState.COMPLETED ? 1 : 0;
    sums.rejected += run.state() == JobState.REJECTED ? 1 : 0;
    if (wait == WaitCounter.NEVER_STARTED) {
      sums.neverStarted++;
    } else if (wait != NOT_COUNTED) {
      sums.waits.add(wait);
      if (run.end() != JobRun.NEVER) {
        sums.addEnded(wait + allRuns, last);
      }
    }
  }

  private void noteWait(JobRun run, long seconds) {
    lastRun = run;
    wait = seconds;
  }

  private GroupSums sumsOf(JobRun run) {
    sought.set(run);
    GroupSums sums = classes.get(sought);
    if (sums == null) {
      sums = new GroupSums();
      classes.put(sought.copy(), sums);
    }
    return sums;
  }

  /** Adds the classes up, once the run is over. */
  public Groups groups(Cluster cluster, Optional<Accounts> accounts) {
    return new GroupTotals(classes, cluster, accounts).groups();
  }
}
