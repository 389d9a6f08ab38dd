package org.slurmtwin.simulator.controller.config;

import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/**
 * The {@code bf_} options of SchedulerParameters, and how this release of Slurm plans. Times are in
 * seconds, and a cap of 0 is off.
 *
 * @param maxSlots bf_node_space_size
 * @param reservationsPerPartition bf_job_part_count_reserve
 * @param maxArrayReservations bf_max_job_array_resv
 * @param endRoundsUp see {@link Behavior#PLANNED_END_ROUNDS_UP}
 * @param boundsTests see {@link Behavior#BACKFILL_BOUNDS_TESTS}
 * @param startFromChosenNodes see {@link Behavior#PLANNED_START_FROM_CHOSEN_NODES}
 * @param unplanningIsAnUpdate see {@link Behavior#UNPLANNING_IS_A_CHANGE}
 */
public record BackfillParameters(
    boolean enabled,
    long interval,
    long window,
    long windowLinear,
    long resolution,
    long maxJobTest,
    long maxJobStart,
    long maxJobUser,
    long maxJobUserPart,
    long maxJobPart,
    long maxJobAssoc,
    long maxSlots,
    long reservationsPerPartition,
    long maxArrayReservations,
    boolean oneReservationPerJob,
    boolean reservesRunningJobs,
    boolean prefersBusyNodes,
    boolean plansLicenses,
    boolean endRoundsUp,
    boolean boundsTests,
    boolean startFromChosenNodes,
    boolean unplanningIsAnUpdate) {

  static BackfillParameters of(Cluster cluster, OptionList options) {
    SlurmVersion version = cluster.version();
    long interval = options.number("bf_interval", 30);
    long maxJobTest = Math.max(1, options.number("bf_max_job_test", 500));
    boolean plansLicenses = options.has("bf_licenses");
    long maxJobUser = options.number("bf_max_job_user", 0);
    return new BackfillParameters(
        interval != -1 && cluster.settings().text("SchedulerType", "backfill").endsWith("backfill"),
        interval < 1 ? 30 : interval,
        60 * within(options.number("bf_window", 1440), 43_200, 1440),
        options.number("bf_window_linear", 0),
        within(options.number("bf_resolution", 60), 3600, 60),
        maxJobTest,
        options.number("bf_max_job_start", 0),
        options.has("bf_max_job_assoc") ? 0 : maxJobUser,
        options.number("bf_max_job_user_part", 0),
        options.number("bf_max_job_part", 0),
        options.number("bf_max_job_assoc", 0),
        Math.max(2, options.number("bf_node_space_size", maxJobTest)),
        options.number("bf_job_part_count_reserve", 0),
        options.number("bf_max_job_array_resv", 20),
        options.has("bf_one_resv_per_job"),
        options.has("bf_running_job_reserve") || plansLicenses,
        options.has("bf_busy_nodes"),
        plansLicenses,
        version.has(Behavior.PLANNED_END_ROUNDS_UP),
        version.has(Behavior.BACKFILL_BOUNDS_TESTS),
        version.has(Behavior.PLANNED_START_FROM_CHOSEN_NODES),
        version.has(Behavior.UNPLANNING_IS_A_CHANGE));
  }

  /** Slurm logs a value out of range and keeps its default. */
  private static long within(long value, long most, long fallback) {
    return value < 1 || value > most ? fallback : value;
  }
}
