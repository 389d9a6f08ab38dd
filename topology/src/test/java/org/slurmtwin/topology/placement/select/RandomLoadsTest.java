package org.slurmtwin.topology.placement.select;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Fixtures.Ask;

/** Starts and ends random jobs on random clusters. */
class RandomLoadsTest {
  private static final int STEPS = 120;

  private SplittableRandom random = new SplittableRandom(0);
  private final List<JobResources> running = new ArrayList<>();

  @Property(seed = "1", tries = 300)
  void theShortcutsChooseAsTheFullRulesDo(@ForAll long seed) {
    boolean anyRules = seed % 2 == 0;
    NodeTable table = start(seed, anyRules, "0", "0", "2500");
    var selector = new Selector(table);
    var load = new NodeLoad(table);
    var choice = new Choice(table);
    NodeRanking ranking =
        oneOf(
            NodeRanking.NONE,
            NodeRanking.NONE,
            NodeRanking.of(someNodes(table, 30)),
            NodeRanking.of(someNodes(table, 30), someNodes(table, 30)));
    var byAllRules = new Choice(table);
    for (int step = 0; step < STEPS; step++) {
      Admission admission =
          selector.admit(job(table, anyRules), table.cluster().partitions().get(0), false);
      if (!(admission instanceof Admission.Runnable runnable)) {
        continue;
      }
      NormalizedRequest request = runnable.request();
      long[] candidates = someNodes(table, oneOf(100, 100, 90, 60));

      boolean fits = selector.chooseByAllRules(request, candidates, load, ranking, byAllRules);

      assertThat(selector.choose(request, candidates, load, ranking, choice)).isEqualTo(fits);
      assertThat(selector.mayFit(request, candidates, load) || !fits).isTrue();
      checkPlansOnIdleNodes(selector, table, request, candidates, load, ranking);
      if (request.countsDecide() && !load.hasSuspendedJobs()) {
        assertThat(countsSuffice(request, candidates, load)).isEqualTo(fits);
      }
      if (fits) {
        run(byAllRules, load);
        assertThat(Fixtures.describe(choice.allocation()))
            .isEqualTo(Fixtures.describe(byAllRules.allocation()));
        assertThat(choice.cpus()).isEqualTo(byAllRules.cpus());
      }
      perhapsEndOne(load);
      if (anyRules && !running.isEmpty() && random.nextInt(30) == 0) {
        load.remove(running.get(0));
        running.set(0, running.get(0).withoutCpus());
        load.add(running.get(0));
      }
    }
  }

  /** The second plan may be recalled from the first, which was made under another load. */
  private static void checkPlansOnIdleNodes(
      Selector selector,
      NodeTable table,
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking) {
    long[] idle = candidates.clone();
    Bits.retainAll(idle, load.idle());
    Choice plan = Choice.ofNodesOnly(table);
    var byAllRules = new Choice(table);
    for (NodeLoad each : List.of(new NodeLoad(table), load)) {
      boolean fits = selector.chooseByAllRules(request, idle, each, ranking, byAllRules);
      assertThat(selector.choose(request, idle, each, ranking, plan)).isEqualTo(fits);
      if (fits) {
        assertThat(plan.nodes()).isEqualTo(byAllRules.nodes());
        assertThat(plan.cpus()).isEqualTo(byAllRules.cpus());
      }
    }
  }

  @Property(seed = "1", tries = 150)
  void noNodeIsEverOverbookedAndTheLoadAddsUp(@ForAll long seed) {
    NodeTable table = start(seed, true, "0");
    var selector = new Selector(table);
    var load = new NodeLoad(table);
    var choice = new Choice(table);
    for (int step = 0; step < STEPS; step++) {
      Admission admission =
          selector.admit(job(table, true), table.cluster().partitions().get(0), false);
      long[] candidates = someNodes(table, oneOf(100, 80));
      if (admission instanceof Admission.Runnable job
          && selector.chooseByAllRules(job.request(), candidates, load, NodeRanking.NONE, choice)) {
        assertThat(Bits.containsAll(candidates, choice.nodes())).isTrue();
        assertThat(Bits.containsAll(job.request().eligible(), choice.nodes())).isTrue();
        assertThat(choice.allocation().size()).isGreaterThanOrEqualTo(job.request().minNodes());
        assertThat(load.freeCpus(choice.nodes())).isGreaterThanOrEqualTo(job.request().minCpus());
        run(choice, load);
      }
      perhapsEndOne(load);
    }
    var copy = new NodeLoad(table);
    copy.copyFrom(load);
    checkAccounts(table, copy);
    running.forEach(copy::remove);
    assertThat(copy.idle()).isEqualTo(table.existing());
    assertThat(copy.freeCpus()).isEqualTo(table.cluster().cpus());
  }

  @Property(seed = "1", tries = 60)
  void choosingAgainAllocatesNothing(@ForAll long seed) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    NodeTable table = start(seed, true, "0");
    var selector = new Selector(table);
    var load = new NodeLoad(table);
    var choice = new Choice(table);
    for (int step = 0; step < 20; step++) {
      Admission admission =
          selector.admit(job(table, true), table.cluster().partitions().get(0), false);
      if (admission instanceof Admission.Runnable job) {
        long least = Long.MAX_VALUE;
        boolean fits = false;
        // The first call may grow working memory, and the JVM's own work is counted now and then.
        for (int call = 0; call < 4; call++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          fits = selector.choose(job.request(), table.existing(), load, NodeRanking.NONE, choice);
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        if (fits) {
          run(choice, load);
        }
      }
    }
  }

  private void checkAccounts(NodeTable table, NodeLoad load) {
    checkDevices(table);
    long[][] used = new long[table.size()][3];
    for (JobResources job : running) {
      for (int k = 0; k < job.size(); k++) {
        used[job.node(k)][0] += job.heldCpus(k);
        used[job.node(k)][1] += job.memoryMb(k);
        used[job.node(k)][2] += job.gpus(k);
      }
    }
    long free = 0;
    for (int node = 0; node < table.size(); node++) {
      assertThat(load.freeCpus(node)).isEqualTo(table.cpus(node) - used[node][0]);
      assertThat(Bits.has(load.idle(), node)).isEqualTo(used[node][0] == 0);
      assertThat(used[node][1]).isLessThanOrEqualTo(table.spec(node).memoryMb());
      assertThat(used[node][2]).isLessThanOrEqualTo(table.spec(node).gpus());
      free += load.freeCpus(node);
    }
    assertThat(load.freeCpus()).isEqualTo(free).isEqualTo(load.freeCpus(table.existing()));
  }

  /** No GPU is held twice, or both whole and in shares, and no socket is overbooked. */
  private void checkDevices(NodeTable table) {
    Map<List<Integer>, Boolean> heldWhole = new HashMap<>();
    int[][] cores = new int[table.size()][2];
    for (JobResources job : running) {
      for (int k = 0; k < job.size(); k++) {
        boolean whole = job.gpus(k) > 0;
        for (int gpu : job.gpuIndexes(k)) {
          Boolean before = heldWhole.put(List.of(job.node(k), gpu), whole);
          assertThat(before == null || (!before && !whole)).isTrue();
        }
        assertThat(job.gpuIndexes(k).size())
            .isEqualTo(whole || job.gres(k).isEmpty() ? job.gpus(k) : 1);
        for (int socket = 0; socket < 2; socket++) {
          cores[job.node(k)][socket] += job.parts().coresOn(k, socket);
          assertThat(cores[job.node(k)][socket])
              .isLessThanOrEqualTo(table.spec(job.node(k)).geometry().coresPerSocket());
        }
      }
    }
  }

  private static boolean countsSuffice(
      NormalizedRequest request, long[] candidates, NodeLoad load) {
    long[] nodes = candidates.clone();
    Bits.retainAll(nodes, request.eligible());
    if (!request.wholeNodes()) {
      return load.freeCpus(nodes) >= request.minCpus();
    }
    Bits.retainAll(nodes, load.idle());
    return Bits.count(nodes) >= request.minNodes();
  }

  private void run(Choice choice, NodeLoad load) {
    JobResources job = choice.allocation();
    assertThat(job.nodes()).isEqualTo(Bits.toArray(choice.nodes()));
    assertThat(job.totalCpus()).isEqualTo(choice.cpus());
    load.add(job);
    running.add(job);
  }

  private void perhapsEndOne(NodeLoad load) {
    if (!running.isEmpty() && random.nextInt(5) < 2) {
      load.remove(running.remove(random.nextInt(running.size())));
    }
  }

  private NodeTable start(long seed, boolean anyRules, String... memoryPerGpu) {
    random = new SplittableRandom(seed);
    running.clear();
    List<NodeSpec> specs = new ArrayList<>();
    int weights = oneOf(1, 1, 3);
    for (int line = random.nextInt(1, 4); line > 0; line--) {
      NodeSpec spec =
          Fixtures.node(oneOf(1, 4, 6, 16), oneOf(1, 1, 2), random.nextInt(weights), oneOf(0, 4));
      if (spec.gpus() > 0 && random.nextInt(3) == 0) {
        spec = Fixtures.withTwoSockets(spec, random.nextBoolean());
      }
      specs.addAll(Collections.nCopies(oneOf(3, 64, random.nextInt(1, anyRules ? 40 : 400)), spec));
    }
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "SelectTypeParameters",
        oneOf("CR_Core", "CR_CPU", "CR_Core_Memory", "CR_CPU_Memory")
            + oneOf("", "", "", ",CR_ONE_TASK_PER_CORE", ",CR_CORE_DEFAULT_DIST_BLOCK"));
    settings.put("DefMemPerCPU", oneOf("0", "1000", "2000"));
    Map<String, String> partition = new HashMap<>();
    partition.put("DefCpuPerGPU", oneOf("0", "0", "3"));
    partition.put("DefMemPerGPU", oneOf(memoryPerGpu));
    Topology topology = new Topology.Flat("flat");
    switch (anyRules ? random.nextInt(9) : oneOf(-1, 4)) {
      case 0 -> partition.put("LLN", "YES");
      case 1 -> partition.put("MaxCPUsPerNode", "4");
      case 2 -> settings.put("SelectType", "select/linear");
      case 3 -> settings.put("SelectTypeParameters", "CR_Socket");
      case 4, 5 -> topology = tree(specs.size());
      case 6, 7 -> topology = blocks(specs.size());
      default -> {}
    }
    SlurmVersion version = oneOf(SlurmVersion.V24_11, SlurmVersion.V26_05);
    return NodeTable.of(Fixtures.cluster(version, settings, partition, specs, topology));
  }

  private static Hostlist fourFrom(int first, int nodes) {
    return Hostlist.parse("n[" + first + "-" + Math.min(nodes - 1, first + 3) + "]");
  }

  /**
   * Leaves of uneven sizes, below a root or below spines that may share them or be left unjoined.
   */
  private Topology tree(int nodes) {
    List<TreeTopology.Switch> switches = new ArrayList<>();
    int size = oneOf(4, 18, 70);
    for (int first = 0, last; first < nodes; first = last + 1) {
      last = Math.min(nodes, first + oneOf(size, size, 1 + random.nextInt(size))) - 1;
      switches.add(
          new TreeTopology.Switch(
              "leaf" + first, Hostlist.parse("n[" + first + "-" + last + "]"), List.of()));
    }
    if (random.nextInt(4) == 0) {
      Collections.shuffle(switches, new Random(random.nextLong()));
    }
    List<String> leaves = switches.stream().map(TreeTopology.Switch::name).toList();
    List<String> spines = new ArrayList<>();
    int width = oneOf(3, 7, leaves.size());
    int copies = oneOf(1, 1, 2);
    for (int at = 0; at < leaves.size() * copies; at += width) {
      int first = at % leaves.size();
      spines.add("spine" + at);
      switches.add(
          new TreeTopology.Switch(
              "spine" + at,
              Hostlist.EMPTY,
              leaves.subList(first, Math.min(leaves.size(), first + width))));
    }
    if (random.nextInt(4) > 0) {
      switches.add(new TreeTopology.Switch("root", Hostlist.EMPTY, spines));
    }
    return new TreeTopology("tree", switches);
  }

  private static Topology blocks(int nodes) {
    List<BlockTopology.Block> blocks = new ArrayList<>();
    for (int first = 0; first < nodes; first += 4) {
      blocks.add(new BlockTopology.Block("block" + first, fourFrom(first, nodes)));
    }
    return new BlockTopology("blocks", blocks, List.of(4, 16));
  }

  private Resources job(NodeTable table, boolean anyOptions) {
    var ask = new Ask();
    int nodes = 1 + random.nextInt(oneOf(2, 8, 1 + table.size() / 3));
    int cpus = 1 + random.nextInt(oneOf(2, 20, 100, 1 + (int) table.cluster().cpus() / 3));
    switch (random.nextInt(anyOptions ? 15 : 7)) {
      case 0, 1 -> ask = Ask.wholeNodes(nodes);
      case 2 -> {
        ask.tasks = cpus;
        ask.exclusive = Exclusive.NODE;
      }
      case 3 -> {
        ask.nodes = nodes;
        ask.tasksPerNode = oneOf(0, 1, 3, 4);
        ask.cpusPerTask = oneOf(1, 1, 2);
      }
      case 7 -> {
        ask.nodes = Math.min(nodes, 6);
        ask.tasks = ask.nodes + random.nextInt(30);
        ask.segment = oneOf(0, 2);
        ask.exclusive = oneOf(Exclusive.NO, Exclusive.TOPO);
      }
      case 8 -> {
        ask.tasks = oneOf(0, 1, 4);
        ask.gres.add(
            new GresRequest(
                Gres.of("gpu", "", oneOf(1, 3, 6)), oneOf(Per.JOB, Per.NODE, Per.TASK)));
      }
      case 10 -> {
        ask = Ask.wholeNodes(2 * Math.min(nodes, 6));
        ask.segment = 2;
        ask.gres.add(new GresRequest(Gres.of("gpu", "", oneOf(0, 2)), Per.NODE));
      }
      case 11, 12, 13, 14 -> {
        ask.nodes = oneOf(0, 1, 1, 1, 2);
        ask.tasks = oneOf(0, 0, 2, 3);
        ask.tasksPerNode = oneOf(0, 0, 1);
        ask.cpusPerTask = oneOf(0, 0, 3, 4);
        ask.gres.add(
            new GresRequest(
                Gres.of("gpu", "", oneOf(0, 1, 1, 2, 4)),
                oneOf(Per.NODE, Per.NODE, Per.JOB, Per.TASK)));
      }
      case 9 -> ask.gres.add(new GresRequest(Gres.of("shard", "", oneOf(1, 2, 3)), Per.NODE));
      default -> ask.tasks = cpus;
    }
    if (random.nextInt(6) == 0) {
      ask.memory = oneOf(new Memory(5000, Per.NODE), new Memory(3000, Per.CPU));
    }
    if (random.nextInt(10) == 0) {
      ask.excluded = Hostlist.parse("n" + random.nextInt(table.size()));
    }
    return ask.build();
  }

  private long[] someNodes(NodeTable table, int percent) {
    long[] nodes = new long[table.words()];
    for (int node = 0; node < table.size(); node++) {
      if (random.nextInt(100) < percent) {
        Bits.add(nodes, node);
      }
    }
    return nodes;
  }

  @SafeVarargs
  private <T> T oneOf(T... values) {
    return values[random.nextInt(values.length)];
  }
}
