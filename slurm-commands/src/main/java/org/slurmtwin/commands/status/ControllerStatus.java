package org.slurmtwin.commands.status;

/** A controller's answer to a ping. Lists of these are in slurm.conf's order, the primary first. */
public record ControllerStatus(String host, boolean up) {}
