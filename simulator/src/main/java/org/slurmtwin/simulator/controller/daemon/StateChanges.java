package org.slurmtwin.simulator.controller.daemon;

/**
 * Tells shortcuts that what the schedulers read has changed. The structures that hold that state
 * report here by themselves, so the author of a rule has no notification to remember.
 */
public final class StateChanges {
  public final Signal onChange = new Signal();

  /** A rule has become idle, or is no longer. */
  public final Signal onRuleChange = new Signal();

  private long clusterVersion;

  /** Stays the same while nothing has changed but which jobs wait, and in which order. */
  public long clusterVersion() {
    return clusterVersion;
  }

  public void queueChanged() {
    onChange.fire();
  }

  public void clusterChanged() {
    clusterVersion++;
    onChange.fire();
  }
}
