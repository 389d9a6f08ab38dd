package org.slurmtwin.simulator.event;

import java.util.Map;

/**
 * The GPUs of one type at one moment.
 *
 * @param type {@code gpu} for those that have none
 * @param down those that are idle on nodes that are out of service
 * @param wanted how many the jobs in the queue ask for; a job that takes any type counts for each
 * @param stranded those that are idle although a job in the queue could use them, by what keeps it
 *     off. {@link WaitCause#GPUS} means that too few are free on one node.
 */
public record GpuSample(
    String type, long total, long busy, long down, long wanted, Map<WaitCause, Long> stranded) {
  /** The name under which results list the GPUs of a type, which may be empty. */
  public static String nameOf(String type) {
    return type.isEmpty() ? "gpu" : type;
  }
}
