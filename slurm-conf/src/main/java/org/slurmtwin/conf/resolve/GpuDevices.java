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

/**
 * Gives nodes what gres.conf says of each GPU: its cores and its shares, or that it is not there.
 */
final class GpuDevices {
  private record Listed(List<GpuDevice> devices, long missing) {}

  private GpuDevices() {}

  static List<Node> addTo(Nodes nodes, GresFile file) {
    Map<String, Listed> byNode = new HashMap<>();
    // A copy that names no device at all may be a stub, beside the nodes' own files.
    boolean namesDevices = file.lines().stream().anyMatch(line -> !line.devices().isEmpty());
    for (GresFile.Group group : file.groups(nodes)) {
      var listed = new Listed(of(group), namesDevices ? missing(group) : 0);
      if (!listed.devices.isEmpty() || listed.missing > 0) {
        group.names().forEach(name -> byNode.put(name, listed));
      }
    }
    // Nodes that are alike go on sharing one spec, which placement relies on for its speed.
    Map<List<Object>, NodeSpec> specs = new HashMap<>();
    List<Node> all = new ArrayList<>();
    for (Node node : nodes.sorted()) {
      Listed listed = byNode.get(node.name());
      all.add(
          listed == null
              ? node
              : new Node(
                  node.name(),
                  specs.computeIfAbsent(
                      List.of(node.spec(), listed),
                      key -> node.spec().withGpuDevices(listed.devices, listed.missing))));
    }
    return all;
  }

  /** Where a copied gres.conf cannot tell, the declared GPUs are assumed. */
  private static long missing(GresFile.Group group) {
    if (!group.listsAllDevices()
        || group.linesOf("gpu").stream().anyMatch(line -> line.devices().isEmpty())) {
      return 0;
    }
    return group.nodeLine().spec().gpus()
        - NodeGres.gpus(group).stream().mapToLong(NodeGres::count).sum();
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
