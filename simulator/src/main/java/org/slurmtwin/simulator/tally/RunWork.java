package org.slurmtwin.simulator.tally;

/** How long one run of a job ran, and the useful part of that times what it held. */
public final class RunWork {
  /** Lost time is included, and time suspended is not. */
  public long seconds;

  public double cpuSeconds;
  public double gpuSeconds;

  /** In megabyte-seconds. */
  public double memorySeconds;

  public double nodeSeconds;

  void clear() {
    seconds = 0;
    cpuSeconds = 0;
    gpuSeconds = 0;
    memorySeconds = 0;
    nodeSeconds = 0;
  }
}
