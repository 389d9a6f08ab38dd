package org.slurmtwin.simulator.controller.slurmd;

import static org.slurmtwin.simulator.controller.state.NodeFlag.ANY_REBOOT;
import static org.slurmtwin.simulator.controller.state.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.REBOOT_ISSUED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.REBOOT_REQUESTED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.REBOOT_TO_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.REBOOT_TO_RESUME;
import static org.slurmtwin.simulator.controller.state.NodeFlag.REBOOT_UNDRAINS;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.simulator.controller.config.PowerTimes;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * {@code scontrol reboot}: a node reboots once it is idle, and is down until it has registered
 * again.
 */
public final class Reboots {
  private final PowerTimes times;
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final StateStore store;
  private final NodeStates nodes;
  private final Suspensions suspensions;
  private final Timer scan;
  private final Timer timeout;

  /** The nodes whose reboot is requested or issued, and some whose reboot is over. */
  private final BitSet watched = new BitSet();

  private long lastScan = -1;

  public Reboots(
      PowerTimes times,
      DaemonClock clock,
      NodeRpc rpc,
      StateStore store,
      NodeStates nodes,
      Suspensions suspensions) {
    this.times = times;
    this.clock = clock;
    this.rpc = rpc;
    this.store = store;
    this.nodes = nodes;
    this.suspensions = suspensions;
    // The scan follows the ends of most jobs, so a node that falls idle reboots before the next
    // tick can give it another. A command comes later in its second, and that tick beats the scan.
    scan = clock.timer(Phase.PRIORITY, this::scan);
    timeout = clock.timer(Phase.POWER, this::scan);
    for (int node = 0; node < nodes.table.size(); node++) {
      watched.set(node, nodes.is(node, REBOOT_REQUESTED | REBOOT_ISSUED));
    }
  }

  /** Returns Slurm's message if it refuses, or skips nodes that are off or rebooting already. */
  public @Nullable String request(AdminCommand.Reboot command) {
    if (!nodes.table.cluster().settings().has("RebootProgram")) {
      return "RebootProgram isn't defined";
    }
    Hostlist names =
        NodeDirectory.of(nodes.table.cluster()).resolve(command.namedNodes().toString());
    long[] named = command.namedNodes().isEmpty() ? nodes.table.existing() : nodes.setOf(names);
    if (Bits.count(named) < names.distinct().size()) {
      return "Invalid node name specified";
    }
    long[] skipped = nodes.emptySet();
    for (int node : Bits.toArray(named)) {
      if (nodes.is(
          node,
          FUTURE | REBOOT_REQUESTED | REBOOT_ISSUED | POWER_DOWN | POWERED_DOWN | POWERING_DOWN)) {
        Bits.add(skipped, node);
      } else {
        request(node, command);
      }
    }
    store.requestSave(false, true);
    return Bits.isEmpty(skipped)
        ? null
        : "Skipping reboot of nodes " + nodes.namesOf(skipped) + " due to current node state";
  }

  private void request(int node, AdminCommand.Reboot command) {
    int flags = REBOOT_REQUESTED;
    if (command.nextState().isPresent()) {
      flags |=
          REBOOT_UNDRAINS
              | (command.nextState().get() == AdminCommand.NodeState.DOWN
                  ? REBOOT_TO_DOWN
                  : REBOOT_TO_RESUME);
    }
    if (command.asap() && !nodes.is(node, DRAIN)) {
      flags |= DRAIN | REBOOT_UNDRAINS;
    }
    String usual = command.asap() ? "Reboot ASAP" : "reboot requested";
    nodes.setReason(
        node, command.reason().orElse(nodes.reason(node).isEmpty() ? usual : nodes.reason(node)));
    watched.set(node);
    nodes.change(node, flags, 0);
  }

  /** Slurm looks for nodes to reboot within a second of any change of a node. */
  public void nodesUpdated() {
    if (!watched.isEmpty() && !scan.isSet()) {
      scan.onOrAfter(lastScan + 1);
    }
  }

  /** The node has registered after its reboot. */
  void completed(int node) {
    boolean staysDown = nodes.is(node, REBOOT_TO_DOWN);
    nodes.change(
        node,
        0,
        ANY_REBOOT | (nodes.is(node, REBOOT_UNDRAINS) ? DRAIN : 0) | (staysDown ? 0 : DOWN));
    nodes.setReason(
        node,
        staysDown ? "reboot complete" : nodes.is(node, DRAIN | FAIL) ? nodes.reason(node) : "");
    nodes.setIdleSince(node, clock.now());
  }

  private void scan() {
    lastScan = clock.now();
    long firstTimeout = EventQueue.NEVER;
    for (int node = watched.nextSetBit(0); node >= 0; node = watched.nextSetBit(node + 1)) {
      if (nodes.is(node, REBOOT_REQUESTED) && isReady(node)) {
        nodes.markCalled(node);
        nodes.change(node, DOWN | REBOOT_ISSUED, REBOOT_REQUESTED | UNKNOWN | HIDDEN);
        rpc.reboot(node);
      }
      long deadline = nodes.calledAt(node) + times.resumeTimeout(node) + 1;
      if (nodes.is(node, REBOOT_ISSUED) && deadline <= clock.now()) {
        nodes.setReason(node, "reboot timed out");
        nodes.change(node, 0, ANY_REBOOT);
      }
      firstTimeout =
          nodes.is(node, REBOOT_ISSUED) ? Math.min(firstTimeout, deadline) : firstTimeout;
      watched.set(node, nodes.is(node, REBOOT_REQUESTED | REBOOT_ISSUED));
    }
    timeout.at(Math.min(firstTimeout, EventQueue.NEVER));
  }

  private boolean isReady(int node) {
    return !nodes.is(node, COMPLETING)
        && (nodes.is(node, DOWN)
            || (nodes.isIdle(node)
                && !nodes.is(node, UNKNOWN | NOT_RESPONDING | POWERING_UP)
                && suspensions.on(node).isEmpty()));
  }
}
