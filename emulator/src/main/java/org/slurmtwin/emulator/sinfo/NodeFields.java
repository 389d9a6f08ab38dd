package org.slurmtwin.emulator.sinfo;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.FieldTable;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/** The fields of sinfo. */
final class NodeFields {
  static final FieldTable TABLE =
      new FieldTable(
          """
          AllocMem:ALLOCMEM S/AllocNodes:ALLOCNODES a/Available:AVAIL V/Cluster:CLUSTER
          Comment:COMMENT=(null) Y/Cores:CORES c/CPUs:CPUS O/CPUsLoad:CPU_LOAD C/CPUsState:CPUS(A/I/O/T)
          L/DefaultTime:DEFAULTTIME d/Disk:TMP_DISK Extra:EXTRA=(null) f/Features:AVAIL_FEATURES
          b/features_act:ACTIVE_FEATURES e/FreeMem:FREE_MEM G/Gres:GRES GresUsed:GRES_USED g/Groups:GROUPS
          B/MaxCPUsPerNode:MAX_CPUS_PER_NODE m/Memory:MEMORY o/NodeAddr:NODE_ADDR A/NodeAI:NODES(A/I)
          F/NodeAIOT:NODES(A/I/O/T) n/NodeHost:HOSTNAMES N/NodeList:NODELIST D/Nodes:NODES
          h/OverSubscribe:OVERSUBSCRIBE P/Partition:PARTITION R/PartitionName:PARTITION Port:PORT
          M/PreemptMode:PREEMPT_MODE I/PriorityJobFactor:PRIO_JOB_FACTOR p/PriorityTier:PRIO_TIER
          E/Reason:REASON i/Reservation:RESERVATION r/Root:ROOT s/Size:JOB_SIZE X/Sockets:SOCKETS
          z/SocketCoreThread:S:C:T t/StateCompact:STATE StateComplete:STATECOMPLETE T/StateLong:STATE
          Z/Threads:THREADS l/Time:TIMELIMIT H/TimeStamp:TIMESTAMP u/User:USER U/UserLong:USER
          v/Version:VERSION w/Weight:WEIGHT
          """);

  /** The fields that add up, or that part no nodes. */
  private static final Set<String> SUMS =
      Set.of(
          "Cluster",
          "Comment",
          "CPUsState",
          "Extra",
          "NodeAI",
          "NodeAIOT",
          "NodeList",
          "Nodes",
          "Port",
          "Version");

  /** The fields that show the least of a line, or a range, and part nodes only with --exact. */
  private static final Set<String> RANGES =
      Set.of(
          "Cores",
          "CPUs",
          "CPUsLoad",
          "Disk",
          "FreeMem",
          "Memory",
          "SocketCoreThread",
          "Sockets",
          "Threads",
          "Weight");

  private static final Set<String> OF_PARTITION =
      Set.copyOf(
          Options.items(
              "AllocNodes,Available,DefaultTime,Groups,MaxCPUsPerNode,OverSubscribe,Partition,PartitionName,PreemptMode,PriorityJobFactor,PriorityTier,Root,Size,Time"));

  private final ClusterView view;
  private final TimeText times;
  private final boolean showsRanges;
  private final boolean clusterNamed;
  private final List<ReservationView> reservations;
  private final Map<List<String>, String> shortStates = new HashMap<>();
  private final Map<List<String>, String> longStates = new HashMap<>();

  NodeFields(ClusterView view, TimeText times, boolean showsRanges, boolean clusterNamed) {
    this.view = view;
    this.times = times;
    this.showsRanges = showsRanges;
    this.clusterNamed = clusterNamed;
    reservations = view.reservations().stream().filter(it -> it.isActive(view.now())).toList();
  }

  static boolean isOfPartition(String field) {
    return OF_PARTITION.contains(field);
  }

  /** Whether nodes that differ in the field get lines of their own. */
  static boolean partsNodes(String field, boolean exact) {
    return !SUMS.contains(field) && !isOfPartition(field) && (exact || !RANGES.contains(field));
  }

  Object value(String field, NodeGroup group) {
    if (isOfPartition(field)) {
      return ofPartition(field, group.partition());
    }
    return switch (field) {
      case "Cluster" -> clusterNamed ? view.cluster().name() : "N/A";
      case "CPUsState" -> cpuStates(group);
      case "NodeAI" ->
          group.count(NodeStates::isBusy)
              + "/"
              + group.count(node -> !NodeStates.isBusy(node) && !NodeStates.isClosed(node));
      case "NodeAIOT" ->
          value("NodeAI", group)
              + "/"
              + group.count(node -> !NodeStates.isBusy(node) && NodeStates.isClosed(node))
              + "/"
              + group.nodes().size();
      case "NodeList" -> Hostlist.sortedOf(group.nodes().keySet());
      case "Nodes" -> group.nodes().size();
      case "Port" -> view.cluster().settings().number("SlurmdPort", 6818);
      case "SocketCoreThread" ->
          value("Sockets", group) + ":" + value("Cores", group) + ":" + value("Threads", group);
      case "Version" -> group.count(NodeView::hasRegistered) > 0 ? view.release() : "N/A";
      default ->
          RANGES.contains(field)
              ? range(field, group)
              : group.first().map(node -> ofNode(field, node)).orElseGet(() -> ofNoNode(field));
    };
  }

  Object ofPartition(String field, Partition partition) {
    Settings keys = partition.settings();
    return switch (field) {
      case "AllocNodes" -> keys.text("AllocNodes", "ALL").replaceFirst("^ALL$", "all");
      case "Available" -> Ascii.toLowerCase(partition.state().name()).replace("inactive", "inact");
      case "DefaultTime" -> partition.defaultTime().map(NodeFields::limit).orElse("n/a");
      case "Groups" -> keys.text("AllowGroups", "ALL").replaceFirst("^ALL$", "all");
      case "MaxCPUsPerNode" ->
          keys.text("MaxCPUsPerNode", "UNLIMITED").replace("INFINITE", "UNLIMITED");
      case "OverSubscribe" -> keys.text("OverSubscribe", "NO");
      case "Partition" ->
          partition.isDefault() ? new LineFormat.Marked(partition.name() + "*") : partition.name();
      case "PreemptMode" ->
          keys.text("PreemptMode", view.cluster().settings().text("PreemptMode", "OFF"));
      case "PriorityJobFactor" -> keys.number("PriorityJobFactor", 1);
      case "PriorityTier" -> partition.priorityTier();
      case "Root" -> keys.isYes("RootOnly") ? "yes" : "no";
      case "Size" -> {
        String least = Long.toString(Math.max(1, keys.number("MinNodes", 1)));
        String most = Ascii.toLowerCase(keys.text("MaxNodes", "INFINITE"));
        yield least.equals(most) ? least : least + "-" + most;
      }
      case "Time" -> limit(partition.maxTime());
      default -> partition.name();
    };
  }

  Object ofNode(String field, NodeView node) {
    boolean explained = !node.reason().isEmpty();
    return switch (field) {
      case "AllocMem" -> node.is("idle") ? 0 : node.memoryUsedMb();
      case "Features", "features_act" -> Cells.orNull(String.join(",", node.spec().features()));
      case "Gres" -> gres(node.spec().gres());
      case "GresUsed" -> Cells.gresUsed(node);
      case "NodeAddr" -> node.address();
      case "NodeHost" -> node.hostname();
      case "Reason" -> explained ? node.reason() : "none";
      case "Reservation" ->
          reservations.stream()
              .filter(it -> it.nodes().contains(node.name()))
              .map(ReservationView::name)
              .findFirst()
              .orElse("");
      case "SocketCoreThread" ->
          List.of(amount("Sockets", node), amount("Cores", node), amount("Threads", node));
      case "StateCompact" ->
          shortStates.computeIfAbsent(node.state(), same -> NodeStates.shortName(node));
      case "StateComplete" -> String.join("+", node.state());
      case "StateLong" ->
          longStates.computeIfAbsent(node.state(), same -> NodeStates.longName(node));
      case "TimeStamp" -> times.of(node.reasonTime(), "Unknown");
      case "User" -> explained ? "root" : "Unknown";
      case "UserLong" -> explained ? "root(0)" : "Unknown";
      default -> amount(field, node);
    };
  }

  /** No machine is measured: the load is the CPUs that jobs have, and what they lack is free. */
  static long amount(String field, NodeView node) {
    NodeSpec spec = node.spec();
    return switch (field) {
      case "Cores" -> spec.geometry().coresPerSocket();
      case "CPUs" -> node.cpus();
      case "CPUsLoad" -> node.cpusUsed();
      case "Disk" -> spec.settings().number("TmpDisk", 0);
      case "FreeMem" -> spec.memoryMb() - node.memoryUsedMb();
      case "Memory" -> spec.memoryMb();
      case "Sockets" -> spec.geometry().sockets();
      case "Threads" -> spec.geometry().threadsPerCore();
      case "Weight" -> spec.weight();
      default -> throw new IllegalArgumentException("sinfo has no field " + field);
    };
  }

  private String range(String field, NodeGroup group) {
    long least = group.least(node -> amount(field, node));
    long most = group.most(node -> amount(field, node));
    String unit = field.equals("CPUsLoad") ? ".00" : "";
    if (least == most) {
      return least + unit;
    }
    return least
        + unit
        + (showsRanges || field.equals("CPUsLoad") || field.equals("FreeMem")
            ? "-" + most + unit
            : "+");
  }

  private static Object ofNoNode(String field) {
    return switch (field) {
      case "AllocMem" -> 0;
      case "Features", "features_act", "Gres", "GresUsed" -> "(null)";
      case "Reason" -> "none";
      case "StateCompact", "StateComplete", "StateLong" -> "n/a";
      case "TimeStamp" -> "Unknown";
      case "User" -> "root";
      case "UserLong" -> "root(0)";
      default -> "";
    };
  }

  private static String cpuStates(NodeGroup group) {
    long all = group.sum(NodeView::cpus);
    long used = group.sum(NodeView::cpusUsed);
    long other = group.sum(node -> NodeStates.isClosed(node) ? node.cpus() - node.cpusUsed() : 0);
    return used + "/" + (all - used - other) + "/" + other + "/" + all;
  }

  private static String gres(List<Gres> all) {
    return Cells.orNull(all.stream().map(Gres::toString).collect(joining(",")));
  }

  private static String limit(TimeLimit limit) {
    return limit.isUnlimited() ? "infinite" : TimeText.shortSpan(limit.seconds());
  }
}
