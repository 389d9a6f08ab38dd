package org.slurmtwin.conf.resolve;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.GpuDevice;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;

/** Gives nodes what gres.conf says of each GPU: its cores and its shares. */
final class GpuDevices {
  private GpuDevices() {}

  static List<Node> addTo(Nodes nodes, GresFile file) {
    Map<String, List<GpuDevice>> byNode = new HashMap<>();
    for (GresFile.Group group : file.groups(nodes)) {
      List<GpuDevice> devices = of(group);
      if (!devices.isEmpty()) {
        group.names().forEach(name -> byNode.put(name, devices));
      }
    }
    // Nodes that are alike go on sharing one spec, which placement relies on for its speed.
    Map<List<Object>, NodeSpec> specs = new HashMap<>();
    List<Node> all = new ArrayList<>();
    for (Node node : nodes.sorted()) {
      List<GpuDevice> devices = byNode.get(node.name());
      all.add(
          devices == null
              ? node
              : new Node(
                  node.name(),
                  specs.computeIfAbsent(
                      List.of(node.spec(), devices), key -> node.spec().withGpuDevices(devices))));
    }
    return all;
  }

  /** Returns none if the lines say no more than the node's Gres does. */
  private static List<GpuDevice> of(GresFile.Group group) {
    NodeSpec spec = group.nodeLine().spec();
    Map<String, Long> shares = sharesByFile(group);
    List<GpuDevice> devices = new ArrayList<>();
    for (GresLine line : group.linesOf("gpu")) {
      List<Integer> sockets = sockets(line, spec.geometry());
      for (String file : line.devices()) {
        devices.add(new GpuDevice(line.type(), sockets, shares.getOrDefault(file, 0L)));
      }
    }

    boolean plain =
        devices.stream().allMatch(device -> device.sockets().isEmpty() && device.shares() == 0);
    return plain ? List.of() : devices;
  }

  private static Map<String, Long> sharesByFile(GresFile.Group group) {
    Map<String, Long> shares = new HashMap<>();
    for (GresLine line : group.lines()) {
      if (NodeGres.isShared(line.name())) {
        line.devices().forEach(file -> shares.put(file, line.count() / line.devices().size()));
      }
    }
    return shares;
  }

  /** Slurm widens a GPU's cores to whole sockets. */
  private static List<Integer> sockets(GresLine line, Geometry shape) {
    return line.cores(shape.cores()).filter(cores -> !cores.get(shape.cores())).stream()
        .flatMapToInt(BitSet::stream)
        .map(core -> core / shape.coresPerSocket())
        .distinct()
        .boxed()
        .toList();
  }
}
