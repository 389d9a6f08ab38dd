package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRows;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.distribute.NodeOffers;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeOffer;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * What each candidate offers the job being placed. Offers are kept in <em>slots</em>: all idle
 * nodes of a kind share one, and a node gets its own once it is busy or has been taken.
 */
final class AvailableResources implements NodeOffers {
  /** The nodes that remain in the running from one try to the next. */
  final long[] candidates;

  /** The candidates with something to give in this try. */
  final long[] usable;

  /** By slot: the CPUs free for the job, less what earlier tries have cut. */
  final int[] room;

  final int[] usableGpus;

  /** By slot: the usable GPUs that have a free core near them. */
  final int[] nearGpus;

  /** By slot, as of the last look: CPUs, GPUs and tasks on offer, and the CPUs its GPUs demand. */
  final int[] cpus;

  final int[] gpus;
  final int[] tasks;
  final int[] gpuCpus;

  final SocketLimits sockets;

  private final NodeKinds kinds;
  private final int kindCount;
  private final long[] ownSlot;

  /** The nodes whose offer may differ from that of an idle node of their kind. */
  private final long[] special;

  private NormalizedRequest.Extras extras = NormalizedRequest.Extras.NONE;
  private @Nullable JobDetails details;
  private @Nullable NodeLoad load;
  private NodeRanking ranking = NodeRanking.NONE;
  private int row;

  AvailableResources(NodeTable table) {
    kinds = table.kinds();
    kindCount = kinds.count();
    candidates = new long[table.words()];
    usable = new long[table.words()];
    ownSlot = new long[table.words()];
    int slots = kindCount + table.size();
    room = new int[slots];
    usableGpus = new int[slots];
    nearGpus = new int[slots];
    special = new long[table.words()];
    sockets = new SocketLimits(kinds, slots);
    cpus = new int[slots];
    gpus = new int[slots];
    tasks = new int[slots];
    gpuCpus = new int[slots];
  }

  @Override
  public JobDetails job() {
    return Objects.requireNonNull(details);
  }

  NodeRanking ranking() {
    return ranking;
  }

  @Override
  public int roomOn(int node) {
    return room[slot(node)];
  }

  @Override
  public int gpuCpusOn(int node) {
    return gpuCpus[slot(node)];
  }

  @Override
  public int tasksOn(int node) {
    return tasks[slot(node)];
  }

  @Override
  public int gpusOn(int node) {
    return gpus[slot(node)];
  }

  @Override
  public NodeLoad load() {
    return Objects.requireNonNull(load);
  }

  /**
   * Starts afresh. Busy candidates have no offer until they are appraised.
   *
   * @param row the row of an oversubscribed partition to fill, or -1 for cores that nobody holds
   */
  void open(NormalizedRequest request, long[] among, NodeLoad load, NodeRanking ranking, int row) {
    JobDetails job = request.details;
    this.details = job;
    this.load = load;
    this.ranking = ranking;
    this.row = row;
    System.arraycopy(request.idleOffers.cpus, 0, room, 0, kindCount);
    System.arraycopy(request.idleOffers.gpus, 0, usableGpus, 0, kindCount);
    System.arraycopy(usableGpus, 0, nearGpus, 0, kindCount);
    Arrays.fill(ownSlot, 0);
    extras = request.extras();
    long[] idle = load.idle();
    long[] open = job.wholeNodes() ? idle : load.open();
    long[] shared = load.rows().shared();
    long[] fenced = load.rows().fenced();
    for (int word = 0; word < candidates.length; word++) {
      candidates[word] =
          among[word] & ~fenced[word] & (row < 0 ? open[word] : idle[word] | shared[word]);
      special[word] = ~idle[word] | load.suspended()[word];
    }
    CoreReservation within = extras.within();
    if (within != null) {
      Bits.addAll(special, within.nodes());
    }
    for (int at = 0; at < extras.avoided().size(); at++) {
      Bits.addAll(special, extras.avoided().get(at).nodes());
    }
  }

  void appraiseBusyNodes() {

    for (int word = 0; word < candidates.length; word++) {
      for (long busy = candidates[word] & special[word]; busy != 0; busy &= busy - 1) {
        appraise(Bits.lowest(word, busy));
      }
    }
  }

  /** Works out a candidate's offer if that is still to do; returns false if it is out. */
  boolean appraise(int node) {
    NodeLoad load = load();
    if (!Bits.has(special, node) || Bits.has(ownSlot, node)) {
      return true;
    }
    JobDetails job = job();
    Hardware hardware = hardware(node);
    int ofPartition = 0;
    if (job.rules().maxCpusPerNode != PartitionRules.UNLIMITED) {
      ofPartition =
          row < 0
              ? load.rows().heldBy(job.rules().name, node)
              : load.rows().heldInRow(job.rules().name, row, node);
    }
    long memoryMb = load.freeMemoryMb(node);
    int offer =
        mindsCompany(node) || (job.wholeNodes() && !job.sharesCpus() && load.holdsGres(node))
            ? 0
            : NodeOffer.cpus(job, hardware, freeCpus(node), memoryMb, ofPartition);
    int slot = kindCount + node;
    for (int at = 0; at < job.gres().size() && offer > 0; at++) {
      GresNeed need = job.gres().get(at);
      long count = need.freeOn(node, load);
      if (need == job.devices()) {
        SocketOffer near = sockets.open(job, need, load, slot);
        long stranded = near == null || need.share ? 0 : Math.min(count, near.strandedGpus());
        usableGpus[slot] =
            NodeOffer.gpus(job, need, job.bindsGres() ? count - stranded : count, offer, memoryMb);
        nearGpus[slot] = (int) Math.min(usableGpus[slot], count - stranded);
        count = usableGpus[slot];
      }
      offer = count < need.leastOnNode() ? 0 : offer;
    }
    room[slot] = offer;
    Bits.add(ownSlot, node);
    if (offer == 0) {
      Bits.remove(candidates, node);
    }
    return offer > 0;
  }

  /** A job that shares avoids jobs that do not, and those avoid others' oversubscribed jobs. */
  private boolean mindsCompany(int node) {
    PartitionRows partitionRows = load().rows();
    return job().sharesCpus()
        ? load().usedCpus(node) > partitionRows.heldBySharers(node)
        : partitionRows.isSharedByOthers(job().rules(), node);
  }

  @Override
  public int freeCpus(int node) {
    int free = kinds.cpus(node) - load().usedCpus(node);
    if (job().rules().unit == PartitionRules.Unit.SOCKET && kinds.namesSockets(kinds.of(node))) {
      free = 0;
      for (int socket = 0; socket < hardware(node).sockets(); socket++) {
        free += job().freeCores(node, socket, load()) * hardware(node).threads();
      }
    }
    free = extras.usableCpus(node, free, load());
    if (row < 0) {
      return free;
    }
    PartitionRows partitionRows = load().rows();
    String partition = job().rules().name;
    return free
        + partitionRows.heldBy(partition, node)
        - partitionRows.heldInRow(partition, row, node);
  }

  /**
   * Whether a node can offer more on a later try than on the first, which keeps to near sockets.
   */
  boolean narrowsFirstTry() {
    return kinds.mostSockets() > 0 && job().devices() != null;
  }

  @Override
  public int coresOn(int node, int socket) {
    return sockets.coresOn(job(), load(), node, slot(node), socket);
  }

  Hardware hardware(int node) {
    return kinds.hardware(kinds.of(node));
  }

  int slot(int node) {
    return Bits.has(ownSlot, node) ? kindCount + node : kinds.of(node);
  }

  /** Returns a slot that may be changed for this node alone. */
  int own(int node) {
    int slot = kindCount + node;
    if (!Bits.has(ownSlot, node)) {
      Bits.add(ownSlot, node);
      int kind = kinds.of(node);
      room[slot] = room[kind];
      cpus[slot] = cpus[kind];
      gpuCpus[slot] = gpuCpus[kind];
      if (!job().gres().isEmpty()) {
        usableGpus[slot] = usableGpus[kind];
        nearGpus[slot] = nearGpus[kind];
        gpus[slot] = gpus[kind];
        sockets.copy(kind, slot);
        tasks[slot] = tasks[kind];
      }
    }
    return slot;
  }

  /** Works out what a node offers, given what has been taken, and returns its CPUs. */
  int look(int node, Selection selection) {
    return look(own(node), hardware(node), selection);
  }

  /** Looks at all usable nodes that are not taken yet, and drops those with nothing to give. */
  void lookAtAll(Selection selection) {
    boolean kindIsOut = false;
    for (int kind = 0; kind < kindCount; kind++) {
      kindIsOut |= room[kind] > 0 && look(kind, kinds.hardware(kind), selection) == 0;
    }
    for (int word = 0; word < usable.length; word++) {
      long nodes = usable[word] & ~selection.taken[word] & (kindIsOut ? -1L : ownSlot[word]);
      for (; nodes != 0; nodes &= nodes - 1) {
        int node = Bits.lowest(word, nodes);
        if (look(slot(node), hardware(node), selection) == 0) {
          Bits.remove(usable, node);
        }
      }
    }
  }

  private int look(int slot, Hardware hardware, Selection selection) {
    JobDetails job = job();
    if (!job.gres().isEmpty() && !job.rules().linear) {
      GresOffer.workOut(this, slot, hardware, selection);
      return cpus[slot];
    }
    boolean holdsTasks =
        room[slot]
            >= (long) Math.max(job.leastTasksOnNode(), job.leastTasksOffered()) * job.cpusPerTask();
    cpus[slot] = holdsTasks || job.rules().linear ? room[slot] : 0;
    gpus[slot] = job.gpus() == null ? 0 : usableGpus[slot];
    gpuCpus[slot] = 0;
    return cpus[slot];
  }

  /** Sums one of the arrays by slot over some nodes of a word. */
  long sum(int[] bySlot, int word, long nodes) {
    long sum = 0;
    long rest = nodes;
    int kind = kinds.ofWord(word);
    if (kind != NodeKinds.MIXED) {
      rest &= ownSlot[word];
      sum = (long) Long.bitCount(nodes ^ rest) * bySlot[kind];
    }
    for (; rest != 0; rest &= rest - 1) {
      sum += bySlot[slot(Bits.lowest(word, rest))];
    }
    return sum;
  }

  long sum(int[] bySlot, long[] nodes) {
    long sum = 0;
    for (int word = 0; word < nodes.length; word++) {
      sum += sum(bySlot, word, nodes[word]);
    }
    return sum;
  }

  long sum(int[] bySlot, NodeGroups groups, int group, long[] among) {
    long sum = 0;
    for (int entry = groups.from(group); entry < groups.to(group); entry++) {
      int word = groups.word(entry);
      sum += sum(bySlot, word, groups.bits(entry) & among[word]);
    }
    return sum;
  }

  /** Returns those of a word's nodes that are sure to make the same offer as the first of them. */
  long likeFirst(int word, long nodes) {
    long first = nodes & -nodes;
    boolean alone = kinds.ofWord(word) == NodeKinds.MIXED || (first & ownSlot[word]) != 0;
    return alone ? first : nodes & ~ownSlot[word];
  }
}
