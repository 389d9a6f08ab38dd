package org.slurmtwin.simulator.controller.slurmd;

import org.slurmtwin.simulator.controller.config.NodeHealthConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.NodeFailures;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Every third of SlurmdTimeout: sets overdue nodes down, and pings those not heard from lately. */
public final class PingRounds {
  private static final int FIRST_ROUND = 4;
  private static final int GAP = 2;
  private static final int ROUNDS_PER_REGISTRATION = 20;

  /** What lasts as long as the slurmctld process. */
  public static final class State {
    private long lastRound = -1;

    /** The first of the nodes whose turn it is to register. */
    private int turn;
  }

  private final NodeHealthConfig config;
  private final State state;
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final NodeStates nodes;
  private final NodeHealth health;
  private final NodeFailures failures;
  private final Timer timer;
  private final long[] toPing;
  private final long[] toRegister;

  /** Those that answered within the last period. */
  private final long[] answering;

  /** Those that were pinged or registered within SlurmdTimeout. */
  private final long[] fresh;

  private int unanswered;
  private long notBefore;
  private boolean requested;

  public PingRounds(
      NodeHealthConfig config,
      State state,
      DaemonClock clock,
      NodeRpc rpc,
      NodeStates nodes,
      NodeHealth health,
      NodeFailures failures) {
    this.config = config;
    this.state = state;
    this.clock = clock;
    this.rpc = rpc;
    this.nodes = nodes;
    this.health = health;
    this.failures = failures;
    toPing = nodes.emptySet();
    toRegister = nodes.emptySet();
    answering = nodes.emptySet();
    fresh = nodes.emptySet();
    timer = clock.routine(Phase.PING, this::run);
    timer.onOrAfter(
        state.lastRound < 0 ? clock.t0() + FIRST_ROUND : state.lastRound + config.pingPeriod());
  }

  /** Asks for a round as soon as one may start. */
  public void request() {
    requested = true;
    if (unanswered == 0 && state.lastRound >= 0) {
      timer.noLaterThan(notBefore);
    }
  }

  /** The outcome of a message that had to wait for a silent node. */
  public void answered(long[] those, long sent) {
    health.pinged(those, sent);
    if (unanswered > 0 && --unanswered == 0) {
      finish();
    }
  }

  private void run() {
    long now = clock.now();
    long timeout = config.slurmdTimeout();
    health.responses.find(now - config.pingPeriod(), answering, now - timeout, fresh);
    if (timeout > 0 && state.lastRound >= 0) {
      setOverdueDown(state.lastRound - timeout);
    }
    state.lastRound = now;
    requested = false;
    select();
    if (!Bits.isEmpty(toPing)) {
      sent(toPing, rpc.ping(toPing));
    }
    if (!Bits.isEmpty(toRegister)) {
      sent(toRegister, rpc.askToRegister(toRegister));
    }
    if (unanswered == 0) {
      finish();
    }
  }

  private void sent(long[] asked, boolean answeredAtOnce) {
    if (answeredAtOnce) {
      health.pinged(asked, clock.now());
    } else {
      unanswered++;
    }
  }

  private void finish() {
    notBefore = clock.now() + GAP;
    timer.onOrAfter(
        requested ? notBefore : Math.max(notBefore, state.lastRound + config.pingPeriod()));
  }

  private void setOverdueDown(long deadline) {
    for (int word = 0; word < fresh.length; word++) {
      long quiet = nodes.on[word] & nodes.reachable[word] & ~fresh[word] & ~answering[word];
      for (; quiet != 0; quiet &= quiet - 1) {
        int node = Bits.lowest(word, quiet);
        if (health.responses.of(node) <= deadline) {
          // Slurm keeps the reason for which the node was drained.
          boolean drained =
              nodes.is(node, NodeFlag.DRAIN | NodeFlag.FAIL) && !nodes.reason(node).isEmpty();
          failures.setDown(node, drained ? nodes.reason(node) : NodeStates.NOT_RESPONDING_REASON);
        }
      }
    }
  }

  private void select() {
    int size = nodes.table.size();
    int width = config.registrationsPerRound();
    state.turn += width;
    if (state.turn > size && state.turn >= width * ROUNDS_PER_REGISTRATION) {
      state.turn = 0;
    }
    Bits.copy(health.unregistered, toRegister);
    if (state.turn < size) {
      Bits.addRange(toRegister, state.turn, Math.min(size, state.turn + width));
    }
    for (int word = 0; word < fresh.length; word++) {
      long wanted = config.slurmdTimeout() == 0 ? 0 : ~(answering[word] & fresh[word]);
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
