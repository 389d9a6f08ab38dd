package org.slurmtwin.simulator.controller.shortcut;

import java.util.Set;

/** The shortcuts, each of which can be switched off without changing a single event of a run. */
public enum Shortcut {
  /** See {@link IdlePassSkip}. */
  IDLE_PASSES,
  /** See {@link BlockedTail}. */
  BLOCKED_TAIL,
  /** See {@link HeldEntryIndex}. */
  HELD_ENTRIES,
  /** See {@link CycleHorizon}. */
  IDLE_CYCLES,
  /** See {@link PlanResumption}. */
  RESUMED_PLAN,
  /** See {@link StartCandidates}. */
  EARLY_EXIT,
  /** See {@link DeferredJobs} and {@link ConflictScan}. It builds on {@link #EARLY_EXIT}. */
  LAZY_PLANNING,
  /** See {@link FailedTestCache}. */
  FAILED_TESTS,
  /** See {@link KeptFutureLoads}. */
  FUTURE_LOADS,
  /** See {@link KeptSurvivors}. */
  SURVIVORS,
  /** See {@link PowerDeadlines}. */
  POWER_DEADLINES;

  public static final Set<Shortcut> ALL = Set.of(values());
}
