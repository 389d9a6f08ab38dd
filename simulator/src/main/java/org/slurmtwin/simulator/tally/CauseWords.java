package org.slurmtwin.simulator.tally;

import org.slurmtwin.simulator.event.WaitCause;

/** The causes of waits, as people read them. */
public final class CauseWords {
  private CauseWords() {}

  /** Completes "the job waits for". */
  public static String awaited(WaitCause cause) {
    return switch (cause) {
      case GPUS -> "free GPUs";
      case CPUS -> "free CPUs";
      case MEMORY -> "free memory";
      case TOPOLOGY -> "nodes that are close enough together";
      case LIMIT -> "a limit or a licence";
      case RESERVATION -> "a reservation to end";
      case NODES_DOWN -> "nodes that are out of service";
      case PRIORITY -> "its turn, though there is room";
    };
  }

  /** Completes "GPUs are idle, while jobs wait for them,". */
  public static String stranded(WaitCause cause) {
    return switch (cause) {
      case GPUS -> "scattered over partly used nodes";
      case CPUS -> "for want of CPUs";
      case MEMORY -> "for want of memory";
      case TOPOLOGY -> "too far apart in the topology";
      case LIMIT -> "behind a limit or a licence";
      case RESERVATION -> "reserved";
      case NODES_DOWN -> "out of service";
      case PRIORITY -> "kept for a job that needs more";
    };
  }
}
