package org.slurmtwin.cloud.autoscaler;

/** The resilient policy. */
record Resilient(Safeguards safeguards) implements Autoscaler {
  @Override
  public Decision decide(Observation observed, long now) {
    return new ResilientDecision(observed, now).decide();
  }
}
