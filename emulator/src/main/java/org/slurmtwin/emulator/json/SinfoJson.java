package org.slurmtwin.emulator.json;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.number;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;

/** The rows of {@code sinfo --json}: a partition's nodes that are alike in all that a row shows. */
final class SinfoJson {
  private record Row(Partition partition, Map<String, Object> described, List<NodeView> nodes) {}

  private final ClusterView view;
  private final int version;

  SinfoJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
  }

  Stream<Map<String, Object>> of(Map<Partition, List<NodeView>> chosen, boolean perNode) {
    List<Row> rows = new ArrayList<>();
    chosen.forEach(
        (partition, nodes) -> {
          Map<String, Object> described = PartitionJson.of(partition, view, version);
          nodes.stream()
              .collect(
                  groupingBy(node -> perNode ? node : likeness(node), LinkedHashMap::new, toList()))
              .values()
              .stream()
              .sorted(comparingInt(alike -> -rank(alike.get(0))))
              .forEach(alike -> rows.add(new Row(partition, described, alike)));
        });
    if (perNode) {
      rows.sort(comparingInt(row -> row.nodes.get(0).index()));
    }
    return rows.stream().map(this::row);
  }

  /** sinfo sorts by the number of a state, in which any flag outweighs the base state. */
  private static int rank(NodeView node) {
    List<String> bases = List.of("unknown", "down", "idle", "allocated", "error", "mixed");
    return bases.indexOf(node.state().get(0)) + bases.size() * node.state().size();
  }

  private static Object likeness(NodeView node) {
    NodeSpec spec = node.spec();
    return List.of(
        List.of(spec.geometry(), spec.memoryMb(), spec.weight(), spec.features(), spec.gres()),
        spec.settings().number("TmpDisk", 0),
        List.of(node.state(), node.memoryUsedMb(), node.gresUsed()),
        List.of(node.reason(), node.reasonTime()));
  }

  private Map<String, Object> row(Row row) {
    NodeView node = row.nodes.get(0);
    NodeSpec spec = node.spec();
    var fields = new Fields(version);
    counts(row.nodes, fields);
    long mostCpus = row.partition.settings().number("MaxCPUsPerNode", Settings.INFINITE);
    return fields
        .put("partition", row.described)
        .put("port", NodeJson.port(view))
        .put("node.state", NodeJson.state(node))
        .fill(NO_ITEMS, "nodes.hostnames nodes.addresses")
        .put("nodes.nodes", row.nodes.stream().map(NodeView::name).toList())
        .fill(node.cpus(), "cpus.minimum cpus.maximum")
        .put("cpus.per_node.max", number(mostCpus))
        .fill(0, "cpus.load.minimum cpus.load.maximum")
        .fill(NodeJson.sockets(node), "sockets.minimum sockets.maximum")
        .fill(spec.geometry().coresPerSocket(), "cores.minimum cores.maximum")
        .fill(spec.geometry().threadsPerCore(), "threads.minimum threads.maximum")
        .fill(spec.settings().number("TmpDisk", 0), "disk.minimum disk.maximum")
        .fill(spec.memoryMb(), "memory.minimum memory.maximum")
        .fill(NodeJson.freeMemory(node), "memory.free.minimum memory.free.maximum")
        .put("memory.allocated", node.memoryUsedMb())
        .fill(spec.weight(), "weight.minimum weight.maximum")
        .fill(String.join(",", spec.features()), "features.total features.active")
        .put("gres.total", NodeJson.gres(spec.gres()))
        .put("gres.used", NodeJson.gres(node.gresUsed()))
        .put("reason.description", node.reason())
        .put("reason.time", node.reasonTime())
        .put(version >= 45 ? "reason_set_by_user" : "reason.user", NodeJson.reasonUser(node))
        .put("reservation", NodeJson.reservation(view, node))
        .fill("", "cluster comment extra")
        .since(42, "resource_spec.cpus", spec.settings().text("CpuSpecList", ""))
        .since(42, "resource_spec.memory", spec.settings().number("MemSpecLimit", 0))
        .toMap();
  }

  /** All of a row's nodes have one state, so they count as allocated, idle or other together. */
  private static void counts(List<NodeView> nodes, Fields fields) {
    NodeView first = nodes.get(0);
    boolean busy = first.is("allocated") || first.is("mixed") || first.is("completing");
    boolean usable = !first.is("drain") && !first.is("down");
    boolean idle = usable && first.is("idle");
    long total = (long) nodes.size() * first.cpus();
    long used = nodes.stream().mapToLong(NodeView::cpusUsed).sum();
    fields
        .fill(0, "nodes.allocated nodes.idle nodes.other cpus.idle cpus.other")
        .put(busy ? "nodes.allocated" : idle ? "nodes.idle" : "nodes.other", nodes.size())
        .put("nodes.total", nodes.size())
        .put("cpus.allocated", used)
        .put(usable ? "cpus.idle" : "cpus.other", total - used)
        .put("cpus.total", total);
  }
}
