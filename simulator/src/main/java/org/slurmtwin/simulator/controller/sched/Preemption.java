package org.slurmtwin.simulator.controller.sched;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.Evictions;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.policy.SchedulingRule;
import org.slurmtwin.simulator.controller.policy.Survivors;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Chooses the running jobs that must make room for an entry. */
public final class Preemption implements SchedulingRule {
  private final PreemptRules rules;
  private final long pause;
  private final boolean gang;
  private final Overlaps overlaps;
  private final boolean anyExemptTime;
  private final DaemonClock clock;
  private final RunningJobs running;
  private final NodeSelection selection;
  private final Evictions evictions;
  private final Choice choice;
  private final NodeLoad imagined;

  private final Survivors survivors;

  /** No job pauses between two preemptions beyond this second. */
  private long lastPauseEnd;

  public Preemption(
      PreemptConfig config,
      PreemptRules rules,
      Survivors survivors,
      Accounts accounts,
      NodeTable table,
      DaemonClock clock,
      RunningJobs running,
      NodeSelection selection,
      Evictions evictions) {
    this.rules = rules;
    this.survivors = survivors;
    this.clock = clock;
    this.running = running;
    this.selection = selection;
    this.evictions = evictions;
    pause = config.pause();
    gang = config.gang();
    overlaps = new Overlaps(config, rules, table, running.load, selection);
    anyExemptTime =
        config.exemptTime() > 0
            || accounts.qos().stream().anyMatch(qos -> qos.preemptExemptTime().isPresent());
    choice = selection.newChoice();
    imagined = new NodeLoad(table);
    // A job may have begun a pause under the last controller.
    lastPauseEnd = clock.now() + pause;
  }

  public boolean isPreemptible(JobQueueEntry entry) {
    return rules.isPreemptible(entry);
  }

  /** The running jobs that the entry may not preempt; see {@link Survivors#of}. */
  public JobsByEnd survivorsOf(JobQueueEntry entry) {
    return hasVictims(entry) ? survivors.of(entry) : running.byEnd;
  }

  public boolean hasVictims(JobQueueEntry entry) {
    return rules.isPreemptor(entry) && survivors.of(entry).size() < running.byEnd.size();
  }

  /**
   * For an entry that does not fit beside the running jobs. Returns true if it can start now on
   * CPUs of jobs that will be suspended, with those in {@code found}. Otherwise it requeues or
   * cancels as few jobs as Slurm would.
   */
  boolean makeRoom(JobQueueEntry entry, long[] candidates, Choice found) {
    if (!hasVictims(entry)) {
      return false;
    }
    boolean pauses = clock.now() < entry.job.lastPreempted + pause;
    if (pauses && !gang) {
      return false;
    }
    List<RunningJob> outranked = running.byEnd.except(survivors.of(entry));
    outranked.removeIf(one -> !one.touches(candidates));

    if (!gang && !mayFitWithout(outranked, entry, candidates)) {
      return false;
    }
    outranked.sort(rules::compare);
    // A heterogeneous job is never suspended to make room, nor does it suspend others.
    List<RunningJob> overlappable =
        gang && !entry.job.isComponent()
            ? outranked.stream().filter(one -> !one.job.isComponent()).toList()
            : List.of();
    if (overlaps.choose(entry, candidates, overlappable, found)) {
      return true;
    }
    List<RunningJob> victims =
        pauses ? List.of() : victims(entry, candidates, outranked, overlappable);
    if (!victims.isEmpty()) {
      entry.job.lastPreempted = clock.now();
      lastPauseEnd = clock.now() + pause;
      victims.forEach(evictions::preempt);
    }
    return false;
  }

  @Override
  public long nextChange(long now) {
    long first = now < lastPauseEnd ? now : EventQueue.NEVER;
    for (int i = 0; anyExemptTime && i < running.byEnd.size(); i++) {
      long end = rules.exemptUntil(running.byEnd.get(i));
      first = end > now ? Math.min(first, end) : first;
    }
    return first;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !hasVictims(entry);
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  /** Most tries fail, and this tells so before the jobs are sorted and removed one by one. */
  private boolean mayFitWithout(List<RunningJob> jobs, JobQueueEntry entry, long[] candidates) {
    imagined.copyFrom(running.load);
    jobs.forEach(one -> imagined.remove(one.allocation));
    return selection.mayFit(entry.request, candidates, imagined);
  }

  /** Returns none if the job would not fit even with all of them gone. */
  private List<RunningJob> victims(
      JobQueueEntry entry,
      long[] candidates,
      List<RunningJob> outranked,
      List<RunningJob> overlappable) {
    List<RunningJob> victims = new ArrayList<>(outranked);
    victims.removeIf(one -> overlaps.isSuspendable(one) || rules.exemptUntil(one) > clock.now());
    int needed = removeUntilItFits(victims, overlappable, entry, candidates);
    // Twice more, with the victims that proved useful first, so that fewer are hit.
    for (int round = 0; round < 2 && needed > 1; round++) {
      victims.add(0, victims.remove(needed - 1));
      victims.subList(1, needed).sort(Comparator.comparingLong(one -> -chosenNodesOf(one)));
      needed = removeUntilItFits(victims, overlappable, entry, candidates);
    }
    return victims.subList(0, needed).stream().filter(one -> one.touches(choice.nodes())).toList();
  }

  /** Returns how many from the front must go, with the nodes in {@link #choice}; else 0. */
  private int removeUntilItFits(
      List<RunningJob> victims,
      List<RunningJob> overlappable,
      JobQueueEntry entry,
      long[] candidates) {
    imagined.copyFrom(running.load);
    overlaps.releaseSuspendable(overlappable, imagined);
    for (int i = 0; i < victims.size(); i++) {
      imagined.remove(victims.get(i).allocation);
      if (selection.toStart(entry.request, candidates, imagined, choice)) {
        return i + 1;
      }
    }
    return 0;
  }

  private long chosenNodesOf(RunningJob victim) {
    return Arrays.stream(victim.allocation.nodes())
        .filter(node -> Bits.has(choice.nodes(), node))
        .count();
  }
}
