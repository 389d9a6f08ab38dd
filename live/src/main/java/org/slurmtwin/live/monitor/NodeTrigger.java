package org.slurmtwin.live.monitor;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Hostlist;

/** Tells of nodes that go bad and recover, with all those of one cause in one alert. */
final class NodeTrigger implements Trigger {
  private static final int MOST_CAUSES = 10;

  private Set<String> bad = Set.of();

  @Override
  public List<Alert> check(Poll poll) {
    if (poll.failure().isPresent()) {
      return List.of();
    }
    Set<String> now = new HashSet<>();
    Map<String, List<String>> byCause = new LinkedHashMap<>();
    List<String> recovered = new ArrayList<>();
    for (NodeStatus node : poll.nodes()) {
      boolean was = bad.contains(node.name());
      // A restarted controller calls a node unknown until it has heard from it.
      if (node.state().isBad() || (was && node.state().is("UNKNOWN"))) {
        now.add(node.name());
        if (!was) {
          String cause = cause(node);
          boolean room = byCause.size() < MOST_CAUSES || byCause.containsKey(cause);
          byCause
              .computeIfAbsent(
                  room ? cause : "out of service for other causes", key -> new ArrayList<>())
              .add(node.name());
        }
      } else if (was) {
        recovered.add(node.name());
      }
    }
    bad = now;
    List<Alert> alerts = new ArrayList<>();
    byCause.forEach((cause, nodes) -> alerts.add(Alert.warning(describe(nodes, cause))));
    if (!recovered.isEmpty()) {
      alerts.add(Alert.resolved(describe(recovered, "back in service")));
    }
    return alerts;
  }

  private static String cause(NodeStatus node) {
    String word =
        ImmutableMap.of(
                "INVALID_REG",
                "registered wrongly",
                "DOWN",
                "down",
                "FAIL",
                "failing",
                "DRAIN",
                "drained",
                "REBOOT_ISSUED",
                "rebooting",
                "NOT_RESPONDING",
                "not responding",
                "MAINTENANCE",
                "in maintenance")
            .entrySet()
            .stream()
            .filter(one -> node.state().is(one.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("in error");
    return word
        + (node.reason().isEmpty() ? "" : " (" + Ascii.truncate(node.reason(), 200, "...") + ")");
  }

  static String describe(List<String> nodes, String what) {
    return Texts.count(nodes.size(), "node") + " " + what + ": " + Hostlist.sortedOf(nodes);
  }
}
