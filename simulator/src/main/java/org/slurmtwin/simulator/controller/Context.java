package org.slurmtwin.simulator.controller;

import java.time.Instant;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Feed;
import org.slurmtwin.simulator.engine.TimerGroup;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * What every part of one running daemon works with.
 *
 * @param epoch the Unix time of second 0
 */
record Context(
    TimerGroup timers,
    Cadence cadence,
    Feed feed,
    Outside outside,
    StateStore store,
    Changes changes,
    NodeTable table,
    Selector selector,
    long epoch) {

  long now() {
    return timers.now();
  }

  Cluster cluster() {
    return table.cluster();
  }

  Settings settings() {
    return cluster().settings();
  }

  Settings schedulerParameters() {
    return settings().options("SchedulerParameters");
  }

  boolean has(Behavior behavior) {
    return cluster().version().has(behavior);
  }

  /** A global key in seconds, where INFINITE is {@link Agenda#NEVER}. */
  long seconds(String key, long fallback) {
    return Math.min(settings().number(key, fallback), Agenda.NEVER);
  }

  /** Reads a moment such as {@code now+60}. */
  long moment(String text) {
    return moment(text, now());
  }

  /** The same, as it was meant at another time. */
  long moment(String text, long typedAt) {
    return SlurmTimes.parse(text, Instant.ofEpochSecond(epoch + typedAt)).getEpochSecond() - epoch;
  }

  long[] noNodes() {
    return new long[table.words()];
  }
}
