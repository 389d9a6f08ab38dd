package org.slurmtwin.simulator.world;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Hosts that join with {@code slurmd -Z} or {@code -F}. Each such start is a new pod or VM, with a
 * new address; {@code restore} brings one back at its old address.
 */
final class DynamicNodes {
  private final World world;
  private final Map<String, Integer> mapped = new HashMap<>();

  DynamicNodes(World world) {
    this.world = world;
  }

  void join(String name, String conf) {
    NodeTable before = world.controller.table();
    boolean known = before.indexOf(name) >= 0 && before.exists(before.indexOf(name));
    if (!world.keys.trusts(name)) {
      world.feed.warn("slurmd -Z on " + name + ": " + World.AUTHENTICATION_ERROR);
      return;
    }
    int node = world.controller.registerDynamic(name, conf);
    world.machines.growTo(world.controller.table());
    if (node >= 0) {
      start(node, known && world.machines.hasBooted(node) && !followsAddress());
    }
  }

  void map(String host, String feature) {
    int named = world.controller.table().indexOf(host);
    Integer earlier = mapped.get(host);
    if (named >= 0) { // it is just that node, whose address is never learnt
      start(named, world.machines.hasBooted(named));
    } else if (earlier != null) {
      start(earlier, !followsAddress());
    } else {
      int node = world.controller.registerFuture(feature);
      if (node >= 0) {
        start(node, false);
        if (!host.isEmpty()) {
          mapped.put(host, node);
        }
      }
    }
  }

  private void start(int node, boolean astray) {
    world.machines.halt(node);
    world.machines.setAstray(node, astray);
    if (astray) {
      world.feed.warn(
          world.controller.table().name(node)
              + " is back at a new address, but the controller keeps using the old one");
    }
    world.boot(node);
  }

  private boolean followsAddress() {
    Cluster cluster = world.controller.table().cluster();
    return cluster.version().has(Behavior.CLOUD_ADDRESSES_SHARED)
        || (cluster.version().has(Behavior.CLOUD_REG_ADDRS_COVERS_DYNAMIC_NODES)
            && cluster.settings().options("SlurmctldParameters").has("cloud_reg_addrs"));
  }
}
