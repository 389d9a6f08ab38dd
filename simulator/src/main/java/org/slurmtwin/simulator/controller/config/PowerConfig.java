package org.slurmtwin.simulator.controller.config;

import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * Power saving's global settings. Times are in seconds, and rates in nodes a minute.
 *
 * @param enabled whether both ResumeProgram and SuspendProgram are set
 * @param interval power_save_interval, and no less than power_save_min_interval
 * @param maxPoweredNodes {@link EventQueue#NEVER} for no limit
 * @param bootingRanksLower see {@link Behavior#BOOTING_NODES_RANK_LOWER}
 */
public record PowerConfig(
    boolean enabled,
    boolean hasResumeFailProgram,
    long interval,
    long minInterval,
    long resumeRate,
    long suspendRate,
    boolean idleOnNodeSuspend,
    long maxPoweredNodes,
    boolean bootingRanksLower) {

  static PowerConfig of(Cluster cluster) {
    Settings settings = cluster.settings();
    Settings options = settings.options("SlurmctldParameters");
    long minInterval = Math.max(0, options.number("power_save_min_interval", 0));
    return new PowerConfig(
        settings.has("ResumeProgram") && settings.has("SuspendProgram"),
        settings.has("ResumeFailProgram"),
        Math.max(minInterval, options.number("power_save_interval", 10)),
        minInterval,
        settings.number("ResumeRate", 300),
        settings.number("SuspendRate", 60),
        options.has("idle_on_node_suspend"),
        options.number("max_powered_nodes", EventQueue.NEVER),
        cluster.version().has(Behavior.BOOTING_NODES_RANK_LOWER));
  }
}
