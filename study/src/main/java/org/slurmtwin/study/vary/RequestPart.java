package org.slurmtwin.study.vary;

/** A part of a job's request that users overstate. */
public enum RequestPart {
  TIME_LIMITS("time_limits", "time limits", "time", "the run time"),
  MEMORY("memory_requests", "memory requests", "memory", "the peak use"),
  CPUS("cpu_requests", "CPU requests", "CPUs", "the mean use");

  /** The name of the what-if that cuts it down. */
  public final String key;

  public final String label;

  /** What it asks for. */
  public final String resource;

  /** What the request is set against. */
  final String use;

  RequestPart(String key, String label, String resource, String use) {
    this.key = key;
    this.label = label;
    this.resource = resource;
    this.use = use;
  }
}
