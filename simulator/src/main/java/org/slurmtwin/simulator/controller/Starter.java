package org.slurmtwin.simulator.controller;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Starts an entry's job now if it can, for either scheduler. */
final class Starter {
  enum Outcome {
    STARTED,
    /** Too little is free. */
    BUSY,
    /** A limit keeps it back; it has its reason, and blocks nobody. */
    HELD
  }

  private final Context context;
  private final Daemon daemon;
  private final long maxPoweredNodes;
  private final NodeRanking byPower;
  private final Choice choice;

  Starter(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    maxPoweredNodes =
        context.settings().options("SlurmctldParameters").number("max_powered_nodes", Agenda.NEVER);
    byPower =
        context.has(Behavior.BOOTING_NODES_RANK_LOWER)
            ? NodeRanking.of(daemon.nodes.booting, daemon.nodes.off)
            : NodeRanking.of(daemon.nodes.off);
    choice = new Choice(context.table());
  }

  /** How nodes rank for a job that starts now. */
  NodeRanking ranking() {
    return daemon.power.isEnabled() ? byPower : NodeRanking.NONE;
  }

  /** What the job that was started last got. */
  JobResources lastAllocation() {
    return choice.allocation();
  }

  /** The reason, if the entry may not start whatever nodes are free. */
  @Nullable String holds(Entry entry) {
    if (!entry.mayBeHeld) {
      return null;
    }
    return daemon.licenses.covers(entry.task) ? daemon.accounting.holds(entry, null) : "Licenses";
  }

  /** Whether a limit or licence holds the entry, in which case it is given its reason. */
  boolean isHeld(Entry entry) {
    String reason = holds(entry);
    if (reason != null) {
      Reasons.give(context, entry.task, reason);
    }
    return reason != null;
  }

  /** {@code limitOn} gives the time limit, once the nodes are known. */
  Outcome tryStart(Entry entry, long[] candidates, ToLongFunction<long[]> limitOn) {
    if (!fits(entry, candidates)
        && !(daemon.preemption.makeRoom(entry, candidates) && fits(entry, candidates))) {
      return Outcome.BUSY;
    }
    long[] chosen = choice.nodes();
    JobResources allocation = choice.allocation();
    String reason =
        wakesTooMany(chosen) ? "MaxPoweredUpNodes" : daemon.accounting.holds(entry, allocation);
    if (reason != null) {
      Reasons.give(context, entry.task, reason);
      return Outcome.HELD;
    }
    long limit = entry.shortestLimit() < entry.limit ? limitOn.applyAsLong(chosen) : entry.limit;
    daemon.lifecycle.allocate(entry, allocation, limit);
    return Outcome.STARTED;
  }

  /**
   * Puts a job that was running at time 0 back on its nodes, or else on any; or leaves it waiting.
   */
  void resume(Task task, Job.History history) {
    long[] recorded = daemon.nodes.maskOf(Hostlist.parse(history.nodeList()));
    Bits.retainAll(recorded, daemon.nodes.startable);
    for (Entry entry : task.entries) {
      if (fits(entry, recorded) || fits(entry, daemon.nodes.startable)) {
        task.status.headStart = context.now() - history.start();
        daemon.lifecycle.allocate(entry, choice.allocation(), entry.limit);
        return;
      }
    }
    context
        .feed()
        .warn(
            "job " + task.job.name() + " was running at time 0, but finds no room and has to wait");
  }

  private boolean fits(Entry entry, long[] candidates) {
    return context
        .selector()
        .choose(entry.demand, candidates, daemon.nodes.load, ranking(), choice);
  }

  private boolean wakesTooMany(long[] chosen) {
    if (maxPoweredNodes == Agenda.NEVER) {
      return false;
    }
    long[] asleep = daemon.nodes.off.clone();
    Bits.retainAll(asleep, daemon.nodes.load.idle());
    int powered = context.cluster().nodes().size() - Bits.count(asleep);
    Bits.retainAll(asleep, chosen);
    return !Bits.isEmpty(asleep) && powered + Bits.count(asleep) > maxPoweredNodes;
  }
}
