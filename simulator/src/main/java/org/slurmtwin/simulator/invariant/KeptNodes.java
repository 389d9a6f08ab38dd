package org.slurmtwin.simulator.invariant;

import com.google.common.base.Ascii;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;

/**
 * Follows which nodes slurm.conf keeps on, and which VMs an autoscaler has reported as left
 * running.
 */
final class KeptNodes {
  private final Set<String> reported = new HashSet<>();
  private @Nullable SuspendExclusions exclusions;
  private boolean editedByHand;

  void on(Event event) {
    if (event instanceof Event.Configured) {
      exclusions = null;
    } else if (event instanceof WorldEvent.VmChanged it && it.state() == WorldEvent.VmState.GONE) {
      reported.remove(it.node());
    } else if (event instanceof WorldEvent.Acted it) {
      if (it.what().equals(WorldEvent.Acted.VM_LEFT_RUNNING)) {
        reported.addAll(it.hosts().names());
      }
      editedByHand |=
          it.what().startsWith("scontrol") && Ascii.toLowerCase(it.what()).contains("suspendexc");
    }
  }

  /** After a person has changed the exclusions, no node is known to be kept. */
  boolean isKept(String node, RunState state) {
    if (exclusions == null) {
      Cluster cluster = state.cluster();
      exclusions =
          new SuspendExclusions(
              key -> cluster.settings().text(key, ""), NodeDirectory.of(cluster), fault -> {});
    }
    return !editedByHand
        && exclusions.mayKeep(node, word -> NodeState.parse(state.stateOf(node)).is(word));
  }

  /** Whether the node's VM may rightly stay for ever. */
  boolean mayStay(String node, RunState state) {
    return editedByHand || isReported(node) || isKept(node, state);
  }

  boolean isReported(String node) {
    return reported.contains(node);
  }
}
