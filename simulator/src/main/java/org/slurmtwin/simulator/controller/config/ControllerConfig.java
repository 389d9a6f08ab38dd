package org.slurmtwin.simulator.controller.config;

import java.util.List;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * Everything that the controller reads from slurm.conf's global keys.
 *
 * @param notModelled the settings that could change a run's outcome and have no effect here
 */
public record ControllerConfig(
    SchedulerParameters scheduler,
    BackfillParameters backfill,
    JobConfig jobs,
    NodeHealthConfig nodes,
    PowerConfig power,
    AccountingConfig accounting,
    PriorityConfig priority,
    PreemptConfig preempt,
    List<String> notModelled) {

  public static ControllerConfig of(Cluster cluster) {
    var options = new OptionList(cluster.settings().options("SchedulerParameters"));
    AccountingConfig accounting = AccountingConfig.of(cluster.settings());
    return new ControllerConfig(
        SchedulerParameters.of(options, cluster.version()),
        BackfillParameters.of(cluster, options),
        JobConfig.of(cluster, options),
        NodeHealthConfig.of(cluster),
        PowerConfig.of(cluster),
        accounting,
        PriorityConfig.of(cluster, accounting),
        PreemptConfig.of(cluster.settings(), options, accounting, cluster.version()),
        // Last, so that every option that is modelled has been read.
        NotModelled.in(cluster, options.unread()));
  }

  /** Reads a key in seconds, where INFINITE is {@link EventQueue#NEVER}. */
  static long seconds(Settings settings, String key, long fallback) {
    return Math.min(settings.number(key, fallback), EventQueue.NEVER);
  }
}
