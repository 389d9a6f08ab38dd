package org.slurmtwin.topology.placement.select.fast;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.distribute.CoreDistribution;
import org.slurmtwin.topology.placement.distribute.NodeShares;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeOffer;

/**
 * The nodes that a fast path has taken so far. Each gives all that it has free, except perhaps the
 * last.
 */
final class Taken {
  private final NodeKinds kinds;
  private final CoreDistribution cores;
  private @Nullable JobDetails job;
  private @Nullable NodeLoad load;
  private long[] nodes = {};
  private long cpus;
  private int lastNode;
  private int lastNodeCpus;

  Taken(NodeKinds kinds) {
    this.kinds = kinds;
    cores = new CoreDistribution(kinds);
  }

  /** Begins a choice, whose nodes go to that set. */
  void start(JobDetails job, NodeLoad load, long[] nodes) {
    this.job = job;
    this.load = load;
    this.nodes = nodes;
    Arrays.fill(nodes, 0);
    cpus = 0;
    lastNode = -1;
  }

  JobDetails job() {
    return Objects.requireNonNull(job);
  }

  NodeLoad load() {
    return Objects.requireNonNull(load);
  }

  long[] nodes() {
    return nodes;
  }

  long cpus() {
    return cpus;
  }

  /** Counts the CPUs of nodes that the caller has put in {@link #nodes}. */
  void addCpus(long more) {
    cpus += more;
  }

  void addWord(int word, long bits, long freeCpus) {
    nodes[word] |= bits;
    cpus += freeCpus;
  }

  /** Takes the node that completes the job, which needs so many CPUs of it. */
  void addLast(int node, long needed) {
    Bits.add(nodes, node);
    lastNode = node;
    if (job().wholeNodes()) {
      lastNodeCpus = load().freeCpus(node);
    } else {
      boolean rounded = job().rules().unit != PartitionRules.Unit.CPU;
      lastNodeCpus =
          rounded
              ? NodeOffer.roundUp((int) needed, kinds.hardwareOf(node).threads())
              : (int) needed;
    }
    cpus += lastNodeCpus;
  }

  void writeTo(Choice choice) {
    choice.sharesToFill().clear();
    if (!job().wholeNodes() && choice.wantsShares()) {
      listPartNodes(job(), load(), choice.sharesToFill());
    }
    choice.complete(job(), cpus);
  }

  /** Only the busy nodes and the last one can give less than all their CPUs. */
  private void listPartNodes(JobDetails job, NodeLoad load, NodeShares shares) {
    long[] idle = load.idle();
    for (int word = 0; word < nodes.length; word++) {
      long last = word == lastNode >> 6 ? 1L << lastNode : 0;
      for (long rest = nodes[word] & (~idle[word] | last); rest != 0; rest &= rest - 1) {
        int node = Bits.lowest(word, rest);
        Hardware hardware = kinds.hardwareOf(node);
        int given = node == lastNode ? lastNodeCpus : load.freeCpus(node);
        int held = node == lastNode ? NodeOffer.roundUp(given, hardware.threads()) : given;
        shares.add(node, given, held, job.memoryOn(hardware, given, 0));
        if (kinds.namesSockets(kinds.of(node))) {
          for (int socket = 0; socket < hardware.sockets(); socket++) {
            cores.allowed[socket] = job.freeCores(node, socket, load);
          }
          cores.take(job, hardware, held / hardware.threads());
          shares.setCores(cores);
        }
      }
    }
  }
}
