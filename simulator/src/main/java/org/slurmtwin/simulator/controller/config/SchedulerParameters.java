package org.slurmtwin.simulator.controller.config;

import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/**
 * The SchedulerParameters of the main scheduler. Times are in seconds, and a cap of 0 is off.
 *
 * @param interval sched_interval; 0 if the main scheduler is disabled
 * @param batchDelay batch_sched_delay
 * @param minInterval sched_min_interval, rounded down
 * @param shortPassDepth how many entries a requested pass looks at: default_queue_depth and one
 * @param defer defer or defer_batch
 * @param partitionDepth partition_job_depth
 * @param maxStarts sched_max_job_start
 * @param minAgeToReserve bf_min_age_reserve, which binds both schedulers
 * @param minPriorityToReserve bf_min_prio_reserve, which binds both schedulers
 * @param goesOnPastHetJobs see {@link Behavior#PASS_GOES_ON_PAST_HET_JOB}
 */
public record SchedulerParameters(
    long interval,
    long batchDelay,
    long minInterval,
    long shortPassDepth,
    boolean defer,
    long partitionDepth,
    long maxStarts,
    boolean assocLimitStop,
    long minAgeToReserve,
    long minPriorityToReserve,
    boolean goesOnPastHetJobs) {

  static SchedulerParameters of(OptionList options, SlurmVersion version) {
    long interval = options.number("sched_interval", 60);
    boolean deferBatch = options.has("defer_batch");
    return new SchedulerParameters(
        interval == -1 ? 0 : interval < 0 ? 60 : Math.max(1, interval),
        Math.max(0, options.number("batch_sched_delay", 3)),
        Math.max(0, options.number("sched_min_interval", 2)) / 1_000_000,
        Math.max(0, options.number("default_queue_depth", 100)) + 1,
        options.has("defer") || deferBatch,
        Math.max(0, options.number("partition_job_depth", 0)),
        Math.max(0, options.number("sched_max_job_start", 0)),
        options.has("assoc_limit_stop"),
        options.number("bf_min_age_reserve", 0),
        options.number("bf_min_prio_reserve", 0),
        version.has(Behavior.PASS_GOES_ON_PAST_HET_JOB));
  }
}
