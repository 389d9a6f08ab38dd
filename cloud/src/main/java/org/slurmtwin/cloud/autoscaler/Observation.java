package org.slurmtwin.cloud.autoscaler;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.cloud.Limit;

/** What Slurm and the cloud say now. It is valid during one decision, for the nodes it names. */
public interface Observation {
  /** What has been asked since the last decision, in order. */
  List<Request> requests();

  /**
   * At least every node that is off the ordinary course of resume, work and suspend: one that is
   * down, drained or kept alive, or on which Slurm and the cloud disagree. Nodes that {@link
   * #requests} names are left out; another decision follows for them.
   */
  List<String> unsettled();

  SlurmNode slurm(String node);

  Optional<Vm> vm(String node);

  /** Nodes of one group get the same object. */
  NodeGroup group(String node);

  /** Whether SuspendExcNodes lists the node. */
  boolean isExcluded(String node);

  /** Whether a person has closed the node. Only they may reopen it or have its VM replaced. */
  default boolean isSetAside(String node) {
    SlurmNode slurm = slurm(node);
    return slurm.isClosed()
        && !NodeReasons.parts(slurm.reason()).stream().allMatch(NodeReasons::isAutomatic);
  }

  /** Whether the safeguards would let the node's VM be stopped now. */
  default boolean mayStop(String node) {
    return !isSetAside(node) && vm(node).filter(Vm::keepAlive).isEmpty();
  }

  /** The partitions, in the order of slurm.conf. Only a simulation gives them. */
  default List<SlurmPartition> partitions() {
    return List.of();
  }

  /**
   * The nodes of each job that waits for a boot, as in {@code SLURM_RESUME_FILE}. Only a simulation
   * gives them.
   */
  default List<List<String>> configuringJobs() {
    return List.of();
  }

  /** What is left of a limit, in its own unit. */
  long free(Limit limit);

  /** The notes of the last decision. */
  SortedMap<String, Long> notes();
}
