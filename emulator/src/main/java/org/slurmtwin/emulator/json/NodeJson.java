package org.slurmtwin.emulator.json;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Settings;

/** A node. */
final class NodeJson {
  private static final int SLURMD_PORT = 6818;

  private final ClusterView view;
  private final int version;

  NodeJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
  }

  Map<String, Object> of(NodeView node) {
    var fields = new Fields(version);
    configuration(node, fields);
    status(node, fields);
    return fields
        .fill(
            "",
            """
            burstbuffer_network_address cluster_name extra gpu_spec instance_id instance_type
            mcs_label owner
            """)
        .fill(
            0,
            """
            cpu_binding cpu_load res_cores_per_gpu energy.average_watts energy.base_consumed_energy
            energy.consumed_energy energy.previous_consumed_energy energy.last_collected
            """)
        .fill(ZERO, "energy.current_watts resume_after")
        .put("gres_drained", "N/A")
        .put("next_state_after_reboot", List.of("INVALID"))
        .since(43, "tls_cert_last_renewal", ZERO)
        .since(43, "cert_flags", NO_ITEMS)
        .toMap();
  }

  private void configuration(NodeView node, Fields fields) {
    Geometry shape = node.spec().geometry();
    Settings settings = node.spec().settings();
    long specializedCores = settings.number("CoreSpecCount", 0);
    fields
        .put("name", node.name())
        .put("address", node.address())
        .put("hostname", node.hostname())
        .put("port", port(view))
        .put("partitions", node.partitions())
        .fill(node.spec().features(), "features active_features")
        .put("boards", shape.boards())
        .put("sockets", sockets(node))
        .put("cores", shape.coresPerSocket())
        .put("threads", shape.threadsPerCore())
        .put("cpus", shape.cpus())
        .put("effective_cpus", shape.cpus() - specializedCores * shape.cpus() / shape.cores())
        .put("specialized_cores", specializedCores)
        .put("specialized_cpus", settings.text("CpuSpecList", ""))
        .put("specialized_memory", settings.number("MemSpecLimit", 0))
        .put("real_memory", node.spec().memoryMb())
        .put("temporary_disk", settings.number("TmpDisk", 0))
        .put("weight", node.spec().weight())
        .put("gres", gres(node.spec().gres()))
        .put("tres", view.configuredTres(node).toString())
        .put("comment", settings.text("Comment", ""))
        .since(43, "topology", settings.text("Topology", ""))
        .since(45, "suspend_time", suspendTime(settings));
  }

  private Object suspendTime(Settings own) {
    long seconds = own.number("SuspendTime", view.cluster().settings().number("SuspendTime", -1));
    return seconds < 0 ? INFINITE : number(seconds);
  }

  private void status(NodeView node, Fields fields) {
    boolean up = node.hasRegistered();
    fields
        .put("state", state(node))
        .put("reason", node.reason())
        .put("reason_changed_at", number(node.reasonTime()))
        .put("reason_set_by_user", reasonUser(node))
        .put("reservation", reservation(view, node))
        .put("alloc_cpus", node.cpusUsed())
        .put("alloc_idle_cpus", node.cpus() - node.cpusUsed())
        .put("alloc_memory", node.memoryUsedMb())
        .put("free_mem", freeMemory(node))
        .put("gres_used", gres(node.gresUsed()))
        .put("tres_used", view.allocatedTres(node).toString())
        .until(44, "tres_weighted", (double) node.cpusUsed())
        .put("last_busy", number(node.lastBusyTime()))
        .fill(number(up ? view.epoch() : 0), "boot_time slurmd_start_time")
        .put("architecture", up ? "x86_64" : "")
        .put("operating_system", up ? "Linux" : "")
        .put("version", up ? view.release() : "");
  }

  static List<String> state(NodeView node) {
    return node.state().stream().map(Ascii::toUpperCase).toList();
  }

  static long port(ClusterView view) {
    return view.cluster().settings().number("SlurmdPort", SLURMD_PORT);
  }

  static int sockets(NodeView node) {
    Geometry shape = node.spec().geometry();
    return shape.cores() / shape.coresPerSocket();
  }

  static String reasonUser(NodeView node) {
    return node.reason().isEmpty() ? "" : "root";
  }

  static String reservation(ClusterView view, NodeView node) {
    return !node.is("reserved")
        ? ""
        : view.reservations().stream()
            .filter(it -> it.isActive(view.now()) && it.nodes().names().contains(node.name()))
            .map(it -> it.name())
            .findFirst()
            .orElse("");
  }

  /** Jobs are taken to use all the memory that they were given. */
  static Object freeMemory(NodeView node) {
    return node.hasRegistered()
        ? number(Math.max(0, node.spec().memoryMb() - node.memoryUsedMb()))
        : UNSET;
  }

  static String gres(List<Gres> items) {
    return items.stream().map(Gres::toString).collect(joining(","));
  }
}
