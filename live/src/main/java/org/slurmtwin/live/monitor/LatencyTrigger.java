package org.slurmtwin.live.monitor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.commands.status.NodeStatus;

/** Tells of nodes whose pings become slow or go unanswered, and of their recovery. */
final class LatencyTrigger implements Trigger {
  private final double thresholdMs;
  private final Set<String> slow = new HashSet<>();

  LatencyTrigger(double thresholdMs) {
    this.thresholdMs = thresholdMs;
  }

  @Override
  public List<Alert> check(Poll poll) {
    List<String> slowed = new ArrayList<>();
    List<String> recovered = new ArrayList<>();
    poll.latencies()
        .forEach(
            (node, latency) -> {
              if (latency.mean() > thresholdMs ? slow.add(node) : slow.remove(node)) {
                (latency.mean() > thresholdMs ? slowed : recovered).add(node);
              }
            });
    if (poll.failure().isEmpty() && !slow.isEmpty()) {
      slow.retainAll(poll.nodes().stream().map(NodeStatus::name).collect(Collectors.toSet()));
    }
    String within = " within " + Observations.decimal(thresholdMs) + " ms";
    List<Alert> alerts = new ArrayList<>();
    if (!slowed.isEmpty()) {
      alerts.add(Alert.warning(NodeTrigger.describe(slowed, "not answering pings" + within)));
    }
    if (!recovered.isEmpty()) {
      alerts.add(Alert.resolved(NodeTrigger.describe(recovered, "answering pings" + within)));
    }
    return alerts;
  }
}
