package org.slurmtwin.live.monitor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.commands.status.ControllerStatus;

/** Tells of dead controllers, takeovers, and polls that fail for any other cause. */
final class ControllerTrigger implements Trigger {
  private final Set<String> down = new HashSet<>();
  private String inCharge = "";
  private boolean failing;

  @Override
  public List<Alert> check(Poll poll) {
    List<Alert> alerts = new ArrayList<>();
    for (ControllerStatus controller : poll.controllers()) {
      if (!controller.up() && down.add(controller.host())) {
        alerts.add(Alert.warning("controller " + controller.host() + " is down"));
      } else if (controller.up() && down.remove(controller.host())) {
        alerts.add(Alert.resolved("controller " + controller.host() + " is up"));
      }
    }
    poll.inCharge()
        .ifPresent(
            host -> {
              String primary = poll.controllers().get(0).host();
              String before = inCharge.isEmpty() ? primary : inCharge;
              if (!host.equals(before)) {
                String text = "controller " + host + " has taken over from " + before;
                alerts.add(host.equals(primary) ? Alert.resolved(text) : Alert.warning(text));
              }
              inCharge = host;
            });
    if (poll.failure().isPresent() != failing) {
      failing = !failing;
      alerts.add(
          poll.failure()
              .map(why -> Alert.warning("the cluster cannot be read: " + why))
              .orElse(Alert.resolved("the cluster can be read again")));
    }
    return alerts;
  }
}
