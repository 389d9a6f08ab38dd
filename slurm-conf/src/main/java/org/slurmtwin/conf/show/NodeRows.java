package org.slurmtwin.conf.show;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresLists;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.Nodes;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;

/** The fields of {@code scontrol show node}. */
final class NodeRows {
  private static final List<String> COUNT_UNITS = List.of("", "K", "M", "G", "T", "P");

  private final Config config;
  private final boolean modern;
  private final List<String> tracked;
  private final Map<String, List<Partition>> partitions = new HashMap<>();

  NodeRows(Config config) {
    this.config = config;
    this.modern = config.version().has(Behavior.SCONTROL_FORMAT_OF_24_11);
    this.tracked = config.globals().trackedResources();
    for (Partition partition : config.cluster().partitions()) {
      for (String name : partition.nodes().names()) {
        partitions.computeIfAbsent(name, unused -> new ArrayList<>(2)).add(partition);
      }
    }
  }

  Map<String, String> of(Node node) {
    NodeSpec spec = node.spec();
    Geometry shape = spec.geometry();
    NodeLine line = config.nodes().lines().get(spec.line());
    List<Partition> memberOf = partitions.getOrDefault(node.name(), List.of());
    String features = line.fields().text("Features", Row.NULL);
    var row = new Row(spec.settings()).put("NodeName", node.name()).copyIfSet("CpuBind");
    row.put("CoresPerSocket", shape.coresPerSocket()).put("CPUAlloc", 0);
    row.put("CPUEfctv", Tres.usableCpus(spec)).put("CPUTot", shape.cpus());
    row.put("CPULoad", modern ? "0.00" : "N/A");
    row.put("AvailableFeatures", features).put("ActiveFeatures", features).put("Gres", gres(line));
    putAddresses(node.name(), row);
    row.put(
        "RealMemory",
        spec.memoryMb() == Settings.INFINITE ? Long.toUnsignedString(-1) : spec.memoryMb());
    row.put("AllocMem", 0).put("FreeMem", "N/A");
    row.put("Sockets", shape.sockets()).put("Boards", shape.boards()).copyIfSet("CoreSpecCount");
    reservedCpus(spec).ifPresent(list -> row.put("CPUSpecList", list));
    row.copyIfSet("MemSpecLimit").put("State", state(spec, line));
    row.put("ThreadsPerCore", shape.threadsPerCore()).number("TmpDisk", "0", "4294967295");
    row.put("Weight", spec.weight()).put("Owner", "N/A").put("MCS_label", "N/A");
    row.putIf(
        !memberOf.isEmpty(),
        "Partitions",
        String.join(",", Lists.transform(memberOf, Partition::name)));
    row.put("BootTime", "None").put("SlurmdStartTime", "None").put("LastBusyTime", "Unknown");
    row.putIf(modern, "ResumeAfterTime", "None");
    if (config.version().has(Behavior.SCONTROL_FORMAT_OF_26_05)) {
      row.copy("SuspendTime", suspendTime(memberOf));
    }
    Tres tres = new Tres(tracked).add(spec);
    long billing =
        memberOf.stream()
            .mapToLong(partition -> tres.billing(partition.settings()))
            .max()
            .orElse(0);
    row.put("CfgTRES", tres.format(billing, false)).put("AllocTRES", "");
    return row.put("CurrentWatts", 0)
        .put("AveWatts", 0)
        .copyIfSet("Topology")
        .copyIfSet("Reason")
        .fields();
  }

  private void putAddresses(String name, Row row) {
    Nodes nodes = config.nodes();
    String host = nodes.address(name, "NodeHostname").orElse(name);
    row.put("NodeAddr", nodes.address(name, "NodeAddr").orElse(host)).put("NodeHostName", host);
    nodes.address(name, "BcastAddr").ifPresent(address -> row.put("BcastAddr", address));
    nodes
        .address(name, "Port")
        .filter(port -> !port.equals(config.globals().effective("SlurmdPort")))
        .ifPresent(port -> row.put("Port", port));
  }

  /** The longest that one of the node's partitions sets, or else the cluster's. */
  private String suspendTime(List<Partition> memberOf) {
    long seconds =
        memberOf.stream()
            .mapToLong(partition -> partition.settings().number("SuspendTime", -1))
            .filter(set -> set >= 0)
            .max()
            .orElse(config.globals().number("SuspendTime"));
    return seconds == Settings.INFINITE ? "INFINITE" : Long.toString(seconds);
  }

  private static String state(NodeSpec spec, NodeLine line) {
    String written = line.fields().text("State", "UNKNOWN");
    return switch (spec.state() == line.spec().state() ? written : spec.state().name()) {
      case "DRAIN" -> "UNKNOWN+DRAIN";
      case "FAIL" -> "IDLE+FAIL";
      case "CLOUD" -> "IDLE+CLOUD+POWERED_DOWN";
      case "EXTERNAL" -> "IDLE+EXTERNAL";
      case "ALLOCATED", "MIXED" -> written;
      default -> spec.state().name();
    };
  }

  private String gres(NodeLine line) {
    String written = line.fields().text("Gres", "");
    if (!written.isEmpty() && !GresLists.isWellFormed(written)) {
      return written;
    }
    var text = new StringJoiner(",").setEmptyValue(Row.NULL);
    for (Gres gres : line.spec().gres()) {
      text.add(
          gres.name()
              + (gres.type().isEmpty() ? "" : ":" + gres.type())
              + (gres.consumable() || !modern ? ":" : ":no_consume:")
              + Row.withUnit(gres.count(), COUNT_UNITS));
    }
    return text.toString();
  }

  /** Whole cores are reserved: those listed, or else the last of each socket in turn. */
  private Optional<String> reservedCpus(NodeSpec spec) {
    Geometry shape = spec.geometry();
    long count = spec.settings().number("CoreSpecCount", 0);
    Optional<String> listed = spec.settings().get("CPUSpecList");
    if (count == 0 || (listed.isEmpty() && !modern)) {
      return Optional.empty();
    }
    if (listed.isPresent() && shape.cpus() <= shape.cores()) {
      return listed;
    }
    BitSet cores = listed.map(list -> shape.coresOfCpus(list)).orElseGet(BitSet::new);
    boolean fromFirst = config.fields().lists("SchedulerParameters", "spec_cores_first");
    for (int i = 0; listed.isEmpty() && i < count; i++) {
      int core = (i % shape.sockets()) * shape.coresPerSocket() + i / shape.sockets();
      cores.set(fromFirst ? core : shape.cores() - 1 - core);
    }
    int perCore = Math.max(1, shape.cpus() / shape.cores());
    var ranges = new StringJoiner(",");
    for (int first = cores.nextSetBit(0); first >= 0; ) {
      int end = cores.nextClearBit(first);
      int last = end * perCore - 1;
      ranges.add(first * perCore == last ? "" + last : first * perCore + "-" + last);
      first = cores.nextSetBit(end);
    }
    return Optional.of(ranges.toString());
  }
}
