package org.slurmtwin.simulator.controller;

import static org.slurmtwin.simulator.controller.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_DOWN_ASAP;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.UNKNOWN;

import java.util.Arrays;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** One scan of power saving: which nodes to resume, to suspend and to give up on. */
final class PowerScan {
  final PowerTimes times;
  final Exclusions exclusions;

  private final Context context;
  private final Daemon daemon;
  private final Nodes nodes;
  private final TokenBucket resumes;
  private final TokenBucket suspends;
  private final boolean idleOnSuspend;
  private final long[] wanted;
  private final long[] toResume;
  private final long[] toSuspend;
  private final long[] failed;

  /** For each 64 nodes, a second before which a scan has nothing to do with them. */
  private final long[] dueByWord;

  /** Nodes that are due but found no token. They are looked at again only when there is one. */
  private final long[] starved;

  private long due;

  PowerScan(Context context, Daemon daemon, long interval) {
    this.context = context;
    this.daemon = daemon;
    nodes = daemon.nodes;
    times = new PowerTimes(context);
    exclusions = new Exclusions(context, nodes);
    resumes =
        new TokenBucket(context.settings().number("ResumeRate", 300), interval, context.now());
    suspends =
        new TokenBucket(context.settings().number("SuspendRate", 60), interval, context.now());
    idleOnSuspend = context.settings().options("SlurmctldParameters").has("idle_on_node_suspend");
    wanted = context.noNodes();
    starved = context.noNodes();
    toResume = context.noNodes();
    toSuspend = context.noNodes();
    failed = context.noNodes();
    dueByWord = context.noNodes();
    nodes.watch(this::note);
  }

  long nextDue() {
    return due;
  }

  /** Has the next scan look at every node. */
  void reconsiderAll() {
    Arrays.fill(dueByWord, 0);
    due = 0;
  }

  void run() {
    long now = context.now();
    if (exclusions.hasCounts()) {
      long[] named = exclusions.recount();
      for (int node = Bits.next(named, 0); node >= 0; node = Bits.next(named, node + 1)) {
        note(node);
      }
    }
    if (due > now) {
      return;
    }
    markWanted();
    due = Agenda.NEVER;
    for (int word = 0; word < dueByWord.length; word++) {
      long visit =
          wanted[word] | (resumes.hasToken(now) ? starved[word] & nodes.bootingOrOff[word] : 0);
      visit |= suspends.hasToken(now) ? starved[word] & nodes.load.idle()[word] : 0;
      if (dueByWord[word] <= now) {
        dueByWord[word] = Agenda.NEVER;
        visit = Bits.within(word, 0, context.table().size());
      }
      for (; visit != 0; visit &= visit - 1) {
        int node = Bits.lowest(word, visit);
        boolean waits = dueAt(node) <= now && !act(node);
        Bits.set(starved, node, waits);
        if (!waits) {
          note(node);
        }
      }
      due = Math.min(due, starved[word] != 0 ? now : dueByWord[word]);
    }
    call(PowerCall.SUSPEND, toSuspend);
    call(PowerCall.RESUME, toResume);
    call(PowerCall.RESUME_FAIL, failed);
  }

  private void note(int node) {
    Bits.remove(starved, node);
    long time = dueAt(node);
    dueByWord[node >> 6] = Math.min(dueByWord[node >> 6], time);
    due = Math.min(due, time);
  }

  /** The first second in which a scan would act on the node, if nothing changes. */
  private long dueAt(int node) {
    int flags = nodes.flags(node);
    if ((flags & POWERING_UP) != 0) {
      return (flags & POWER_UP) != 0 ? 0 : nodes.calledAt(node) + times.resumeTimeout[node] + 1;
    }
    if ((flags & POWERING_DOWN) != 0) {
      return nodes.calledAt(node) + times.suspendTimeout[node] + 1;
    }
    if (!nodes.isIdle(node)) {
      return (flags & POWERED_DOWN) != 0 ? 0 : Agenda.NEVER;
    }
    if ((flags & (POWER_DOWN | POWER_UP | POWERED_DOWN | COMPLETING | UNKNOWN | FUTURE)) != 0) {
      boolean told =
          (flags & (POWER_DOWN | POWER_UP)) != 0 && (flags & (COMPLETING | UNKNOWN | FUTURE)) == 0;
      return told ? 0 : Agenda.NEVER;
    }
    boolean kept = exclusions.covers(node) || !daemon.suspensions.on(node).isEmpty();
    return kept ? Agenda.NEVER : nodes.idleSince(node) + times.suspendTime[node] + 1;
  }

  /** Jobs claim tokens for their nodes in the order in which they were given them. */
  private void markWanted() {
    Arrays.fill(wanted, 0);
    if (Bits.containsAll(nodes.load.idle(), nodes.off)) {
      return;
    }
    for (Task task : daemon.lifecycle.configuring) {
      JobResources allocation = task.allocation();
      for (int k = 0; k < allocation.size(); k++) {
        int node = allocation.node(k);
        if (Bits.has(nodes.off, node) && !Bits.has(wanted, node)) {
          if (!resumes.take(context.now())) {
            return;
          }
          Bits.add(wanted, node);
        }
      }
    }
  }

  /** Returns false if it has to wait for a token. */
  private boolean act(int node) {
    boolean asleepUnderJob = nodes.is(node, POWERED_DOWN) && !nodes.isIdle(node);
    if (asleepUnderJob || nodes.is(node, POWER_UP)) {
      if (!Bits.has(wanted, node) && !resumes.take(context.now())) {
        return false;
      }
      nodes.markCalled(node);
      nodes.change(node, NOT_RESPONDING | POWERING_UP, POWERED_DOWN | POWER_UP);
      Bits.add(toResume, node);
    } else if (nodes.is(node, POWERING_UP)) {
      failBoot(node);
    } else if (nodes.is(node, POWERING_DOWN)) {
      nodes.setIdleSince(node, Agenda.NEVER);
      nodes.change(node, POWERED_DOWN, POWERING_DOWN | INVALID_REG);
    } else if (suspends.take(context.now())) {
      suspend(node);
    } else {
      return false;
    }
    return true;
  }

  private void suspend(int node) {
    int cleared = NOT_RESPONDING | POWER_DOWN | POWER_DOWN_ASAP | POWERED_DOWN;
    cleared |= idleOnSuspend ? DOWN | DRAIN | FAIL : nodes.is(node, POWER_DOWN_ASAP) ? DRAIN : 0;
    nodes.markCalled(node);
    nodes.change(node, POWERING_DOWN, cleared);
    if (!nodes.is(node, DOWN | DRAIN | FAIL)) {
      nodes.setReason(node, "");
    }
    Bits.add(toSuspend, node);
  }

  private void failBoot(int node) {
    nodes.change(
        node,
        POWERED_DOWN,
        POWERING_UP | NOT_RESPONDING | DRAIN | POWER_DOWN | POWER_DOWN_ASAP | DOUBTED);
    daemon.failures.setDown(node, "ResumeTimeout reached");
    nodes.setIdleSince(node, Agenda.NEVER);
    Bits.add(failed, node);
  }

  private void call(PowerCall call, long[] mask) {
    int[] named = new int[Bits.count(mask)];
    for (int k = 0, node = -1; k < named.length; k++) {
      node = Bits.next(mask, node + 1);
      named[k] = node;
    }
    if (named.length > 0) {
      Arrays.fill(mask, 0);
      if (call != PowerCall.RESUME_FAIL || context.settings().has("ResumeFailProgram")) {
        context
            .feed()
            .emit(
                new Event.PowerCalled(
                    context.now(),
                    call,
                    Hostlist.of(Arrays.stream(named).mapToObj(context.table()::name).toList())));
        context.outside().power(call, named);
      }
    }
  }
}
