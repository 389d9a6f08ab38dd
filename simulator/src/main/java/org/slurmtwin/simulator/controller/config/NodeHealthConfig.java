package org.slurmtwin.simulator.controller.config;

import java.util.OptionalLong;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;

/**
 * How the controller watches its nodes. Times are in seconds.
 *
 * @param slurmdTimeout 0 if nodes are never set down for their silence
 * @param registrationsPerRound how many nodes a ping round asks to register
 * @param minMemoryPercent node_reg_mem_percent, if it is set
 * @param configOverrides whether slurm.conf is believed over what a node reports
 */
public record NodeHealthConfig(
    long slurmdTimeout,
    long returnToService,
    int registrationsPerRound,
    long batchStartTimeout,
    OptionalLong minMemoryPercent,
    boolean configOverrides) {

  static NodeHealthConfig of(Cluster cluster) {
    Settings settings = cluster.settings();
    long percent = settings.options("SlurmctldParameters").number("node_reg_mem_percent", -1);
    return new NodeHealthConfig(
        ControllerConfig.seconds(settings, "SlurmdTimeout", 300),
        settings.number("ReturnToService", 0),
        (int) Math.min(50, settings.number("TreeWidth", 16)),
        ControllerConfig.seconds(settings, "BatchStartTimeout", 10),
        percent < 0 ? OptionalLong.empty() : OptionalLong.of(percent),
        settings.options("SlurmdParameters").has("config_overrides"));
  }

  public long pingPeriod() {
    return slurmdTimeout == 0 ? 100 : Math.max(1, slurmdTimeout / 3);
  }
}
