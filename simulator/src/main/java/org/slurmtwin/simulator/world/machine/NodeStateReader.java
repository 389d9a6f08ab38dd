package org.slurmtwin.simulator.world.machine;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.ControllerView;

/** Reads nodes' states from the controller in charge, as a site's programs do. */
public final class NodeStateReader {
  private final Controller controller;
  private final Map<String, SlurmNode> parsedStates = new HashMap<>();

  public NodeStateReader(Controller controller) {
    this.controller = controller;
  }

  /** Only while a controller is in charge. */
  public SlurmNode node(int node) {
    if (!controller.table().exists(node)) {
      return SlurmNode.ABSENT;
    }
    ControllerView view = controller.view();
    SlurmNode plain =
        parsedStates.computeIfAbsent(view.nodeState(node), state -> SlurmNode.parse(state, ""));
    String reason = view.nodeReason(node);
    return reason.isEmpty() ? plain : new SlurmNode(plain.flags(), reason);
  }
}
