package org.slurmtwin.simulator.controller.sched;

import static java.util.Objects.requireNonNull;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.job.JobLauncher;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PendingReasons;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Starts an entry's job now if it can, for either scheduler. */
public final class JobStarter {
  /** How a try ended. */
  public sealed interface Outcome {}

  /** {@code job} is the record that started: for an array, its next task. */
  public record Started(RunningJob job) implements Outcome {}

  /** Why it did not start. */
  public enum Waits implements Outcome {
    /** Too little is free. */
    BUSY,
    /** A rule holds it; it has its reason, and blocks nobody. */
    HELD
  }

  private final RunningJobs running;
  private final SchedulingRules rules;
  private final PendingReasons reasons;
  private final NodeSelection selection;
  private final LightestNodes lightest;
  private final Preemption preemption;
  private final JobLauncher launcher;
  private final Choice choice;

  public JobStarter(
      RunningJobs running,
      SchedulingRules rules,
      PendingReasons reasons,
      NodeSelection selection,
      LightestNodes lightest,
      Preemption preemption,
      JobLauncher launcher) {
    this.running = running;
    this.rules = rules;
    this.reasons = reasons;
    this.selection = selection;
    this.lightest = lightest;
    this.preemption = preemption;
    this.launcher = launcher;
    choice = selection.newChoice();
  }

  /** Whether a rule holds the entry whatever is free. If so, the job is given that reason. */
  public boolean isHeld(JobQueueEntry entry) {
    return give(entry, rules.holds(entry));
  }

  /** {@code freeFor} says for how long given nodes may be used, which binds {@code --time-min}. */
  public Outcome tryStart(JobQueueEntry entry, long[] candidates, ToLongFunction<long[]> freeFor) {
    if (!makeChoice(entry, candidates)) {
      return Waits.BUSY;
    }
    if (give(entry, rules.holdsOn(entry, choice))) {
      return Waits.HELD;
    }
    long limit = entry.shortestLimit;
    if (limit < entry.limit) {
      long[] nodes = choice.nodes();
      limit =
          Math.max(limit, Math.min(freeFor.applyAsLong(nodes), rules.longestLimit(entry, nodes)));
    }
    JobRecord job = launcher.allocate(entry, choice.allocation(), limit);
    return new Started(requireNonNull(running.of(job)));
  }

  /** Returns the nodes on which the entry could start now, for which it may preempt; else null. */
  public @Nullable JobResources findNodes(JobQueueEntry entry, long[] candidates) {
    return makeChoice(entry, candidates) && !give(entry, rules.holdsOn(entry, choice))
        ? choice.allocation()
        : null;
  }

  private boolean makeChoice(JobQueueEntry entry, long[] candidates) {
    if (!selection.toStart(entry.request, candidates, running.load, choice)) {
      return preemption.makeRoom(entry, candidates, choice);
    }
    lightest.reconsider(entry, candidates, choice);
    return true;
  }

  private boolean give(JobQueueEntry entry, @Nullable JobReason hold) {
    if (hold != null && !entry.isMagnetic()) {
      reasons.give(entry.job, hold);
    }
    return hold != null;
  }
}
