package org.slurmtwin.simulator.controller.power;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.simulator.controller.config.PowerConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * When power saving scans the nodes: in the second after a node was updated, and otherwise every
 * power_save_interval and one second. A scan of the second kind is called quiet.
 */
public final class PowerSave {
  /** What lasts as long as the slurmctld process. */
  public static final class State {
    /** The values that scontrol has given SuspendExcNodes and its kin. */
    public final Map<String, String> exclusions = new HashMap<>();

    private long lastScan;

    public State(long t0) {
      lastScan = t0 - 1;
    }
  }

  private final State state;
  private final DaemonClock clock;
  private final NodeTable table;
  private final ExcludedNodes excluded;
  private final DueNodes due;
  private final PowerScan scan;
  private final SchedulerWakeups wakeups;
  private final long minInterval;
  private final long period;
  private final Timer afterUpdate;
  private final Timer nextQuietScan;

  /** The first quiet scan at which a node is due. The run is not over while there is one. */
  private final Timer dueScan;

  public PowerSave(
      PowerConfig config,
      State state,
      DaemonClock clock,
      NodeTable table,
      ExcludedNodes excluded,
      DueNodes due,
      PowerScan scan,
      SchedulerWakeups wakeups) {
    this.state = state;
    this.clock = clock;
    this.table = table;
    this.excluded = excluded;
    this.due = due;
    this.scan = scan;
    this.wakeups = wakeups;
    minInterval = config.minInterval();
    period = config.interval() + 1;
    afterUpdate = clock.routine(Phase.POWER, this::run);
    nextQuietScan = clock.routine(Phase.POWER, this::run);
    dueScan = clock.timer(Phase.POWER, this::run);
  }

  /** The present value of SuspendExcNodes, SuspendExcParts or SuspendExcStates. */
  public String exclusions(String key) {
    return excluded.text(key);
  }

  /** Returns Slurm's refusal, if any. */
  public @Nullable String updateExclusions(AdminCommand.UpdateExclusions command) {
    String refusal = excluded.update(command);
    IntStream.range(0, table.size()).forEach(due::changed);
    wakeups.nodesUpdated();
    return refusal;
  }

  public void nodesUpdated() {
    if (!afterUpdate.isSet()) {
      countQuietScans();

      if (clock.now() > state.lastScan) {
        afterUpdate.onOrAfter(state.lastScan + minInterval + 1);
      }
    }
    long next = due.nextDue();
    if (next < dueScan.second() || next >= EventQueue.NEVER) {
      scheduleDueScan();
    }
    // Whom a count protects depends on other nodes, and only a scan works that out.
    if (excluded.hasCounts() || !due.skipsQuietScans()) {
      nextQuietScan.onOrAfter(state.lastScan + period);
    }
  }

  /** scontrol's power states do not wait for the next second, but for power_save_min_interval. */
  public void scanAtOnce() {
    countQuietScans();
    afterUpdate.at(
        minInterval == 0 ? clock.now() : Math.max(clock.now(), state.lastScan + minInterval + 1));
  }

  /** The quiet scans that were left out have moved the phase all the same. */
  private void countQuietScans() {
    long passed = clock.next(Phase.POWER) - 1;
    state.lastScan += Math.max(0, passed - state.lastScan) / period * period;
  }

  private void run() {
    state.lastScan = clock.now();
    afterUpdate.cancel();
    nextQuietScan.at(due.skipsQuietScans() ? EventQueue.NEVER : clock.now() + period);
    if (excluded.hasCounts()) {
      Arrays.stream(Bits.toArray(excluded.recount())).forEach(due::changed);
    }
    if (due.nextDue() <= clock.now()) {
      scan.run(due);
    }
    scheduleDueScan();
  }

  private void scheduleDueScan() {
    dueScan.at(
        EventQueue.onGrid(Math.max(due.nextDue(), state.lastScan + 1), state.lastScan, period));
  }
}
