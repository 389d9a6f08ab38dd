package org.slurmtwin.simulator.controller;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillCycle;
import org.slurmtwin.simulator.controller.backfill.BackfillLimits;
import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.backfill.BackfillWindow;
import org.slurmtwin.simulator.controller.backfill.FutureLoads;
import org.slurmtwin.simulator.controller.backfill.LicenseSpace;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.WillRun;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.hetjob.HetJobBackfill;
import org.slurmtwin.simulator.controller.hetjob.HetJobStarter;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.shortcut.ConflictScan;
import org.slurmtwin.simulator.controller.shortcut.CycleHorizon;
import org.slurmtwin.simulator.controller.shortcut.DeferredJobs;
import org.slurmtwin.simulator.controller.shortcut.FailedTestCache;
import org.slurmtwin.simulator.controller.shortcut.FastBackfillCycle;
import org.slurmtwin.simulator.controller.shortcut.FreeCapacityProfile;
import org.slurmtwin.simulator.controller.shortcut.HeldEntryIndex;
import org.slurmtwin.simulator.controller.shortcut.KeptFutureLoads;
import org.slurmtwin.simulator.controller.shortcut.LazyPlanning;
import org.slurmtwin.simulator.controller.shortcut.NodeOutlooks;
import org.slurmtwin.simulator.controller.shortcut.PlanBounds;
import org.slurmtwin.simulator.controller.shortcut.PlanResumption;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.controller.shortcut.StartCandidates;
import org.slurmtwin.simulator.controller.shortcut.WantedNodes;

/** Builds backfill, with the shortcuts that are switched on. */
final class BackfillWiring {
  private final StateWiring s;
  private final JobWiring jobs;
  private final JobStarter starter;
  private final BackfillParameters parameters;
  private final BackfillWindow window;
  private final NodeSpace space;
  private final BackfillLimits limits;
  private final FutureLoads future;
  private final WillRun willRun;
  private final BackfillPlanner planner;

  BackfillWiring(
      StateWiring s,
      PolicyWiring policy,
      JobWiring jobs,
      JobStarter starter,
      SchedulingRules rules) {
    this.s = s;
    this.jobs = jobs;
    this.starter = starter;
    parameters = s.config.backfill();
    window = new BackfillWindow(parameters, s.clock);
    space = new NodeSpace(parameters, s.table);
    limits = new BackfillLimits(parameters, s.partitions.size());
    future = futureLoads();
    willRun =
        new WillRun(
            parameters,
            s.table,
            s.clock,
            s.running,
            jobs.preemption,
            s.selection,
            space,
            future,
            futureLoads());
    planner =
        new BackfillPlanner(
            parameters,
            s.clock,
            s.nodes,
            s.running,
            rules,
            jobs.preemption,
            starter,
            limits,
            window,
            space,
            new LicenseSpace(parameters, policy.licenses, s.running, window));
  }

  private FutureLoads futureLoads() {
    return s.uses(Shortcut.FUTURE_LOADS)
        ? new KeptFutureLoads(s.table, s.selector)
        : FutureLoads.builtAnew(s.table);
  }

  /** In place of a scheduler. */
  BackfillPreview preview(SchedulingRules rules) {
    return new BackfillPreview(parameters, s.queue, rules, limits, planner, willRun);
  }

  BackfillScheduler scheduler(@Nullable HeldEntryIndex held) {
    if (s.setup.shortcuts().isEmpty()) {
      BackfillCycle cycle = cycle(willRun);
      return scheduler(
          cycle,
          () -> {
            cycle.run();
            return s.clock.now();
          });
    }
    var horizon = new CycleHorizon(parameters, s.clock, s.running, jobs.rules, window, space);
    space.listen(horizon);
    UnaryOperator<WillRunTest> shortcuts = testShortcuts(horizon);
    BackfillCycle cycle = cycle(shortcuts.apply(willRun));
    PlanResumption resumption = null;
    if (s.uses(Shortcut.RESUMED_PLAN)) {
      resumption = new PlanResumption(s.clock, s.changes, horizon, window, space);
      s.queue.listen(resumption);
    }
    StartCandidates candidates = null;
    LazyPlanning lazy = null;
    if (s.uses(Shortcut.EARLY_EXIT)) {
      var capacity =
          new FreeCapacityProfile(s.clock, s.partitions, s.nodes, jobs.rules, s.selector, space);
      space.listen(capacity);
      s.running.listen((job, sign) -> capacity.cleared());
      candidates = new StartCandidates(s.queue, s.running.load, jobs.rules, limits, capacity);
      s.queue.listen(candidates);
      lazy =
          s.uses(Shortcut.LAZY_PLANNING)
              ? lazy(cycle, candidates, capacity, horizon, shortcuts)
              : null;
    }
    var parts =
        new FastBackfillCycle.Parts(
            horizon, s.uses(Shortcut.IDLE_CYCLES), resumption, held, candidates, lazy);
    return scheduler(
        cycle, new FastBackfillCycle(s.clock, s.queue, s.reviews, s.running, cycle, parts));
  }

  private BackfillScheduler scheduler(BackfillCycle cycle, BackfillScheduler.Runner runner) {
    var together = new HetJobStarter(s.clock, s.nodes, jobs.rules, starter, jobs.launcher);
    var withHetJobs =
        new HetJobBackfill(
            s.clock, s.queue, s.reasons, s.changes, cycle, planner, willRun, together, runner);
    return new BackfillScheduler(parameters, s.process.backfill(), s.clock, cycle, withHetJobs);
  }

  private BackfillCycle cycle(WillRunTest test) {
    return new BackfillCycle(
        parameters, s.queue, jobs.eligibility, jobs.completing, starter, limits, planner, test);
  }

  /** What every will-run test is wrapped in. */
  private UnaryOperator<WillRunTest> testShortcuts(CycleHorizon horizon) {
    if (!s.uses(Shortcut.FAILED_TESTS)) {
      return horizon::watching;
    }
    var failed = new FailedTestCache(s.clock, jobs.rules, space);
    space.listen(failed);
    s.running.listen(failed);
    return test -> horizon.watching(failed.guarding(test));
  }

  private LazyPlanning lazy(
      BackfillCycle cycle,
      StartCandidates candidates,
      FreeCapacityProfile capacity,
      CycleHorizon horizon,
      UnaryOperator<WillRunTest> shortcuts) {
    var deferred =
        new DeferredJobs(s.running, jobs.rules, cycle, planner, limits, willRun, shortcuts);
    var bounds = new PlanBounds(s.nodes, s.running, jobs.rules, space, window, future);
    var outlooks = new NodeOutlooks(s.table, s.running);
    s.running.listen(outlooks);
    var wanted =
        new WantedNodes(
            s.nodes,
            jobs.rules,
            s.selection,
            planner,
            deferred,
            capacity,
            outlooks,
            s.setup.plugins());
    var conflicts = new ConflictScan(s.clock, deferred, bounds, window, capacity, wanted);
    space.listen(deferred);
    space.listen(conflicts);
    return new LazyPlanning(
        s.clock,
        s.queue,
        s.nodes,
        jobs.rules,
        s.selection,
        cycle,
        limits,
        planner,
        candidates,
        deferred,
        conflicts,
        horizon);
  }
}
