package org.slurmtwin.topology.placement.select;

/**
 * One of Slurm's ways to pick among the nodes on offer. It takes them through a {@link Selection}.
 */
interface Chooser {
  /** How one try ended. */
  enum Outcome {
    CHOSEN,
    /** No other try can succeed. */
    FAILED,
    /** As {@link #FAILED}, and Slurm blames the topology. */
    BAD_TOPOLOGY,
    /** Try again without the smallest node. */
    RETRY,
    /** Try again without the smallest of the nodes taken. */
    RETRY_AMONG_TAKEN,
    /** Try again: the chooser has withdrawn nodes itself. */
    RETRY_NARROWED
  }

  Outcome pick(SelectionTarget target);
}
