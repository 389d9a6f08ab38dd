package org.slurmtwin.emulator.scontrol;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;

/** The records of {@code scontrol show node}: the configured fields, brought up to date. */
final class NodeText {
  private static final Set<String> LINES =
      Set.copyOf(
          Options.items(
              "CPUAlloc,AvailableFeatures,ActiveFeatures,Gres,GresDrain,GresUsed,NodeAddr,OS,RealMemory,CoreSpecCount,MemSpecLimit,State,Partitions,BootTime,LastBusyTime,CfgTRES,AllocTRES,CurrentWatts,Topology,Reason,ReservationName"));

  private final RecordText text;
  private final ClusterView view;
  private final TimeText times;
  private final boolean details;
  private final List<ReservationView> reservations;

  NodeText(RecordText text, ClusterView view, TimeText times, boolean details) {
    this.text = text;
    this.view = view;
    this.times = times;
    this.details = details;
    reservations = view.reservations().stream().filter(it -> it.isActive(view.now())).toList();
  }

  void add(NodeView node, Map<String, String> configured) {
    boolean registered = node.hasRegistered();
    Map<String, String> fields = new LinkedHashMap<>();
    configured.forEach(
        (key, value) -> {
          if (key.equals("RealMemory") && registered) {
            fields.put("Version", view.release());
            fields.put("OS", "Linux ");
          } else if (key.equals("RealMemory")) {
            fields.computeIfPresent(
                fields.containsKey("Port") ? "Port" : "NodeHostName", (same, last) -> last + " ");
          }
          fields.put(key, value(key, value, node));
          if (key.equals("NodeName") && registered) {
            fields.put("Arch", "x86_64");
          } else if (key.equals("Gres") && details) {
            fields.put("GresDrain", "N/A");
            fields.put("GresUsed", Cells.gresUsed(node));
          }
        });
    fields.remove("Reason");
    if (!node.reason().isEmpty()) {
      fields.put(
          "Reason", node.reason() + " [root@" + times.of(node.reasonTime(), "Unknown") + "]");
    }
    reservations.stream()
        .filter(it -> it.nodes().contains(node.name()))
        .findFirst()
        .ifPresent(it -> fields.put("ReservationName", it.name()));
    text.add(fields, LINES);
  }

  /** No machine is measured: the load is the CPUs that jobs have, and what they lack is free. */
  private String value(String key, String configured, NodeView node) {
    boolean registered = node.hasRegistered();
    return switch (key) {
      case "AllocMem" -> Long.toString(node.memoryUsedMb());
      case "AllocTRES" -> view.allocatedTres(node).toString();
      case "BootTime", "SlurmdStartTime" -> registered ? times.of(view.epoch(), "") : configured;
      case "CoresPerSocket", "Partitions" -> configured + " ";
      case "CPUAlloc" -> Integer.toString(node.cpusUsed());
      case "CPULoad" -> node.cpusUsed() + ".00";
      case "FreeMem" ->
          registered ? Long.toString(node.spec().memoryMb() - node.memoryUsedMb()) : configured;
      case "LastBusyTime" -> times.of(node.lastBusyTime(), "Unknown");
      // A suspended job leaves its CPUs, and keeps its memory.
      case "State" ->
          Ascii.toUpperCase(String.join("+", node.state()))
              .replaceFirst("^IDLE", node.memoryUsedMb() > 0 ? "MIXED" : "IDLE");
      default -> configured;
    };
  }
}
