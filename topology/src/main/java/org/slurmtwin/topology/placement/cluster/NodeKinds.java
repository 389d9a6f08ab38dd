package org.slurmtwin.topology.placement.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;

/**
 * Sorts nodes into kinds of equal hardware. Idle nodes of a kind all make a job the same offer, so
 * most of a cluster can be handled a word at a time.
 */
public final class NodeKinds {
  public static final int MIXED = -1;

  private final Hardware[] hardware;
  private final int[] kindOfNode;
  private final int[] kindOfWord;
  private final int[] cpus;
  private final long[] cpusBefore;
  private final int[] cpusOfWord;

  /** For each node, the nodes of its word that have as many CPUs. */
  private final long[] ofSameSize;

  private final List<Gres> gresTypes;
  private final long[][] gresCounts;
  private final int mostThreads;
  private final Gpus[] gpus;
  private final boolean[] namesSockets;
  private final int mostSockets;
  private final int mostSharedGpus;
  private final boolean sharesSpanGpus;

  /** Earlier GRES types keep their numbers, so that allocations outlive a reconfiguration. */
  NodeKinds(List<NodeSpec> specs, List<Gres> earlierTypes, Cluster cluster) {
    Map<Hardware, Integer> kinds = new LinkedHashMap<>();
    IdentityHashMap<NodeSpec, Integer> known = new IdentityHashMap<>();
    kindOfNode = new int[specs.size()];
    for (int node = 0; node < kindOfNode.length; node++) {
      kindOfNode[node] =
          known.computeIfAbsent(
              specs.get(node), spec -> kinds.computeIfAbsent(Hardware.of(spec), h -> kinds.size()));
    }
    hardware = kinds.keySet().toArray(new Hardware[0]);
    mostThreads = kinds.keySet().stream().mapToInt(Hardware::threads).max().orElse(1);
    kindOfWord = new int[(specs.size() + 63) >> 6];
    cpus = new int[specs.size()];
    cpusBefore = new long[specs.size() + 1];
    for (int node = 0; node < cpus.length; node++) {
      int kind = kindOfNode[node];
      kindOfWord[node >> 6] = node % 64 == 0 || kindOfWord[node >> 6] == kind ? kind : MIXED;
      cpus[node] = hardware[kind].cpus();
      cpusBefore[node + 1] = cpusBefore[node] + cpus[node];
    }
    cpusOfWord = new int[kindOfWord.length];
    Arrays.setAll(cpusOfWord, word -> kindOfWord[word] == MIXED ? MIXED : cpus[word << 6]);
    ofSameSize = new long[specs.size()];
    Arrays.setAll(ofSameSize, this::findSameSize);
    gresTypes = new ArrayList<>(earlierTypes);
    for (Hardware kind : hardware) {
      for (Gres gres : kind.gres()) {
        if (!gresTypes.contains(typeOf(gres))) {
          gresTypes.add(typeOf(gres));
        }
      }
    }
    gresCounts = new long[hardware.length][gresTypes.size()];
    for (int kind = 0; kind < hardware.length; kind++) {
      for (Gres gres : hardware[kind].gres()) {
        gresCounts[kind][gresTypes.indexOf(typeOf(gres))] += gres.count();
      }
    }
    gpus = Arrays.stream(hardware).map(kind -> new Gpus(kind, gresTypes)).toArray(Gpus[]::new);
    mostSharedGpus =
        Arrays.stream(gpus).filter(Gpus::areShared).mapToInt(Gpus::count).max().orElse(0);
    sharesSpanGpus = PartitionRules.selects(cluster, "MULTIPLE_SHARING_GRES_PJ");
    // Where jobs share cores, what they hold on a socket does not add up.
    boolean addsUp = !PartitionRules.oversubscribes(cluster) && !PartitionRules.isLinear(cluster);
    boolean bySocket = PartitionRules.handsOutSockets(cluster);
    namesSockets = new boolean[hardware.length];
    int most = 0;
    for (int kind = 0; kind < hardware.length; kind++) {
      namesSockets[kind] = addsUp && (bySocket || gpus[kind].bound() != 0);
      most = Math.max(most, namesSockets[kind] ? hardware[kind].sockets() : 0);
    }
    mostSockets = most;
  }

  private long findSameSize(int node) {
    if (kindOfWord[node >> 6] != MIXED) {
      return -1L;
    }
    long nodes = 0;
    for (int other = node & -64; other < Math.min(cpus.length, (node | 63) + 1); other++) {
      nodes |= cpus[other] == cpus[node] ? 1L << other : 0;
    }
    return nodes;
  }

  static Gres typeOf(Gres gres) {
    return new Gres(gres.name(), gres.type(), 0, gres.consumable());
  }

  public int count() {
    return hardware.length;
  }

  public Hardware hardware(int kind) {
    return hardware[kind];
  }

  public Hardware hardwareOf(int node) {
    return hardware[kindOfNode[node]];
  }

  public Gpus gpus(int kind) {
    return gpus[kind];
  }

  /** Whether it matters on which sockets a job's cores lie, so that loads count them by socket. */
  public boolean namesSockets(int kind) {
    return namesSockets[kind];
  }

  /** The most sockets of a kind that names them; 0 if none does. */
  public int mostSockets() {
    return mostSockets;
  }

  /** The most GPUs of a kind that shares them; 0 if none does. */
  public int mostSharedGpus() {
    return mostSharedGpus;
  }

  /** Whether a job's shares on a node may lie on several GPUs. */
  public boolean sharesSpanGpus() {
    return sharesSpanGpus;
  }

  int mostCpus() {
    return Arrays.stream(hardware).mapToInt(Hardware::cpus).max().orElse(1);
  }

  public int mostThreads() {
    return mostThreads;
  }

  public int of(int node) {
    return kindOfNode[node];
  }

  /** Returns the kind of all nodes in a word, or {@link #MIXED}. */
  public int ofWord(int word) {
    return kindOfWord[word];
  }

  public int cpus(int node) {
    return cpus[node];
  }

  public long cpusInRange(int from, int to) {
    return cpusBefore[to] - cpusBefore[from];
  }

  long cpusInWord(int word, long nodes) {
    int each = cpusOfWord[word];
    if (each != MIXED) {
      return (long) Long.bitCount(nodes) * each;
    }
    long sum = 0;
    for (long rest = nodes; rest != 0; ) {
      int node = Bits.lowest(word, rest);
      sum += (long) Long.bitCount(rest & ofSameSize[node]) * cpus[node];
      rest &= ~ofSameSize[node];
    }
    return sum;
  }

  /** The CPUs of a group's largest node, and at least 1. */
  public int mostCpusIn(NodeGroups groups, int group) {
    int most = 1;
    for (int entry = groups.from(group); entry < groups.to(group); entry++) {
      for (long rest = groups.bits(entry); rest != 0; rest &= rest - 1) {
        most = Math.max(most, cpus[Bits.lowest(groups.word(entry), rest)]);
      }
    }
    return most;
  }

  public long cpusIn(long[] nodes) {
    long sum = 0;
    for (int word = 0; word < kindOfWord.length; word++) {
      sum += cpusInWord(word, nodes[word]);
    }
    return sum;
  }

  /** Every name and type of GRES in the cluster, each with a count of 0. */
  public List<Gres> gresTypes() {
    return gresTypes;
  }

  public long gres(int kind, int type) {
    return gresCounts[kind][type];
  }
}
