package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.sched.MainPass;
import org.slurmtwin.simulator.controller.sched.MainScheduler;
import org.slurmtwin.simulator.controller.state.JobReviews;

/**
 * Leaves out the main scheduler's full passes while they would repeat the last pass. A pass reads
 * only jobs, nodes and the rules' answers. So after one that saw the whole queue and changed
 * nothing, the next does the same until one of those changes.
 */
public final class IdlePassSkip implements MainScheduler.Runner {
  private final DaemonClock clock;
  private final JobReviews reviews;
  private final SchedulingRules rules;
  private final MainPass pass;
  private final MainScheduler.Runner walk;
  private final BackfillScheduler backfill;

  public IdlePassSkip(
      DaemonClock clock,
      JobReviews reviews,
      SchedulingRules rules,
      MainPass pass,
      MainScheduler.Runner walk,
      BackfillScheduler backfill) {
    this.clock = clock;
    this.reviews = reviews;
    this.rules = rules;
    this.pass = pass;
    this.walk = walk;
    this.backfill = backfill;
  }

  @Override
  public long run(long depth) {
    walk.run(depth);
    if (!pass.wasComplete()) {
      return clock.now();
    }
    long until = reviews.nextDue();
    if (pass.position() > 0) {
      until = Math.min(until, rules.nextChange(clock.now()));
    }
    // Meeting a blocked entry is the one effect of such a pass: it brings on a backfill cycle.
    return pass.metBlocked() ? Math.min(until, backfill.ignoresUpdatesUntil()) : until;
  }
}
