package org.slurmtwin.testkit;

/** What a command wrote to its standard output and error, and its exit status. */
public record Printed(String out, String err, int status) {}
