package org.slurmtwin.simulator.controller;

import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Every third of SlurmdTimeout: sets overdue nodes down, and pings those not heard from lately. */
final class PingRounds {
  private static final int FIRST_ROUND = 4;
  private static final int GAP = 2;
  private static final int ROUNDS_PER_REGISTRATION = 20;

  private final Context context;
  private final Daemon daemon;
  private final Nodes nodes;
  private final Timer timer;
  private final long timeout;
  private final long period;
  private final int turnWidth;
  private final long[] toPing;
  private final long[] toRegister;
  private final long[] answering;
  private final long[] fresh;
  private int unanswered;
  private long notBefore;
  private boolean requested;

  PingRounds(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    nodes = daemon.nodes;
    timeout = context.seconds("SlurmdTimeout", 300);
    period = timeout == 0 ? 100 : Math.max(1, timeout / 3);
    turnWidth = (int) Math.min(50, context.settings().number("TreeWidth", 16));
    toPing = context.noNodes();
    toRegister = context.noNodes();
    answering = context.noNodes();
    fresh = context.noNodes();
    timer = context.timers().routine(Phase.PING, this::run);
    long last = context.cadence().lastPingRound;
    timer.onOrAfter(last < 0 ? context.cadence().t0 + FIRST_ROUND : last + period);
  }

  /** Asks for a round as soon as one may start. */
  void request() {
    requested = true;
    if (unanswered == 0 && context.cadence().lastPingRound >= 0) {
      timer.noLaterThan(notBefore);
    }
  }

  /** The outcome of a message that had to wait for a silent node. */
  void answered(long[] answering, long sent) {
    daemon.health.pinged(answering, sent);
    if (unanswered > 0 && --unanswered == 0) {
      finish();
    }
  }

  private void run() {
    long now = context.now();
    Cadence cadence = context.cadence();
    daemon.health.answers.find(now - period, answering, now - timeout, fresh);
    if (timeout > 0 && cadence.lastPingRound >= 0) {
      setOverdueDown(cadence.lastPingRound - timeout);
    }
    cadence.lastPingRound = now;
    requested = false;
    select();
    if (!Bits.isEmpty(toPing)) {
      book(toPing, context.outside().ping(toPing));
    }
    if (!Bits.isEmpty(toRegister)) {
      book(toRegister, context.outside().askToRegister(toRegister));
    }
    if (unanswered == 0) {
      finish();
    }
  }

  private void book(long[] asked, boolean answeredAtOnce) {
    if (answeredAtOnce) {
      daemon.health.pinged(asked, context.now());
    } else {
      unanswered++;
    }
  }

  private void finish() {
    notBefore = context.now() + GAP;
    timer.onOrAfter(
        requested ? notBefore : Math.max(notBefore, context.cadence().lastPingRound + period));
  }

  private void setOverdueDown(long deadline) {
    for (int word = 0; word < fresh.length; word++) {
      for (long bits = nodes.on[word] & nodes.reachable[word] & ~fresh[word] & ~answering[word];
          bits != 0;
          bits &= bits - 1) {
        int node = Bits.lowest(word, bits);
        if (daemon.health.answers.of(node) <= deadline) {
          // Slurm keeps the reason for which the node was drained.
          boolean drained =
              daemon.nodes.is(node, NodeFlag.DRAIN | NodeFlag.FAIL)
                  && !daemon.nodes.reason(node).isEmpty();
          daemon.failures.setDown(
              node, drained ? daemon.nodes.reason(node) : Nodes.NOT_RESPONDING_REASON);
        }
      }
    }
  }

  private void select() {
    Cadence cadence = context.cadence();
    int size = context.table().size();
    cadence.turn += turnWidth;
    if (cadence.turn > size && cadence.turn >= turnWidth * ROUNDS_PER_REGISTRATION) {
      cadence.turn = 0;
    }
    long[] unregistered = daemon.health.unregistered;
    Bits.copy(unregistered, toRegister);
    if (cadence.turn < size) {
      Bits.addRange(toRegister, cadence.turn, Math.min(size, cadence.turn + turnWidth));
    }
    for (int word = 0; word < fresh.length; word++) {
      long wanted = timeout == 0 ? 0 : ~(answering[word] & fresh[word]);
      for (long bits = nodes.on[word] & nodes.unsettled[word]; bits != 0; bits &= bits - 1) {
        int node = Bits.lowest(word, bits);
        if (nodes.is(node, NodeFlag.NOT_RESPONDING)) {
          wanted = nodes.is(node, NodeFlag.DOWN) ? wanted & ~(1L << node) : wanted | 1L << node;
        }
      }
      toRegister[word] &= nodes.on[word];
      toPing[word] = wanted & nodes.on[word] & ~toRegister[word];
    }
  }
}
