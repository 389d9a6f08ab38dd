package org.slurmtwin.topology.placement.request;

/** What Slurm makes of a request for one partition when it is submitted. */
public sealed interface Admission {
  /** The job can start once enough is free. */
  @SuppressWarnings("JavaLangClash") // always written Admission.Runnable
  public record Runnable(NormalizedRequest request) implements Admission {}

  /**
   * The job is accepted, but cannot start until the partition is changed.
   *
   * @param reason Slurm's pending reason, such as {@code PartitionNodeLimit}
   */
  public record WaitsForever(String reason) implements Admission {}

  /** The job is refused, in Slurm's words. */
  public record Refused(String message) implements Admission {}
}
