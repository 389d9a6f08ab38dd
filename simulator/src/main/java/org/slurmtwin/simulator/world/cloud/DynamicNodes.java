package org.slurmtwin.simulator.world.cloud;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.world.machine.AuthKeys;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Hosts that join with {@code slurmd -Z} or {@code -F}. Each such start is a new pod or VM, with a
 * new address; {@code restore} brings one back at its old address.
 */
public final class DynamicNodes {
  private final EventBus bus;
  private final Controller controller;
  private final Machines machines;
  private final AuthKeys keys;
  private final VmLifecycle vms;
  private final Map<String, Integer> mapped = new HashMap<>();

  public DynamicNodes(
      EventBus bus, Controller controller, Machines machines, AuthKeys keys, VmLifecycle vms) {
    this.bus = bus;
    this.controller = controller;
    this.machines = machines;
    this.keys = keys;
    this.vms = vms;
  }

  public void join(String name, String conf) {
    NodeTable before = controller.table();
    boolean known = before.indexOf(name) >= 0 && before.exists(before.indexOf(name));
    if (!keys.trusts(name)) {
      bus.warn("slurmd -Z on " + name + ": " + AuthKeys.AUTHENTICATION_ERROR);
      return;
    }
    int node = controller.registerDynamic(name, conf);
    machines.growTo(controller.table());
    if (node >= 0) {
      start(node, known && machines.hasBooted(node) && !followsAddress());
    }
  }

  /** For pods, which the controller does not know yet and which have its key. */
  public void joinTogether(List<Node> pods) {
    if (controller.createDynamic(pods)) {
      pods.forEach(pod -> start(controller.table().indexOf(pod.name()), false));
    }
  }

  public void map(String host, String feature) {
    int named = controller.table().indexOf(host);
    Integer earlier = mapped.get(host);
    if (named >= 0) { // it is just that node, whose address is never learnt
      start(named, machines.hasBooted(named));
    } else if (earlier != null) {
      start(earlier, !followsAddress());
    } else {
      int node = controller.registerFuture(feature);
      if (node >= 0) {
        start(node, false);
        if (!host.isEmpty()) {
          mapped.put(host, node);
        }
      }
    }
  }

  private void start(int node, boolean misaddressed) {
    machines.halt(node);
    machines.setMisaddressed(node, misaddressed);
    if (misaddressed) {
      bus.warn(
          controller.table().name(node)
              + " is back at a new address, but the controller keeps using the old one");
    }
    vms.boot(node);
  }

  private boolean followsAddress() {
    Cluster cluster = controller.table().cluster();
    return cluster.version().has(Behavior.CLOUD_ADDRESSES_SHARED)
        || (cluster.version().has(Behavior.CLOUD_REG_ADDRS_COVERS_DYNAMIC_NODES)
            && cluster.settings().options("SlurmctldParameters").has("cloud_reg_addrs"));
  }
}
