package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.PowerConfig;
import org.slurmtwin.simulator.controller.config.PowerTimes;
import org.slurmtwin.simulator.controller.power.DueNodes;
import org.slurmtwin.simulator.controller.power.ExcludedNodes;
import org.slurmtwin.simulator.controller.power.PowerSave;
import org.slurmtwin.simulator.controller.power.PowerScan;
import org.slurmtwin.simulator.controller.power.PowerSchedule;
import org.slurmtwin.simulator.controller.power.RateLimit;
import org.slurmtwin.simulator.controller.shortcut.PowerDeadlines;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.controller.slurmd.PingRounds;
import org.slurmtwin.simulator.controller.slurmd.Reboots;
import org.slurmtwin.simulator.controller.slurmd.Registrations;

/** Builds the loops that watch nodes and switch them on and off. */
final class NodeWiring {
  final PingRounds pings;
  final Registrations registrations;
  final Reboots reboots;

  /** Null without power saving. */
  final @Nullable PowerSave power;

  NodeWiring(StateWiring s, JobWiring jobs) {
    var times = new PowerTimes(s.table, s.config.power());
    power = s.config.power().enabled() ? powerSave(s, jobs, times) : null;
    pings =
        new PingRounds(
            s.config.nodes(), s.process.pings(), s.clock, s.rpc, s.nodes, s.health, jobs.failures);
    reboots = new Reboots(times, s.clock, s.rpc, s.store, s.nodes, jobs.suspensions);
    s.wakeups.onNodeUpdate.subscribe(reboots::nodesUpdated);
    registrations =
        new Registrations(
            s.config.nodes(),
            times,
            s.clock,
            s.bus,
            s.rpc,
            s.nodes,
            s.health,
            s.running,
            jobs.failures,
            reboots,
            s.wakeups);
  }

  private static PowerSave powerSave(StateWiring s, JobWiring jobs, PowerTimes times) {
    PowerConfig config = s.config.power();
    var excluded = new ExcludedNodes(s.process.power().exclusions, s.bus, s.nodes);
    var schedule = new PowerSchedule(times, s.nodes, excluded, jobs.suspensions);
    var resumes = new RateLimit(config.resumeRate(), config.interval(), s.clock.now());
    var suspends = new RateLimit(config.suspendRate(), config.interval(), s.clock.now());
    DueNodes due =
        s.uses(Shortcut.POWER_DEADLINES)
            ? new PowerDeadlines(schedule, s.nodes, resumes, suspends)
            : DueNodes.byLookingAtAll(schedule, s.table.size());
    var scan =
        new PowerScan(
            config,
            s.clock,
            s.bus,
            s.rpc,
            s.nodes,
            jobs.allocations,
            jobs.failures,
            resumes,
            suspends);
    var power =
        new PowerSave(config, s.process.power(), s.clock, s.table, excluded, due, scan, s.wakeups);
    s.nodes.reportToPowerSaving(due::changed);
    s.wakeups.onNodeUpdate.subscribe(power::nodesUpdated);
    return power;
  }
}
