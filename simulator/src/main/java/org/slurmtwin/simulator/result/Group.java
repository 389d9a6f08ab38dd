package org.slurmtwin.simulator.result;

import java.util.OptionalDouble;

/**
 * The figures of some of a run's jobs, such as those of one account. Times are seconds. Over the
 * groups of one {@link GroupKind}, the counts and hours add up to those of the whole run.
 *
 * @param name empty for the jobs that have no account, QOS or GPU
 * @param neverStarted those that were accepted, but were cancelled or still pending before they ran
 * @param started those that the waits cover; with none, the waits are 0
 * @param ended of these, those that ended within the run, which turnaround and slowdown cover
 * @param meanTurnaround a job's wait plus the time for which it ran, over all its runs
 * @param meanBoundedSlowdown a job's turnaround over its last run's time, that time taken as at
 *     least 10 s and the result as at least 1
 * @param cpuHours useful work, as is {@code gpuHours}
 * @param deliveredShare its part of all useful work, weighted by TRESBillingWeights
 * @param owedShare for an account or a user, the part that the tree of fair shares gives it among
 *     those who had jobs; empty for other groups, and without accounts
 */
public record Group(
    String name,
    long jobs,
    long completed,
    long rejected,
    long neverStarted,
    long started,
    double meanWait,
    long p50Wait,
    long p95Wait,
    long maxWait,
    long ended,
    double meanTurnaround,
    double meanBoundedSlowdown,
    double cpuHours,
    double gpuHours,
    double deliveredShare,
    OptionalDouble owedShare) {}
