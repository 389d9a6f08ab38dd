package org.slurmtwin.topology.allocation;

import java.util.List;
import org.slurmtwin.model.Gres;

/**
 * What a job holds on each of its nodes. Immutable. {@code k} counts the job's nodes from 0, in
 * ascending order of their indexes.
 */
public interface Allocation {
  /** The number of nodes. */
  int size();

  /** The node's index in its cluster, which a reconfiguration does not change. */
  int node(int k);

  /** The CPUs that Slurm reports. */
  int cpus(int k);

  /**
   * The CPUs that other jobs lose: whole cores, or the whole node. Removing the job frees as many,
   * except that an oversubscribed core stays busy until its last job leaves.
   */
  int heldCpus(int k);

  /** Returns 0 where the cluster does not track memory. */
  long memoryMb(int k);

  int gpus(int k);

  /** The GRES on a node, by name and by the type that the job got, whatever it asked for. */
  List<Gres> gres(int k);

  /** The indexes of the node's GPUs that the job holds, whole or in shares, ascending. */
  List<Integer> gpuIndexes(int k);

  long totalCpus();

  /** The GRES of all nodes together, by name and type. */
  List<Gres> totalGres();
}
