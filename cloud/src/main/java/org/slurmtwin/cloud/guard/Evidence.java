package org.slurmtwin.cloud.guard;

/** What has been seen of Slurm's use for a VM. */
public enum Evidence {
  NONE,
  /** Slurm has its node on, or waits for it to boot. */
  IN_USE,
  /** Slurm called for its stop, or was seen powering its node down. */
  RELEASED,
  /** It never came up. */
  BOOT_FAILED,
  /** One run of slurmctld had its node on and later off, which takes a power-down in between. */
  POWERED_DOWN_UNSEEN,

  /** Slurm has its node off, or waits for a boot that is over, and nothing explains why. */
  ZOMBIE,
  /** Its node turned off together with many others, as when a controller has lost its state. */
  CONTROLLER_DOUBTED;

  /** Whether Slurm is known to be done with the VM. */
  boolean allowsStop() {
    return this == RELEASED || this == BOOT_FAILED || this == POWERED_DOWN_UNSEEN;
  }

  boolean isUnexplained() {
    return this == ZOMBIE || this == CONTROLLER_DOUBTED;
  }
}
