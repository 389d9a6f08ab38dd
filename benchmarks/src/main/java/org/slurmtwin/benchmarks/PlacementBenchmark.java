package org.slurmtwin.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/** One choice of nodes on a half-full cluster. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods
public class PlacementBenchmark {
  private static final String COMMON =
      """
      ClusterName=bench
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core
      PartitionName=main Nodes=ALL Default=YES
      """;

  /** A cluster in which a random half is busy, in stretches of four nodes. */
  static final class HalfFull {
    final NodeTable table;
    final Selector selector;
    final Choice choice;
    final Partition partition;
    final NodeLoad load;
    final long[] all;

    /**
     * @param ragged whether each busy stretch leaves some CPUs of its last node free
     */
    HalfFull(Map<String, String> files, boolean ragged) {
      Cluster cluster = SlurmConf.reader().parse(files).cluster();
      table = NodeTable.of(cluster);
      selector = new Selector(table);
      choice = new Choice(table);
      partition = cluster.partitions().get(0);
      load = new NodeLoad(table);
      all = table.members(partition);
      var random = new SplittableRandom(1);
      NodeTable flat = NodeTable.of(withoutTopology(cluster));
      var filler = new Selector(flat);
      var filled = new Choice(flat);
      for (int first = 0; first + 4 <= table.size(); first += 4) {
        if (random.nextBoolean()) {
          for (int node = first; node < first + 4; node++) {
            int cpus = table.cpus(node);
            long[] only = new long[table.words()];
            only[node >> 6] = 1L << node;
            int taken = ragged && node == first + 3 ? 1 + random.nextInt(cpus) : cpus;
            Admission admission = filler.admit(Resources.ofTasks(taken), partition, false);
            filler.choose(
                ((Admission.Runnable) admission).request(), only, load, NodeRanking.NONE, filled);
            load.add(filled.allocation());
          }
        }
      }
    }

    /** Filling 100,000 nodes one by one through a tree would take longer than the benchmark. */
    private static Cluster withoutTopology(Cluster cluster) {
      return new Cluster(
          cluster.name(),
          cluster.version(),
          cluster.settings(),
          cluster.controllers(),
          cluster.nodes(),
          cluster.nodeSets(),
          cluster.partitions(),
          List.of());
    }

    NormalizedRequest admit(Resources resources) {
      return ((Admission.Runnable) selector.admit(resources, partition, false)).request();
    }

    /** Fails unless the job fits, so that no benchmark measures a quick refusal. */
    JobResources place(NormalizedRequest demand, long[] candidates) {
      if (!selector.choose(demand, candidates, load, NodeRanking.NONE, choice)) {
        throw new IllegalStateException("the job does not fit");
      }
      return choice.allocation();
    }
  }

  /** One job on such a cluster. */
  public abstract static class Case {
    HalfFull cluster;
    Resources resources;
    NormalizedRequest demand;
    JobResources allocation;

    void setUp(Map<String, String> files, boolean ragged, String options) {
      cluster = new HalfFull(files, ragged);
      resources = Sbatch.parse(options).resources();
      demand = cluster.admit(resources);
      allocation = cluster.place(demand, cluster.all);
    }

    boolean choose() {
      return cluster.selector.choose(
          demand, cluster.all, cluster.load, NodeRanking.NONE, cluster.choice);
    }
  }

  /** KTH's SP2: 100 nodes of one CPU. */
  @State(Scope.Thread)
  public static class Kth extends Case {
    @Param({"1", "8", "32"})
    public int cpus;

    @Setup
    public void setUp() {
      setUp(Map.of("slurm.conf", COMMON + "NodeName=n[1-100] CPUs=1\n"), false, "-n" + cpus);
    }
  }

  /** CEA's Curie: 5,544 nodes of three sizes. */
  @State(Scope.Thread)
  public static class Curie extends Case {
    @Param({"1", "16", "500", "4096", "40000"})
    public int cores;

    @Setup
    public void setUp() {
      String nodes =
          """
          NodeName=thin[1-5040] Sockets=2 CoresPerSocket=8
          NodeName=fat[1-360] Sockets=4 CoresPerSocket=8
          NodeName=hybrid[1-144] Sockets=2 CoresPerSocket=4
          """;
      setUp(Map.of("slurm.conf", COMMON + nodes), true, "-n" + cores);
    }
  }

  /** Nodes of 64 cores, in leaves or blocks of 20. */
  @State(Scope.Thread)
  public static class Scaled extends Case {
    private static final int DOMAIN = 20;
    private static final int LEAVES_PER_SPINE = 25;

    @Param({"1000", "10000", "100000"})
    public int nodes;

    @Param({"flat", "tree", "block"})
    public String topology;

    @Param({"-n100", "-N8 --exclusive", "-N24 --ntasks-per-node=32"})
    public String job;

    @Setup
    public void setUp() {
      // Slurm takes no range of more than 65,536 numbers.
      String names = "n[1-%d,%d-%d]".formatted(nodes / 2, nodes / 2 + 1, nodes);
      String conf =
          COMMON + "TopologyPlugin=topology/%s\nNodeName=%s CPUs=64\n".formatted(topology, names);
      setUp(Map.of("slurm.conf", conf, "topology.conf", topologyConf()), false, job);
    }

    private String topologyConf() {
      boolean tree = topology.equals("tree");
      var text = new StringBuilder();
      int domains = nodes / DOMAIN;
      for (int at = 0; at < domains; at++) {
        text.append(tree ? "SwitchName" : "BlockName")
            .append("=d%d Nodes=n[%d-%d]\n".formatted(at, at * DOMAIN + 1, (at + 1) * DOMAIN));
      }
      if (!tree) {
        return text + "BlockSizes=20,40,80\n";
      }
      int spines = domains / LEAVES_PER_SPINE;
      for (int at = 0; at < spines; at++) {
        int first = at * LEAVES_PER_SPINE;
        text.append(
            "SwitchName=s%d Switches=d[%d-%d]\n"
                .formatted(at, first, first + LEAVES_PER_SPINE - 1));
      }
      return text + "SwitchName=root Switches=s[0-%d]\n".formatted(spines - 1);
    }
  }

  /** 500 shared nodes of eight GPUs under a tree, with one GPU in twenty free. */
  @State(Scope.Thread)
  public static class BusyGpus {
    @Param({"-N1 -c8 --gres=gpu:1", "-N1 -c32 --gres=gpu:4", "-N4 -c8 --gres=gpu:1"})
    public String job;

    HalfFull cluster;
    NodeLoad load;
    NormalizedRequest request;

    @Setup
    public void setUp() {
      String nodes =
          "GresTypes=gpu\nTopologyPlugin=topology/tree\nNodeName=g[1-500] CPUs=96 Gres=gpu:8\n";
      var tree = new StringBuilder("SwitchName=root Switches=d[0-24]\n");
      for (int leaf = 0; leaf < 25; leaf++) {
        tree.append(
            "SwitchName=d%d Nodes=g[%d-%d]\n".formatted(leaf, 20 * leaf + 1, 20 * leaf + 20));
      }
      cluster =
          new HalfFull(
              Map.of("slurm.conf", COMMON + nodes, "topology.conf", tree.toString()), false);
      load = new NodeLoad(cluster.table);
      NormalizedRequest filler = cluster.admit(Sbatch.parse("-N1 -c8 --gres=gpu:1").resources());
      List<JobResources> jobs = new ArrayList<>();
      while (cluster.selector.choose(filler, cluster.all, load, NodeRanking.NONE, cluster.choice)) {
        jobs.add(cluster.choice.allocation());
        load.add(cluster.choice.allocation());
      }
      var random = new SplittableRandom(1);
      jobs.stream().filter(each -> random.nextInt(20) == 0).forEach(load::remove);
      request = cluster.admit(Sbatch.parse(job).resources());
    }
  }

  /** The job of four GPUs finds no node, as most of backfill's tests do on such a cluster. */
  @Benchmark
  public boolean busyGpus(BusyGpus state) {
    HalfFull cluster = state.cluster;
    return cluster.selector.choose(
        state.request, cluster.all, state.load, NodeRanking.NONE, cluster.choice);
  }

  @Benchmark
  public boolean kth(Kth job) {
    return job.choose();
  }

  @Benchmark
  public boolean curie(Curie job) {
    return job.choose();
  }

  @Benchmark
  public long curieAddAndRemove(Curie job) {
    job.cluster.load.add(job.allocation);
    job.cluster.load.remove(job.allocation);
    return job.cluster.load.freeCpus();
  }

  @Benchmark
  public NormalizedRequest curieAdmit(Curie job) {
    return job.cluster.admit(job.resources);
  }

  @Benchmark
  public boolean scaled(Scaled job) {
    return job.choose();
  }
}
