package org.slurmtwin.simulator.world.machine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Which host holds which key. A host whose key is not the controller's is not listened to. */
public final class AuthKeys {
  public static final String AUTHENTICATION_ERROR = "Protocol authentication error";

  private static final String MISSING = "none";

  private final Controller controller;
  private final ControllerHosts hosts;
  private final Machines machines;
  private final Slurmds slurmds;
  private final Consumer<Hostlist> onTrustChanged;
  private final Map<String, String> labels = new HashMap<>();

  public AuthKeys(
      Controller controller,
      ControllerHosts hosts,
      Machines machines,
      Slurmds slurmds,
      Consumer<Hostlist> onTrustChanged) {
    this.controller = controller;
    this.hosts = hosts;
    this.machines = machines;
    this.slurmds = slurmds;
    this.onTrustChanged = onTrustChanged;
  }

  /** The key {@code original} is the one that every host begins with. */
  public void set(String label, List<String> names) {
    names.forEach(host -> labels.put(host, label));
    review();
  }

  public boolean trusts(String host) {
    if (labels.isEmpty()) {
      return true;
    }
    String controller = hosts.names().get(Math.max(0, hosts.inCharge()));
    return !labelOf(host).equals(MISSING) && labelOf(host).equals(labelOf(controller));
  }

  /** After a change of keys, or of the controller in charge. */
  public void review() {
    NodeTable table = controller.table();
    for (int node = 0; !labels.isEmpty() && node < table.size(); node++) {
      boolean trusted = trusts(table.name(node));
      if (trusted == machines.isMuted(node)) {
        machines.setMuted(node, !trusted);
        onTrustChanged.accept(Hostlist.of(List.of(table.name(node))));
        if (trusted) {
          slurmds.trustedAgain(node);
        }
      }
    }
  }

  private String labelOf(String host) {
    return labels.getOrDefault(host, "original");
  }
}
