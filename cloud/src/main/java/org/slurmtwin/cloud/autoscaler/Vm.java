package org.slurmtwin.cloud.autoscaler;

/**
 * A node's machine as the cloud reports it.
 *
 * @param createdAt on the clock of {@link Autoscaler#decide}
 * @param keepAlive whether someone has protected it from being stopped
 */
public record Vm(Status status, Offer offer, long createdAt, boolean keepAlive) {
  /** How it fares. */
  public enum Status {
    STARTING,
    READY,
    /** A spot VM that still runs, but has been given notice. */
    EVICTING,
    /** The cloud had no capacity or quota for it. */
    REFUSED,
    /** It did not come up or, if its node has joined, the cloud finds it unhealthy. */
    FAILED,
    STOPPING;

    public boolean isRunning() {
      return this == READY || this == EVICTING;
    }
  }
}
