package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.sched.Fragmentation;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.sched.LightestNodes;
import org.slurmtwin.simulator.controller.sched.MainPass;
import org.slurmtwin.simulator.controller.sched.MainScheduler;
import org.slurmtwin.simulator.controller.sched.WaitDiagnosis;
import org.slurmtwin.simulator.controller.shortcut.BlockedTail;
import org.slurmtwin.simulator.controller.shortcut.FastMainPass;
import org.slurmtwin.simulator.controller.shortcut.HeldEntryIndex;
import org.slurmtwin.simulator.controller.shortcut.IdlePassSkip;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;

/** Builds both schedulers, with the shortcuts that are switched on. */
final class SchedulerWiring {
  final MainScheduler main;
  final BackfillScheduler backfill;
  final JobStarter starter;

  SchedulerWiring(StateWiring s, PolicyWiring policy, JobWiring jobs) {
    starter =
        new JobStarter(
            s.running,
            jobs.rules,
            s.reasons,
            s.selection,
            new LightestNodes(s.setup.plugins(), s.nodes, s.selection),
            jobs.preemption,
            jobs.launcher);
    HeldEntryIndex held = null;
    if (s.uses(Shortcut.HELD_ENTRIES)) {
      held = new HeldEntryIndex(s.queue, jobs.rules);
      s.queue.listen(held);
      s.reasons.listen(held::reasonChanged);
    }
    backfill = new BackfillWiring(s, policy, jobs, starter, jobs.rules).scheduler(held);
    main = mainScheduler(s, jobs, starter, held, backfill);
    s.wakeups.onAnyUpdate.subscribe(backfill::updated);
    s.wakeups.onPassRequested.subscribe(main::request);
    s.wakeups.onPassDemanded.subscribe(main::passAtOnce);
    s.changes.onChange.subscribe(main::stateChanged);
    s.changes.onChange.subscribe(backfill::stateChanged);
  }

  private static MainScheduler mainScheduler(
      StateWiring s,
      JobWiring jobs,
      JobStarter starter,
      @Nullable HeldEntryIndex held,
      BackfillScheduler backfill) {
    SchedulerParameters parameters = s.config.scheduler();
    var pass =
        new MainPass(
            parameters,
            s.clock,
            s.store,
            s.queue,
            s.nodes,
            jobs.eligibility,
            jobs.completing,
            jobs.rules,
            starter,
            s.reasons,
            new WaitDiagnosis(
                s.config.preempt(), s.clock, s.nodes, s.running, jobs.rules, s.selection),
            new Fragmentation(s.table.cluster(), s.clock, s.bus, s.running.load),
            s.wakeups);
    MainScheduler.Runner runner =
        depth -> {
          pass.run(depth);
          return s.clock.now();
        };
    BlockedTail tail = null;
    if (s.uses(Shortcut.BLOCKED_TAIL)) {
      tail = new BlockedTail(s.queue);
      s.queue.listen(tail);
      s.reasons.listen(tail::reasonChanged);
    }
    if (tail != null || held != null) {
      runner = new FastMainPass(parameters, s.clock, pass, tail, held);
    }
    if (s.uses(Shortcut.IDLE_PASSES)) {
      runner = new IdlePassSkip(s.clock, s.reviews, jobs.rules, pass, runner, backfill);
    }
    return new MainScheduler(parameters, s.process.main(), s.clock, runner);
  }
}
