package org.slurmtwin.simulator.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;

/**
 * Shares each VM among the recorded jobs on it, by the rule of a simulated bill: a job pays for the
 * largest of its shares of CPUs, memory and GPUs, up to what the jobs before it have left.
 */
final class VmShares {
  private record Held(long until, double share) {}

  private final Map<String, NodeSpec> specs = new HashMap<>();
  private final Map<String, List<Held>> held = new HashMap<>();

  VmShares(Cluster cluster) {
    cluster.nodes().forEach(node -> specs.put(node.name(), node.spec()));
  }

  /** The share of a node that these amounts make up. */
  static double of(double cpus, double memoryMb, double gpus, NodeSpec spec) {
    double ofMemory = memoryMb / Math.max(1, spec.memoryMb());
    double ofGpus = gpus == 0 || spec.gpus() == 0 ? 0 : gpus / spec.gpus();
    return Math.min(1, Math.max(cpus / spec.geometry().cpus(), Math.max(ofMemory, ofGpus)));
  }

  boolean knows(String node) {
    return specs.containsKey(node);
  }

  /** Both counts are Slurm's, so a share of CPUs is right whether they are cores or threads. */
  long cpus(Resources asked, List<String> nodes) {
    long all = allCpus(nodes);
    return asked.exclusive() == Resources.Exclusive.NODE ? all : Math.min(all, asked.cpusAsked());
  }

  private long allCpus(List<String> nodes) {
    return nodes.stream().mapToLong(node -> spec(node).geometry().cpus()).sum();
  }

  /** Returns a job's share of each of its nodes. Jobs must come in the order of their starts. */
  double[] take(Resources asked, List<String> nodes, long start, long end) {
    // sacct records only totals, so CPUs are spread by the nodes' sizes and the rest evenly.
    double ofCpus = (double) cpus(asked, nodes) / allCpus(nodes);
    double gpus = gpusPerNode(asked, nodes.size());
    double[] shares = new double[nodes.size()];
    for (int k = 0; k < shares.length; k++) {
      NodeSpec spec = spec(nodes.get(k));
      double cpus = ofCpus * spec.geometry().cpus();
      List<Held> others = held.computeIfAbsent(nodes.get(k), node -> new ArrayList<>());
      others.removeIf(other -> other.until <= start);
      double left = Math.max(0, 1 - others.stream().mapToDouble(Held::share).sum());
      shares[k] = Math.min(left, of(cpus, memoryMb(asked, cpus, gpus, spec), gpus, spec));
      others.add(new Held(end, shares[k]));
    }
    return shares;
  }

  private static double gpusPerNode(Resources asked, int nodes) {
    double gpus = 0;
    for (Resources.GresRequest request : asked.gres()) {
      double times =
          switch (request.per()) {
            case NODE -> nodes;
            case TASK -> Math.max(nodes, asked.tasks());
            default -> 1;
          };
      gpus += request.gres().isGpu() ? times * request.gres().count() / nodes : 0;
    }
    return gpus;
  }

  private static double memoryMb(Resources asked, double cpus, double gpus, NodeSpec spec) {
    Resources.Memory memory = asked.memory();
    if (memory == null) {
      return 0;
    }
    return switch (memory.per()) {
      case CPU -> cpus * memory.megabytes();
      case GPU -> gpus * memory.megabytes();
      default -> (double) (memory.megabytes() == 0 ? spec.memoryMb() : memory.megabytes());
    };
  }

  private NodeSpec spec(String node) {
    return requireNonNull(specs.get(node));
  }
}
