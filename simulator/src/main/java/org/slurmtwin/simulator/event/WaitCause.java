package org.slurmtwin.simulator.event;

import com.google.common.base.Ascii;

/** Why a job that is in the queue does not run at some moment. */
public enum WaitCause {
  /** Too few of its nodes have enough GPUs free, or whichever generic resource it asks for. */
  GPUS,
  /** Enough have the GPUs free, if it needs any, but not the CPUs. */
  CPUS,
  /** Enough have the GPUs and the CPUs free, but not the memory. */
  MEMORY,
  /** Enough nodes have room, but not under the switches or in the blocks that it needs. */
  TOPOLOGY,
  /** A limit of its association or QOS, a licence, or a cap on the nodes that are on. */
  LIMIT,
  /** The nodes that have room are reserved, or will be before its time limit ends. */
  RESERVATION,
  /** Too few of its nodes are in service. */
  NODES_DOWN,
  /** It would fit, but the room is kept for jobs ahead of it, or no scheduler has reached it. */
  PRIORITY;

  /** Its name in result files, such as {@code nodes_down}. */
  public String key() {
    return Ascii.toLowerCase(name());
  }
}
