package org.slurmtwin.cloud.autoscaler;

/** How far a policy's wish to stop a VM is checked. */
public enum Safeguards {
  /** A VM is stopped only on evidence that Slurm is done with it. */
  ALL,
  /** As {@link #ALL}, but a VM may also go if Slurm merely has its node off. */
  TERMINATE_ZOMBIES,
  /** For the copy of a product that has no such checks. */
  NONE
}
