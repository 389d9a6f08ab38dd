package org.slurmtwin.cloud.guard;

/** Why a VM is not stopped, or a node not changed. */
public enum Spared {
  KEPT_ALIVE("it is kept alive"),
  EXCLUDED("SuspendExcNodes, SuspendExcParts or SuspendExcStates keeps it"),
  SET_ASIDE("its reason is a person's"),
  HAS_JOB("it has a job"),
  HAS_SUSPENDED_JOB("it has a suspended job"),
  IN_USE("Slurm has not asked for that, and the node is not broken"),
  STILL_OPEN("the node could not be closed to jobs"),
  UNKNOWN_NODE("Slurm has no such node"),
  NO_POWER_DOWN_SEEN(
      "Slurm has the node off, but no power-down was seen; if the VM is unwanted, set the node to POWER_DOWN"),
  CONTROLLER_DOUBTED(
      "many nodes turned off at once with no power-down seen, so slurmctld may have lost its state; check StateSaveLocation, and set nodes whose VMs are unwanted to POWER_DOWN");

  private final String text;

  Spared(String text) {
    this.text = text;
  }

  @Override
  public String toString() {
    return text;
  }
}
