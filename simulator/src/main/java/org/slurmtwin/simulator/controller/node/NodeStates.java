package org.slurmtwin.simulator.controller.node;

import static org.slurmtwin.simulator.controller.state.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.NodeRecords;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The state of each node as the controller sees it, and the sets of nodes that follow from it. */
public final class NodeStates {
  public static final String NOT_RESPONDING_REASON = "Not responding";

  private static final int UNUSABLE =
      UNKNOWN | DOWN | FUTURE | DRAIN | FAIL | INVALID_REG | POWERING_DOWN | DOUBTED;

  public final NodeTable table;
  public final NodeLoad load;

  /** New jobs may start here now. */
  public final long[] startable;

  /**
   * Those of them on which backfill starts jobs. It plans with a node that waits for a reboot with
   * nextstate=RESUME, but leaves it to the main scheduler.
   */
  public final long[] backfillable;

  /** Backfill may plan with these. */
  public final long[] plannable;

  /** Neither off nor on the way up or down: these are pinged. */
  public final long[] on;

  /** On and not down: these are asked to clean up after a job. */
  public final long[] reachable;

  public final long[] booting;
  public final long[] off;
  public final long[] bootingOrOff;

  /** Off, or on the way up or down. */
  public final long[] notOn;

  /** An answer from one of these changes its state. */
  public final long[] unsettled;

  private final DaemonClock clock;
  private final EventBus bus;
  private final StateStore store;
  private final SchedulerWakeups wakeups;
  private final StateChanges changes;
  private final NodeRecords records;
  private final BitSet unannounced = new BitSet();
  private final Timer announcement;
  private @Nullable IntConsumer powerSaving;

  /** An autoscaler asks for every node's state again and again, and few states occur. */
  private final Map<Long, String> descriptions = new HashMap<>();

  public NodeStates(
      NodeTable table,
      NodeLoad load,
      DaemonClock clock,
      EventBus bus,
      StateStore store,
      SchedulerWakeups wakeups,
      StateChanges changes) {
    this.table = table;
    this.load = load;
    this.clock = clock;
    this.bus = bus;
    this.store = store;
    this.wakeups = wakeups;
    this.changes = changes;
    records = store.nodes;
    startable = new long[table.words()];
    backfillable = startable.clone();
    plannable = startable.clone();
    on = startable.clone();
    reachable = startable.clone();
    booting = startable.clone();
    off = startable.clone();
    bootingOrOff = startable.clone();
    notOn = startable.clone();
    unsettled = startable.clone();
    announcement = clock.timer(Phase.LIMIT_CHECK, this::announceChanged);
  }

  /** Tells power saving of each node whose state or use changes. Only then are idle times kept. */
  public void reportToPowerSaving(IntConsumer listener) {
    powerSaving = listener;
  }

  public long[] emptySet() {
    return new long[table.words()];
  }

  /** Those of the named nodes that exist. */
  public long[] setOf(Hostlist names) {
    long[] set = emptySet();
    for (String name : names.names()) {
      int node = table.indexOf(name);
      if (node >= 0 && table.exists(node)) {
        Bits.add(set, node);
      }
    }
    return set;
  }

  public Hostlist namesOf(long[] set) {
    return Hostlist.of(Arrays.stream(Bits.toArray(set)).mapToObj(table::name).toList());
  }

  public int flags(int node) {
    return records.flags[node];
  }

  public boolean is(int node, int anyOf) {
    return (records.flags[node] & anyOf) != 0;
  }

  public boolean isIdle(int node) {
    return Bits.has(load.idle(), node);
  }

  public boolean isUsable(int node) {
    int flags = flags(node);
    boolean silent = (flags & NOT_RESPONDING) != 0 && (flags & (POWERING_UP | POWERED_DOWN)) == 0;
    return (flags & UNUSABLE) == 0 && !silent && !((flags & POWER_DOWN) != 0 && isIdle(node));
  }

  public String reason(int node) {
    return records.reason[node];
  }

  public long idleSince(int node) {
    return records.idleSince[node];
  }

  /** The time of the last Resume or Suspend call. */
  public long calledAt(int node) {
    return records.calledAt[node];
  }

  /** As {@code sinfo -O statecomplete} prints it. */
  public String describe(int node) {
    int flags = flags(node);
    boolean idle = isIdle(node);
    boolean open = load.freeCpus(node) > 0;
    return descriptions.computeIfAbsent(
        4L * flags + (idle ? 2 : 0) + (open ? 1 : 0),
        unused -> NodeFlag.describe(flags, idle, open));
  }

  public void setReason(int node, String reason) {
    if (!reason.equals(reason(node))) {
      store.nodes.reasonTime[node] = clock.now();
    }
    store.editNode(node).reason[node] = reason;
  }

  /** When the node's reason last changed. */
  public long reasonTime(int node) {
    return store.nodes.reasonTime[node];
  }

  public void setIdleSince(int node, long time) {
    store.editNode(node).idleSince[node] = time;
    if (powerSaving != null) {
      powerSaving.accept(node);
    }
  }

  public void markCalled(int node) {
    store.editNode(node).calledAt[node] = clock.now();
  }

  /** Sets and clears {@link NodeFlag}s. */
  public void change(int node, int set, int clear) {
    int flags = (flags(node) & ~clear) | set;
    if (flags != flags(node)) {
      store.editNode(node).flags[node] = flags;
      refresh(node);
      wakeups.nodesUpdated();
    }
  }

  /** A job has been given these nodes, or has left them. */
  public void useChanged(JobResources allocation, boolean left) {
    if (powerSaving != null || bus.wantsNodeStates()) {
      for (int k = 0; k < allocation.size(); k++) {
        int node = allocation.node(k);
        if (left && powerSaving != null && !is(node, POWERED_DOWN)) {
          store.editNode(node).idleSince[node] = clock.now();
        }
        if (is(node, POWER_DOWN)) {
          refresh(node);
        } else {
          announce(node);
        }
      }
    }
    wakeups.nodesUpdated();
  }

  /** Takes in the saved states. Which nodes are completing follows later, from the jobs. */
  public void restore() {
    for (int node = 0; node < table.size(); node++) {
      records.flags[node] &= ~COMPLETING;
      refresh(node);
    }
  }

  /** Works out the sets from the node's flags. */
  private void refresh(int node) {
    boolean usable = isUsable(node);
    boolean isOn = !is(node, NOT_ON | FUTURE);
    Bits.set(startable, node, usable && !is(node, COMPLETING));
    Bits.set(backfillable, node, usable && !is(node, COMPLETING | NodeFlag.REBOOT_TO_RESUME));
    Bits.set(plannable, node, (usable && !is(node, HIDDEN)) || is(node, NodeFlag.REBOOT_TO_RESUME));
    Bits.set(on, node, isOn && !is(node, INVALID_REG | NodeFlag.REBOOT_ISSUED));
    Bits.set(reachable, node, isOn && !is(node, DOWN));
    Bits.set(booting, node, is(node, POWERING_UP));
    Bits.set(off, node, is(node, POWERED_DOWN));
    Bits.set(bootingOrOff, node, is(node, POWERING_UP | POWERED_DOWN));
    Bits.set(notOn, node, is(node, NOT_ON));
    Bits.set(unsettled, node, is(node, UNKNOWN | NOT_RESPONDING | HIDDEN | DOWN));
    changes.clusterChanged();
    announce(node);
  }

  private void announce(int node) {
    if (powerSaving != null) {
      powerSaving.accept(node);
    }
    if (bus.wantsNodeStates()) {
      unannounced.set(node);
      if (!announcement.isSet()) {
        announcement.at(clock.now());
      }
    }
  }

  /** Runs after the step that changed them, so that no state is shown that sinfo could not see. */
  private void announceChanged() {
    for (int node = unannounced.nextSetBit(0); node >= 0; node = unannounced.nextSetBit(node + 1)) {
      if (table.exists(node)) {
        bus.nodeState(node, table.name(node), describe(node));
      }
    }
    unannounced.clear();
  }
}
