package org.slurmtwin.cloud.autoscaler;

/**
 * Carries out Slurm's power calls, and mends what has drifted between Slurm and the cloud.
 *
 * <p>It is a pure function: what it must remember goes into {@link Decision#notes}, and comes back
 * in the next {@link Observation}. It is asked when there are requests, when an unsettled node has
 * changed, and at the time that it last asked for; never while no controller answers.
 */
@FunctionalInterface
public interface Autoscaler {
  /** {@code now} is in seconds, from any fixed origin. */
  Decision decide(Observation observed, long now);

  /** Whether its notes outlive a restart of its process. */
  default boolean savesNotes() {
    return true;
  }

  /** The checks that a simulation holds it to. On a real cluster, autoscale.json decides that. */
  default Safeguards safeguards() {
    return Safeguards.ALL;
  }

  /** Behaves as azslurm 4.0 does, weak spots included. */
  static Autoscaler azslurm() {
    return new Azslurm(false);
  }

  /** azslurm with {@code return-to-idle.terminate-zombie-nodes} on. */
  static Autoscaler azslurmTerminatingZombies() {
    return new Azslurm(true);
  }

  /** Reports failures at once, starts what it can, backs off, falls back and retries deletions. */
  static Autoscaler resilient() {
    return new Resilient(Safeguards.ALL);
  }

  /** {@link #resilient} with {@code return-to-idle.terminate-zombie-nodes} on. */
  static Autoscaler resilientTerminatingZombies() {
    return new Resilient(Safeguards.TERMINATE_ZOMBIES);
  }
}
