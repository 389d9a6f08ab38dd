package org.slurmtwin.simulator.controller;

import static org.slurmtwin.simulator.controller.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.UNKNOWN;

import java.util.BitSet;
import java.util.function.IntConsumer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** The state of each node as the controller sees it, and the sets of nodes that follow from it. */
final class Nodes {
  static final String NOT_RESPONDING_REASON = "Not responding";

  private static final int UNUSABLE =
      UNKNOWN | DOWN | FUTURE | DRAIN | FAIL | INVALID_REG | POWERING_DOWN | DOUBTED;

  final NodeLoad load;

  /** New jobs may start here now. */
  final long[] startable;

  /** Backfill may plan with these. */
  final long[] plannable;

  /** Neither off nor on the way up or down: these are pinged. */
  final long[] on;

  /** On and not down: these are asked to clean up after a job. */
  final long[] reachable;

  final long[] booting;
  final long[] off;
  final long[] bootingOrOff;
  final long[] notOn;

  /** An answer from one of these changes its state. */
  final long[] unsettled;

  private final Context context;
  private final NodeRecords records;
  private IntConsumer watcher = node -> {};
  private boolean watched;
  private final BitSet unannounced = new BitSet();
  private final Timer announcement;

  Nodes(Context context) {
    this.context = context;
    records = context.store().nodes;
    announcement = context.timers().timer(Phase.LIMIT_CHECK, this::announceChanged);
    load = new NodeLoad(context.table());
    startable = context.noNodes();
    plannable = context.noNodes();
    on = context.noNodes();
    reachable = context.noNodes();
    booting = context.noNodes();
    off = context.noNodes();
    bootingOrOff = context.noNodes();
    notOn = context.noNodes();
    unsettled = context.noNodes();
  }

  /** Tells {@code watcher} of each node whose state or use changes. */
  void watch(IntConsumer watcher) {
    this.watcher = watcher;
    watched = true;
  }

  int flags(int node) {
    return records.flags[node];
  }

  boolean is(int node, int anyOf) {
    return (records.flags[node] & anyOf) != 0;
  }

  boolean isIdle(int node) {
    return Bits.has(load.idle(), node);
  }

  boolean isUsable(int node) {
    int flags = flags(node);
    boolean silent = (flags & NOT_RESPONDING) != 0 && (flags & (POWERING_UP | POWERED_DOWN)) == 0;
    return (flags & UNUSABLE) == 0 && !silent && !((flags & POWER_DOWN) != 0 && isIdle(node));
  }

  String reason(int node) {
    return records.reason[node];
  }

  long idleSince(int node) {
    return records.idleSince[node];
  }

  long calledAt(int node) {
    return records.calledAt[node];
  }

  void setReason(int node, String reason) {
    context.store().editNode(node).reason[node] = reason;
  }

  void setIdleSince(int node, long time) {
    context.store().editNode(node).idleSince[node] = time;
    watcher.accept(node);
  }

  void markCalled(int node) {
    context.store().editNode(node).calledAt[node] = context.now();
  }

  void change(int node, int set, int clear) {
    int flags = (flags(node) & ~clear) | set;
    if (flags != flags(node)) {
      context.store().editNode(node).flags[node] = flags;
      refresh(node);
      context.changes().nodeChanged();
    }
  }

  /** A job has been given these nodes, or has left them. */
  void useChanged(JobResources allocation, boolean left) {
    if (watched || context.feed().wantsNodeStates()) {
      for (int k = 0; k < allocation.size(); k++) {
        int node = allocation.node(k);
        if (left && watched && !is(node, POWERED_DOWN)) {
          context.store().editNode(node).idleSince[node] = context.now();
        }
        if (is(node, POWER_DOWN)) {
          refresh(node);
        } else {
          announce(node);
        }
      }
    }
    context.changes().nodeChanged();
  }

  /** Those of the named nodes that exist. */
  long[] maskOf(Hostlist names) {
    long[] mask = context.noNodes();
    for (String name : names.names()) {
      int node = context.table().indexOf(name);
      if (node >= 0 && context.table().exists(node)) {
        Bits.add(mask, node);
      }
    }
    return mask;
  }

  String describe(int node) {
    return NodeFlag.describe(flags(node), isIdle(node), load.freeCpus(node) > 0);
  }

  /** Works out the sets from the node's flags. */
  void refresh(int node) {
    boolean usable = isUsable(node);
    boolean isOn = !is(node, NOT_ON | FUTURE);
    Bits.set(startable, node, usable && !is(node, COMPLETING));
    Bits.set(plannable, node, usable && !is(node, HIDDEN));
    Bits.set(on, node, isOn && !is(node, INVALID_REG));
    Bits.set(reachable, node, isOn && !is(node, DOWN));
    Bits.set(booting, node, is(node, POWERING_UP));
    Bits.set(off, node, is(node, POWERED_DOWN));
    Bits.set(bootingOrOff, node, is(node, POWERING_UP | POWERED_DOWN));
    Bits.set(notOn, node, is(node, NOT_ON));
    Bits.set(unsettled, node, is(node, UNKNOWN | NOT_RESPONDING | HIDDEN | DOWN));
    announce(node);
  }

  private void announce(int node) {
    watcher.accept(node);
    if (context.feed().wantsNodeStates()) {
      unannounced.set(node);
      if (!announcement.isSet()) {
        announcement.at(context.now());
      }
    }
  }

  /** Runs after the step that changed them, so that no state is shown that sinfo could not see. */
  private void announceChanged() {
    for (int node = unannounced.nextSetBit(0); node >= 0; node = unannounced.nextSetBit(node + 1)) {
      if (context.table().exists(node)) {
        context.feed().nodeState(node, context.table().name(node), describe(node));
      }
    }
    unannounced.clear();
  }
}
