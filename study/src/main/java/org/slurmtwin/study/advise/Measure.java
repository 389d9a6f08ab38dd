package org.slurmtwin.study.advise;

/** What a change can improve. Less is better in each. */
enum Measure {
  MEAN_WAIT("mean_wait_s", "mean wait", 60, 0.03),
  COST("cost", "cost", 0, 0.03),
  /** Stands in for the cost of a cluster that saves power and has no prices. */
  NODE_HOURS("powered_node_hours", "node-hours on", 0, 0.05),
  UNFINISHED("unfinished", "number of jobs that do not finish", 3, 0.25),
  /** Shows many users stuck behind one user's many jobs. */
  USER_WAIT("user_wait_s", "average user's wait", 60, 0.2),
  /** Shows a few large jobs stuck behind many small ones. */
  CPU_WAIT("cpu_weighted_wait_s", "wait weighted by CPUs", 60, 0.2);

  final String figure;
  final String label;
  private final double leastGain;
  private final double leastShare;

  Measure(String figure, String label, double leastGain, double leastShare) {
    this.figure = figure;
    this.label = label;
    this.leastGain = leastGain;
    this.leastShare = leastShare;
  }

  /** Whether a gain is worth anyone's trouble. */
  boolean matters(double gain, double before) {
    return gain > 0 && gain >= leastGain && gain >= leastShare * before;
  }

  /** These tell of fairness, and count only where the average job is no worse off. */
  boolean isSecondary() {
    return this == USER_WAIT || this == CPU_WAIT;
  }
}
