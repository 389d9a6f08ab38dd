package org.slurmtwin.topology.placement.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.GpuDevice;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** Clusters and requests, made without the modules that read them from text. */
final class Fixtures {
  private Fixtures() {}

  static NodeSpec node(int cores, int threads, long weight, int gpus) {
    return new NodeSpec(
        new Geometry(cores * threads, 1, 1, cores, threads),
        2000L * cores * threads,
        weight,
        List.of(),
        gpus == 0 ? List.of() : List.of(Gres.of("gpu", "", gpus)),
        NodeSpec.InitialState.UNKNOWN,
        0,
        Settings.NONE,
        List.of());
  }

  /** Doubles a node of four GPUs into two sockets with two each, and perhaps gives them shards. */
  static NodeSpec withTwoSockets(NodeSpec one, boolean shards) {
    Geometry shape = one.geometry();
    return new NodeSpec(
        new Geometry(2 * shape.cpus(), 1, 2, shape.coresPerSocket(), shape.threadsPerCore()),
        2 * one.memoryMb(),
        one.weight(),
        List.of(),
        shards ? List.of(Gres.of("gpu", "", 4), Gres.of("shard", "", 12)) : one.gres(),
        one.state(),
        0,
        Settings.NONE,
        IntStream.range(0, 4).mapToObj(gpu -> new GpuDevice("", List.of(gpu / 2), 0)).toList());
  }

  /** The nodes are n0, n1 and so on, all in one partition. */
  static Cluster cluster(
      SlurmVersion version,
      Map<String, String> settings,
      Map<String, String> partition,
      List<NodeSpec> specs,
      Topology... topologies) {
    List<Node> nodes =
        IntStream.range(0, specs.size()).mapToObj(at -> new Node("n" + at, specs.get(at))).toList();
    Hostlist all = Hostlist.of(nodes.stream().map(Node::name).toList());
    return new Cluster(
        "test",
        version,
        Settings.of(settings),
        List.of("ctl"),
        nodes,
        List.of(),
        List.of(new Partition("main", all, Settings.of(partition).with("Default", "YES"))),
        List.of(topologies));
  }

  static NormalizedRequest request(Selector selector, NodeTable table, Resources asked) {
    Admission admission = selector.admit(asked, table.cluster().partitions().get(0), false);
    return ((Admission.Runnable) admission).request();
  }

  static long[] setOf(NodeTable table, String hosts) {
    return table.setOf(Hostlist.parse(hosts));
  }

  /** Everything about an allocation, for comparing two. */
  static List<String> describe(JobResources job) {
    return IntStream.range(0, job.size())
        .mapToObj(
            k ->
                List.of(
                        job.node(k),
                        job.cpus(k),
                        job.heldCpus(k),
                        job.memoryMb(k),
                        job.gres(k),
                        job.gpuIndexes(k),
                        job.parts().coresOn(k, 0),
                        job.parts().coresOn(k, 1))
                    .toString())
        .toList();
  }

  /** A request under construction. */
  static final class Ask {
    int nodes;
    int tasks;
    int cpusPerTask;
    int tasksPerNode;
    int switches;
    int segment;
    @Nullable Memory memory;
    Exclusive exclusive = Exclusive.NO;
    String constraint = "";
    Hostlist excluded = Hostlist.EMPTY;
    final List<GresRequest> gres = new ArrayList<>();

    static Ask wholeNodes(int nodes) {
      var ask = new Ask();
      ask.nodes = nodes;
      ask.exclusive = Exclusive.NODE;
      return ask;
    }

    Resources build() {
      return new Resources(
          nodes,
          nodes,
          tasks,
          cpusPerTask,
          tasksPerNode,
          0,
          memory,
          gres,
          0,
          exclusive,
          constraint,
          Hostlist.EMPTY,
          excluded,
          false,
          switches,
          segment,
          0,
          0,
          false,
          "");
    }
  }
}
