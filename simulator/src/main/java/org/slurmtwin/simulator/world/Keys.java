package org.slurmtwin.simulator.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Which host holds which key. A host whose key is not the controller's is not listened to. */
final class Keys {
  private static final String MISSING = "none";

  private final World world;
  private final Map<String, String> labels = new HashMap<>();

  Keys(World world) {
    this.world = world;
  }

  /** The key {@code original} is the one that every host begins with. */
  void set(String label, List<String> hosts) {
    hosts.forEach(host -> labels.put(host, label));
    review();
  }

  boolean trusts(String host) {
    if (labels.isEmpty()) {
      return true;
    }
    String controller = world.hosts.names().get(Math.max(0, world.hosts.inCharge()));
    return !labelOf(host).equals(MISSING) && labelOf(host).equals(labelOf(controller));
  }

  /** After a change of keys, or of the controller in charge. */
  void review() {
    NodeTable table = world.controller.table();
    for (int node = 0; !labels.isEmpty() && node < table.size(); node++) {
      boolean trusted = trusts(table.name(node));
      if (trusted == world.machines.isMuted(node)) {
        world.machines.setMuted(node, !trusted);
        world.scaler.watch(Hostlist.of(List.of(table.name(node))));
        if (trusted) {
          world.slurmds.trustedAgain(node);
        }
      }
    }
  }

  private String labelOf(String host) {
    return labels.getOrDefault(host, "original");
  }
}
