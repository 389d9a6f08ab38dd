package org.slurmtwin.commands.output;

/** What sdiag says of slurmctld's load and of its main scheduler. */
public record SchedulerStatistics(
    long serverThreads,
    long agentQueue,
    long dbdAgentQueue,
    long meanDepth,
    long lastCycleMicros,
    long maxCycleMicros,
    long meanCycleMicros) {}
