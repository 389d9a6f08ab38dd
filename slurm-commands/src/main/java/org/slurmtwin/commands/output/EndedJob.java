package org.slurmtwin.commands.output;

import com.google.common.collect.ImmutableSet;

/**
 * One run of a job, from the accounting database.
 *
 * @param state without the {@code by 1001} of a cancellation
 * @param exitCode such as {@code 1:0}
 * @param start 0 if it never started
 */
public record EndedJob(
    String id, String partition, String state, String exitCode, long submit, long start, long end) {
  /** The states in which a run can end. */
  public static final ImmutableSet<String> STATES =
      ImmutableSet.of(
          "COMPLETED",
          "FAILED",
          "CANCELLED",
          "TIMEOUT",
          "NODE_FAIL",
          "PREEMPTED",
          "OUT_OF_MEMORY",
          "DEADLINE",
          "BOOT_FAIL");
}
