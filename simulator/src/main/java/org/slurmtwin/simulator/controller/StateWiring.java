package org.slurmtwin.simulator.controller;

import org.slurmtwin.simulator.controller.config.ControllerConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.daemon.TimeLimitTimer;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.controller.state.JobCounts;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.controller.state.PendingReasons;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Selector;

/** Builds a daemon's settings, its clock, and its view of jobs and nodes. */
final class StateWiring {
  final ControllerSetup setup;
  final ProcessState process;
  final EventBus bus;
  final NodeRpc rpc;
  final StateStore store;
  final NodeTable table;
  final ControllerConfig config;
  final DaemonClock clock;
  final SchedulerWakeups wakeups = new SchedulerWakeups();
  final StateChanges changes = new StateChanges();
  final JobCounts counts = new JobCounts();
  final TimeLimitTimer timeLimitTimer;
  final Selector selector;
  final Partitions partitions;
  final JobQueue queue;
  final JobReviews reviews;
  final PendingReasons reasons;
  final RunningJobs running;
  final NodeStates nodes;
  final NodeHealth health;
  final NodeSelection selection;

  StateWiring(
      ControllerSetup setup,
      ProcessState process,
      EventQueue eventQueue,
      EventBus bus,
      NodeRpc rpc,
      StateStore store,
      NodeTable table) {
    this.setup = setup;
    this.process = process;
    this.bus = bus;
    this.rpc = rpc;
    this.store = store;
    this.table = table;
    config = ControllerConfig.of(table.cluster());
    selector = new Selector(table);
    // Placement leaves bf_busy_nodes to backfill, which models it.
    selector.notModelled().stream()
        .filter(note -> !note.endsWith("=bf_busy_nodes"))
        .forEach(bus::notModelled);
    config.notModelled().forEach(bus::notModelled);
    clock = new DaemonClock(eventQueue, process.t0(), setup.epoch());
    timeLimitTimer = new TimeLimitTimer(clock);
    partitions = new Partitions(table, config.preempt());
    queue = new JobQueue(partitions.size(), changes);
    reviews = new JobReviews(changes);
    reasons = new PendingReasons(clock, bus, changes);
    running = new RunningJobs(table, changes);
    nodes = new NodeStates(table, running.load, clock, bus, store, wakeups, changes);
    health = new NodeHealth(config.nodes(), clock, nodes, wakeups);
    selection = new NodeSelection(selector, nodes, config.power());
  }

  boolean uses(Shortcut shortcut) {
    return setup.shortcuts().contains(shortcut);
  }
}
