package org.slurmtwin.live.exporter;

import com.google.common.collect.ImmutableMap;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.model.Hostlist;

/** The metrics of nodes and controllers. */
final class NodeMetrics {
  /** In the Azure exporter, sinfo's mark replaces the state. */
  private static final ImmutableMap<Character, String> MARKS =
      ImmutableMap.of(
          '*',
          "not_responding",
          '~',
          "powered_off",
          '#',
          "powering_up",
          '!',
          "pending_power_down",
          '%',
          "powering_down",
          '$',
          "maintenance_reservation",
          '@',
          "pending_reboot",
          '^',
          "reboot_issued",
          '-',
          "planned_backfill");

  private record Group(String partition, String state, String reason) {}

  private NodeMetrics() {}

  static List<MetricSnapshot> nodes(List<NodeStatus> nodes) {
    var states =
        new GaugeFamily(
            "sinfo_partition_nodes_state",
            "Nodes of a partition in one state, for one reason.",
            "node_list",
            "partition",
            "state",
            "reason");
    var health =
        new GaugeFamily(
            "slurmtwin_nodes",
            "Nodes, each counted once: good, bad, or off for power saving.",
            "health");
    var cpus =
        new GaugeFamily(
            "slurmtwin_partition_cpus",
            "CPUs that are allocated, idle, or out of service.",
            "partition",
            "state");
    var gpus =
        new GaugeFamily(
            "slurmtwin_partition_gpus",
            "GPUs that are allocated, idle, or out of service.",
            "partition",
            "state");
    health.add(0, "good").add(0, "bad").add(0, "off");
    Map<Group, List<String>> groups = new HashMap<>();
    for (NodeStatus node : nodes) {
      String word = node.state().sinfoWord();
      String state = MARKS.getOrDefault(word.charAt(word.length() - 1), word);
      String condition = node.state().isBad() ? "bad" : node.state().isOff() ? "off" : "good";
      String rest = condition.equals("good") ? "idle" : "other";
      health.add(1, condition);
      for (String partition : node.partitions()) {
        groups
            .computeIfAbsent(
                new Group(partition, state, node.reason().isEmpty() ? "none" : node.reason()),
                key -> new ArrayList<>())
            .add(node.name());
        cpus.add((double) node.allocatedCpus(), partition, "allocated")
            .add((double) (node.cpus() - node.allocatedCpus()), partition, rest);
        if (node.gpus() > 0) {
          gpus.add((double) node.allocatedGpus(), partition, "allocated")
              .add((double) (node.gpus() - node.allocatedGpus()), partition, rest);
        }
      }
    }
    groups.forEach(
        (group, names) ->
            states.add(
                names.size(),
                Hostlist.sortedOf(names).toString(),
                group.partition,
                group.state,
                group.reason));
    return GaugeFamily.snapshots(states, health, cpus, gpus);
  }

  static List<MetricSnapshot> controllers(ClusterSource source) throws SourceException {
    var up =
        new GaugeFamily(
            "slurmtwin_controller_up", "Whether a controller answers pings.", "host", "role");
    var active =
        new GaugeFamily(
            "slurmtwin_controller_active", "Whether a controller is in charge.", "host", "role");
    List<ControllerStatus> controllers = source.controllers();
    String inCharge = source.inCharge(controllers).orElse("");
    for (ControllerStatus one : controllers) {
      String role = one.equals(controllers.get(0)) ? "primary" : "backup";
      up.add(one.up() ? 1 : 0, one.host(), role);
      active.add(one.host().equals(inCharge) ? 1 : 0, one.host(), role);
    }
    return GaugeFamily.snapshots(up, active);
  }

  static List<MetricSnapshot> statistics(SchedulerStatistics sdiag) {
    return GaugeFamily.snapshots(
        new GaugeFamily("sdiag_server_thread_count", "Threads in slurmctld that serve requests.")
            .add((double) sdiag.serverThreads()),
        new GaugeFamily(
                "sdiag_agent_queue_size", "Messages that slurmctld has yet to send to nodes.")
            .add((double) sdiag.agentQueue()),
        new GaugeFamily(
                "sdiag_dbd_agent_queue_size", "Records that slurmctld has yet to send to slurmdbd.")
            .add((double) sdiag.dbdAgentQueue()),
        new GaugeFamily(
                "sdiag_main_mean_depth_cycle",
                "Jobs that a cycle of the main scheduler tries, on average.")
            .add((double) sdiag.meanDepth()),
        new GaugeFamily(
                "sdiag_main_cycle_time_us",
                "Microseconds that a cycle of the main scheduler takes.",
                "type")
            .add((double) sdiag.lastCycleMicros(), "last")
            .add((double) sdiag.maxCycleMicros(), "max")
            .add((double) sdiag.meanCycleMicros(), "mean"));
  }
}
