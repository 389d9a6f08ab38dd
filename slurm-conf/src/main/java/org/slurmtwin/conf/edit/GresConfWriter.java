package org.slurmtwin.conf.edit;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.model.GpuDevice;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;

/** Writes the gres.conf that gives nodes their devices. */
final class GresConfWriter {
  private final NodeSpec spec;
  private final String head;
  private final StringBuilder text;

  private GresConfWriter(NodeSpec spec, List<Node> nodes, StringBuilder text) {
    this.spec = spec;
    this.head = ConfWriter.pair("NodeName", ConfWriter.namesOf(nodes));
    this.text = text;
  }

  /** Empty if no node has a generic resource. */
  static String write(List<Node> nodes) {
    var text = new StringBuilder();
    nodes.stream()
        .filter(node -> !node.spec().gres().isEmpty())
        .collect(Collectors.groupingBy(Node::spec, LinkedHashMap::new, Collectors.toList()))
        .forEach((spec, alike) -> new GresConfWriter(spec, alike, text).lines());
    return text.toString();
  }

  private void lines() {
    List<GpuDevice> gpus = spec.gpuDevices().isEmpty() ? plainGpus() : spec.gpuDevices();
    String share =
        spec.gres().stream().filter(Gres::isGpuShare).map(Gres::name).findFirst().orElse("shard");
    for (int from = 0, to = 1; from < gpus.size(); from = to++) {
      GpuDevice gpu = gpus.get(from);
      while (to < gpus.size() && gpus.get(to).equals(gpu)) {
        to++;
      }
      String file =
          " File=/dev/nvidia" + (to - from == 1 ? "" + from : "[" + from + "-" + (to - 1) + "]");
      line("gpu", gpu.type(), file + cores(gpu));
      if (gpu.shares() > 0) {
        line(share, "", " Count=" + gpu.shares() * (to - from) + file);
      }
    }
    boolean sharesAreListed = gpus.stream().anyMatch(gpu -> gpu.shares() > 0);
    for (Gres gres : spec.gres()) {
      if (!gres.isGpu() && !(gres.isGpuShare() && sharesAreListed) && gres.count() > 0) {
        line(
            gres.name(),
            gres.type(),
            " Count=" + gres.count() + (gres.isGpuShare() ? "" : " Flags=CountOnly"));
      }
    }
  }

  private List<GpuDevice> plainGpus() {
    return spec.gres().stream()
        .filter(Gres::isGpu)
        .flatMap(
            gres ->
                Stream.generate(() -> new GpuDevice(gres.type(), List.of(), 0)).limit(gres.count()))
        .limit(Math.max(0, spec.gpus() - spec.missingGpus()))
        .toList();
  }

  private String cores(GpuDevice gpu) {
    int each = spec.geometry().coresPerSocket();
    return gpu.sockets().isEmpty()
        ? ""
        : gpu.sockets().stream()
            .map(socket -> socket * each + "-" + ((socket + 1) * each - 1))
            .collect(joining(",", " Cores=", ""));
  }

  private void line(String name, String type, String rest) {
    text.append(head).append(' ').append(ConfWriter.pair("Name", name));
    text.append(type.isEmpty() ? "" : " " + ConfWriter.pair("Type", type))
        .append(rest)
        .append('\n');
  }
}
