package org.slurmtwin.cloud.aws;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.ProductConf;
import org.slurmtwin.model.cloud.VmSize;

/**
 * The nodes of the compute resources, as node arrays and as the lines that declare them to Slurm.
 */
final class DeclaredNodes {
  final List<NodeArray> arrays = new ArrayList<>();
  final List<ProductConf.Line> lines = new ArrayList<>();
  final List<ProductConf.Line> gres = new ArrayList<>();
  final List<String> staticNodes = new ArrayList<>();

  private final String region;

  DeclaredNodes(String region) {
    this.region = region;
  }

  /** Returns the nodes as a hostlist. */
  String add(
      Queues.Queue queue,
      String array,
      String name,
      ComputeResource resource,
      boolean isStatic,
      int count,
      long weight) {
    List<VmSize> order = resource.launchOrder(queue.cheapestFirst(), queue.spot());
    NodeShape shape = resource.shape();
    var bucket =
        new Bucket(
            order.get(0),
            order.subList(1, order.size()),
            array + "-",
            1,
            count,
            shape,
            "",
            false,
            List.of());
    List<String> features = resource.features(isStatic, name);
    arrays.add(
        new NodeArray(
            array,
            NodeArray.Kind.LISTED,
            queue.name(),
            queue.isDefault(),
            features,
            region,
            queue.spot(),
            resource.maxSpotPrice(),
            List.of(bucket)));
    String hostlist = bucket.hostlist();
    String type = resource.gpuType();
    lines.add(
        new ConfKeys()
            .set("NodeName", hostlist)
            .set("CPUs", shape.cpus())
            .set("RealMemory", shape.realMemoryMb())
            .set("State", "CLOUD")
            .set("Feature", String.join(",", features))
            .set("Weight", weight)
            .set(
                "Gres",
                shape.gpus() == 0 ? "" : "gpu:" + (type.isEmpty() ? "" : type + ":") + shape.gpus())
            .setAll(resource.custom())
            .line());
    if (shape.gpus() > 0) {
      gres.add(
          new ConfKeys()
              .set("NodeName", hostlist)
              .set("Name", "gpu")
              .set("Type", type)
              .set("File", shape.gpuDevices())
              .line());
    }
    if (isStatic) {
      staticNodes.add(hostlist);
    }
    return hostlist;
  }
}
