package org.slurmtwin.emulator.view;

/**
 * sdiag's counts of jobs, since the controller in charge started at the Unix time {@code since}.
 */
public record JobStatistics(
    long since, long submitted, long started, long completed, long cancelled, long failed) {}
