package org.slurmtwin.topology.placement.cluster;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.internal.Behavior;

/** The settings of a cluster and one partition that bear on placement, read once. */
public final class PartitionRules {
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** With more weights than this, a pass over the nodes for each no longer pays. */
  private static final int FEW_WEIGHTS = 16;

  /** The smallest share of a node that is reported as a job's. */
  public enum Unit {
    CPU,
    CORE,
    SOCKET
  }

  public final Cluster cluster;
  public final String name;
  public final Partition.State state;
  public final long[] members;
  public final int nodeCount;

  public final long configuredCpus;
  public final int largestNodeCpus;
  final long smallestNodeMemoryMb;

  /** How many members are of each kind. */
  public final int[] membersOfKind;

  /** The members by ascending Weight; null if there are many weights. */
  public final long @Nullable [][] membersByWeight;

  public final boolean linear;
  public final Unit unit;
  public final boolean tracksMemory;
  public final boolean leastLoaded;
  public final boolean serialAtEnd;
  public final boolean enforcesLimits;
  public final Topology topology;

  /** The topology, if it is a tree with each member on one leaf and below each top switch. */
  public final @Nullable SwitchTree wholeTree;

  /** Only then does {@code --exclusive=topo} do anything, but then it does in every partition. */
  public final boolean clusterHasBlocks;

  public final int minNodes;
  public final int maxNodes;
  public final int maxCpusPerNode;
  public final @Nullable Memory defaultMemory;
  public final @Nullable Memory maxMemory;
  public final int defaultCpusPerGpu;
  public final long defaultMemoryPerGpu;

  public final boolean exclusive;
  public final boolean exclusiveTopology;
  public final boolean exclusiveUser;
  public final boolean oneTaskPerCore;
  public final boolean bindsGres;

  /** Whether a job fills one socket after another, rather than going round them. */
  public final boolean fillsSockets;

  /** Whether shares come from the GPU with the most left, rather than from the first. */
  public final boolean spreadsShares;

  public final boolean forcesSharing;

  /** How many jobs may share a core. */
  public final int rows;

  public PartitionRules(NodeTable table, Partition partition) {
    cluster = table.cluster();
    Settings global = cluster.settings();
    Settings own = partition.settings();
    name = partition.name();
    state = partition.state();
    members = table.members(partition);
    nodeCount = Bits.count(members);

    membersOfKind = new int[table.kinds().count()];
    long configured = 0;
    int largest = 0;
    long leastMemory = nodeCount == 0 ? 0 : Long.MAX_VALUE;
    for (int node = Bits.next(members, 0); node >= 0; node = Bits.next(members, node + 1)) {
      membersOfKind[table.kinds().of(node)]++;
      configured += table.spec(node).geometry().cpus();
      largest = Math.max(largest, table.cpus(node));
      leastMemory = Math.min(leastMemory, table.spec(node).memoryMb());
    }
    configuredCpus = configured;
    largestNodeCpus = largest;
    smallestNodeMemoryMb = leastMemory;
    membersByWeight = byWeight(table, members);

    linear = isLinear(cluster);
    String selection = upper(global.text("SelectTypeParameters", linear ? "" : "CR_Core_Memory"));
    String ownSelection = upper(own.text("SelectTypeParameters", ""));
    unit = unitOf(ownSelection.contains("CR_") ? ownSelection : selection);
    tracksMemory = (ownSelection.contains("CR_") ? ownSelection : selection).contains("MEMORY");
    leastLoaded = !linear && (selection.contains("CR_LLN") || own.isYes("LLN"));
    serialAtEnd = !linear && global.options("SchedulerParameters").has("pack_serial_at_end");
    enforcesLimits = enforcesLimits(cluster);
    topology = topologyOf(cluster, own.text("Topology", ""));

    wholeTree =
        topology instanceof TreeTopology tree && table.tree(tree).joins(members)
            ? table.tree(tree)
            : null;
    clusterHasBlocks = cluster.topologies().stream().anyMatch(BlockTopology.class::isInstance);

    minNodes = capped(own.number("MinNodes", 0));
    maxNodes = capped(own.number("MaxNodes", UNLIMITED));
    maxCpusPerNode = capped(own.number("MaxCPUsPerNode", UNLIMITED));
    defaultMemory = memory("DefMemPer", own, global);
    maxMemory = memory("MaxMemPer", own, global);
    defaultCpusPerGpu = capped(own.number("DefCpuPerGPU", global.number("DefCpuPerGPU", 0)));
    defaultMemoryPerGpu = own.number("DefMemPerGPU", global.number("DefMemPerGPU", 0));

    String sharing = upper(own.text("OverSubscribe", "NO"));
    String exclusivity = upper(own.text("Exclusive", "NO"));
    exclusive = sharing.equals("EXCLUSIVE") || exclusivity.equals("NODE");
    exclusiveTopology = own.isYes("ExclusiveTopo") || exclusivity.equals("TOPO");
    exclusiveUser = own.isYes("ExclusiveUser") || exclusivity.equals("USER");
    oneTaskPerCore = !linear && selection.contains("CR_ONE_TASK_PER_CORE");
    bindsGres = selection.contains("ENFORCE_BINDING_GRES");
    fillsSockets = unit == Unit.CPU || selection.contains("CR_CORE_DEFAULT_DIST_BLOCK");
    spreadsShares = selection.contains("LL_SHARED_GRES");
    rows = rowsOf(partition);
    forcesSharing = rows > 1 && sharing.startsWith("FORCE");
  }

  public boolean has(Behavior behavior) {
    return cluster.version().has(behavior);
  }

  /** The amount that is held against the memory limit, for a job that asks for so much. */
  public long limitedMemoryMb(long askedMb) {
    return askedMb == 0 ? smallestNodeMemoryMb : askedMb;
  }

  public boolean retriesAnotherBlock() {
    return has(Behavior.RETRIES_ANOTHER_BLOCK);
  }

  static boolean isLinear(Cluster cluster) {
    boolean modern = cluster.version().has(Behavior.MODERN_DEFAULT_PLUGINS);
    return cluster
        .settings()
        .get("SelectType")
        .map(type -> type.endsWith("linear"))
        .orElse(!modern);
  }

  public static boolean enforcesLimits(Cluster cluster) {
    return !cluster.settings().text("EnforcePartLimits", "NO").equalsIgnoreCase("NO");
  }

  static boolean selects(Cluster cluster, String word) {
    return upper(cluster.settings().text("SelectTypeParameters", "")).contains(word);
  }

  static boolean handsOutSockets(Cluster cluster) {
    return selects(cluster, "CR_SOCKET")
        || cluster.partitions().stream()
            .anyMatch(
                p -> upper(p.settings().text("SelectTypeParameters", "")).contains("CR_SOCKET"));
  }

  public static boolean oversubscribes(Cluster cluster) {
    return cluster.partitions().stream().anyMatch(p -> rowsOf(p) > 1);
  }

  /** How many of the partition's jobs may share a core. */
  public static int rowsOf(Partition partition) {
    String[] parts = upper(partition.settings().text("OverSubscribe", "NO")).split(":", 2);
    if (!parts[0].equals("YES") && !parts[0].equals("FORCE")) {
      return 1;
    }
    return parts.length > 1 && parts[1].matches("\\d{1,9}")
        ? Math.max(1, Integer.parseInt(parts[1]))
        : 4;
  }

  private static Unit unitOf(String selection) {
    if (selection.contains("CR_SOCKET")) {
      return Unit.SOCKET;
    }
    return selection.contains("CR_CPU") ? Unit.CPU : Unit.CORE;
  }

  private static Topology topologyOf(Cluster cluster, String name) {
    return cluster.topologies().stream()
        .filter(topology -> name.isEmpty() || topology.name().equals(name))
        .findFirst()
        .orElse(new Topology.Flat(Topology.DEFAULT_NAME));
  }

  /** The partition's value outranks the cluster's; 0 and INFINITE mean none. */
  private static @Nullable Memory memory(String prefix, Settings... sources) {
    for (Settings settings : sources) {
      long perCpu = settings.number(prefix + "CPU", 0);
      long perNode = settings.number(prefix + "Node", 0);
      if (perCpu > 0 && perCpu != Settings.INFINITE) {
        return new Memory(perCpu, Per.CPU);
      }
      if (perNode > 0 && perNode != Settings.INFINITE) {
        return new Memory(perNode, Per.NODE);
      }
    }
    return null;
  }

  private static long @Nullable [][] byWeight(NodeTable table, long[] members) {
    Map<Long, long[]> sets = new TreeMap<>();
    for (int node = Bits.next(members, 0); node >= 0; node = Bits.next(members, node + 1)) {
      Bits.add(sets.computeIfAbsent(table.spec(node).weight(), w -> new long[table.words()]), node);
      if (sets.size() > FEW_WEIGHTS) {
        return null;
      }
    }
    return sets.values().toArray(new long[0][]);
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  public static int capped(long count) {
    return (int) Math.min(count, UNLIMITED);
  }
}
