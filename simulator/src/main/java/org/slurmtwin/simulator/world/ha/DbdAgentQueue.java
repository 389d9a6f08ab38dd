package org.slurmtwin.simulator.world.ha;

import java.util.OptionalLong;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;

/** The records that the controller keeps in memory while no slurmdbd takes them. */
final class DbdAgentQueue implements SimulationListener {
  /** One for the job and one for its batch step, at the start and again at the end. */
  private static final int RECORDS_AN_EVENT = 2;

  /** Real controllers delivered 6 to 10 s after slurmdbd's return. */
  private static final int RECONNECT = 8;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final ControllerHosts hosts;
  private final Runnable afterExit;
  private final Timer delivery;
  private final Timer exit;
  private final long capacity;
  private final boolean exitsWhenFull;
  private boolean held;
  private long heldSince;
  private long queued;
  private long lost;

  DbdAgentQueue(
      EventQueue eventQueue,
      EventBus bus,
      ControllerHosts hosts,
      Cluster cluster,
      Runnable afterExit) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.hosts = hosts;
    this.afterExit = afterExit;
    delivery = eventQueue.routine(Phase.COMMAND, this::end);
    exit = eventQueue.timer(Phase.COMMAND, this::exit);

    Settings settings = cluster.settings();
    long usual = 2 * settings.number("MaxJobCount", 10_000) + 4L * cluster.nodes().size();
    long given = settings.number("MaxDBDMsgs", 0);
    capacity = Math.max(10_000, given > 0 ? given : usual);
    exitsWhenFull =
        settings
            .options("SlurmctldParameters")
            .text("max_dbd_msg_action", "")
            .equalsIgnoreCase("exit");
  }

  OptionalLong heldSince() {
    return held ? OptionalLong.of(heldSince) : OptionalLong.empty();
  }

  void setHeld(boolean isHeld) {
    heldSince = held ? heldSince : eventQueue.now();
    held |= isHeld;
    delivery.at(isHeld ? EventQueue.NEVER : eventQueue.now() + RECONNECT);
  }

  /** The controller has died, and its memory with it. */
  void lose() {
    lost += queued;
    report();
  }

  void end() {
    held = false;
    report();
  }

  @Override
  public void on(Event event) {
    boolean recorded =
        event instanceof Event.JobStarted
            || (event instanceof Event.JobEnded ended && ended.run().end() != JobRun.NEVER);
    if (held && recorded) {
      long taken = Math.min(RECORDS_AN_EVENT, capacity - queued);
      queued += taken;
      lost += RECORDS_AN_EVENT - taken;
      if (queued == capacity && exitsWhenFull) {
        exit.at(event.time());
      }
    }
  }

  private void exit() {
    if (hosts.inCharge() >= 0) {
      bus.warn("slurmctld exits, as its queue for slurmdbd is full");
      hosts.exit();
      afterExit.run();
    }
  }

  private void report() {
    if (queued + lost > 0) {
      bus.emit(new WorldEvent.RecordsQueued(eventQueue.now(), queued, lost));
    }
    queued = 0;
    lost = 0;
  }
}
