package org.slurmtwin.commands.output;

/** A reservation. Its lists are separated by commas, and may be empty. */
public record ReservationStatus(
    String name, long start, long end, String nodes, String users, String accounts, String flags) {}
