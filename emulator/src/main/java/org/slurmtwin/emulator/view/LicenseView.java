package org.slurmtwin.emulator.view;

/** One of the licences of slurm.conf. */
public record LicenseView(String name, int total, int used, int reserved) {}
