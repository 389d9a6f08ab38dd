package org.slurmtwin.simulator.controller.shortcut;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.sched.MainPass;
import org.slurmtwin.simulator.controller.sched.MainScheduler;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;

/** Takes a {@link MainPass} through the queue, stepping over entries where a shortcut allows it. */
public final class FastMainPass implements MainScheduler.Runner {
  private final DaemonClock clock;
  private final MainPass pass;
  private final @Nullable BlockedTail tail;
  private final @Nullable HeldEntryIndex held;
  private final Consumer<JobQueueEntry> passHeld;

  public FastMainPass(
      SchedulerParameters parameters,
      DaemonClock clock,
      MainPass pass,
      @Nullable BlockedTail tail,
      @Nullable HeldEntryIndex held) {
    this.clock = clock;
    this.pass = pass;
    // partition_job_depth counts every entry, and under assoc_limit_stop a held one blocks.
    boolean countsEntries = parameters.partitionDepth() > 0;
    this.tail = countsEntries ? null : tail;
    this.held = countsEntries || parameters.assocLimitStop() ? null : held;
    passHeld =
        entry -> {
          if (pass.isClosedTo(entry)) {
            pass.passBlocked(entry);
          }
        };
  }

  @Override
  public long run(long depth) {
    pass.begin(depth);
    while (pass.needsEveryStep() && pass.hasNext()) {
      pass.step();
    }
    while (pass.hasNext() && (tail == null || !tail.finishes(pass))) {
      if (held != null) {
        pass.skipTo(held.skip(pass.position(), pass.end(), passHeld));
      }
      if (pass.hasNext()) {
        pass.step();
      }
    }
    pass.finish();
    return clock.now();
  }
}
