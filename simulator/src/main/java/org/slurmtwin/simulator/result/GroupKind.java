package org.slurmtwin.simulator.result;

/** A way to divide a run's jobs into groups. Each job is in one group of each kind. */
public enum GroupKind {
  /** Where the job ran; for one that never did, the first partition that it asked for. */
  PARTITION("partition"),
  ACCOUNT("account"),
  QOS("qos"),
  USER("user"),
  /** CPUs, in steps of four: {@code 1}, {@code 2-4}, {@code 5-16} and so on. */
  SIZE("size"),
  /** GPUs, in steps of two: {@code 0}, {@code 1}, {@code 2}, {@code 3-4} and so on. */
  GPUS("gpus"),
  /** Such as {@code a100}, or {@code a100+h100} for a job with both; {@code gpu} for no type. */
  GPU_TYPE("gpu_type");

  private final String key;

  GroupKind(String key) {
    this.key = key;
  }

  /** Its name in groups.csv, and in a figure such as {@code gpu_type.a100.mean_wait_s}. */
  public String key() {
    return key;
  }
}
