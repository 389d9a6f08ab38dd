package org.slurmtwin.simulator.world.ha;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.Event;

/** The machines that may run slurmctld: which is in charge, takeover by a backup, and hand-back. */
public final class ControllerHosts {
  /** Those who follow the daemons' comings and goings. */
  public interface Observer {
    /** The daemon in charge still answers. */
    default void controllerStopping() {}

    default void controllerStopped(boolean cleanly) {}

    /** A daemon has taken charge, or has been reconfigured. */
    default void controllerStarted() {}
  }

  /** Who answers a client. */
  enum Listener {
    IN_CHARGE,
    /** A primary that has its port open but does not act yet. */
    STARTING,
    STANDBY,
    /** It takes connections and writes its heartbeat, but does nothing else. */
    HUNG,
    NOBODY
  }

  private record Queued(Runnable request, Runnable onDropped) {}

  private static final int FIRST_PING = 6;
  private static final int HAND_BACK = 29;
  private static final int TAKEOVER_ON_REQUEST = 3;
  private static final int NONE = -1;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final boolean sharedState;
  private final List<String> names;
  private final long timeout;
  private final long[] upSince;
  private final List<Queued> queued = new ArrayList<>();
  private final Timer takeover;
  private final Timer handBack;
  private int inCharge = NONE;
  private int starting = NONE;
  private int hung = NONE;

  /** Without shared state, the host whose disk has the latest. */
  private int stateHolder;

  private boolean storageUp = true;
  private long tookCharge;
  private long lostAt;
  private int term;
  private Observer observer = new Observer() {};

  public ControllerHosts(
      EventQueue eventQueue, EventBus bus, Controller controller, boolean sharedState) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.sharedState = sharedState;
    Cluster cluster = controller.table().cluster();
    names = cluster.controllers();
    timeout = cluster.settings().number("SlurmctldTimeout", 120);
    upSince = new long[names.size()];
    Arrays.fill(upSince, EventQueue.NEVER);
    takeover = eventQueue.timer(Phase.REGISTER, () -> takeCharge(firstStandby()));
    handBack = eventQueue.timer(Phase.LIMIT_CHECK, () -> takeCharge(starting));
  }

  public void observe(Observer observer) {
    this.observer = observer;
  }

  public List<String> names() {
    return names;
  }

  /** SlurmctldTimeout. */
  public long timeout() {
    return timeout;
  }

  /** Numbers the runs of slurmctld, so that answers meant for an earlier one can be dropped. */
  public int term() {
    return term;
  }

  /** The rank of the host in charge, from 0; -1 if none is. */
  public int inCharge() {
    return inCharge;
  }

  public long tookCharge() {
    return tookCharge;
  }

  public boolean isUp(int host) {
    return upSince[host] != EventQueue.NEVER;
  }

  public boolean answers(int host) {
    return isUp(host) && host != hung;
  }

  public boolean isStorageUp() {
    return storageUp;
  }

  /** No controller can start or take over without its state. One that is in charge stays so. */
  void setStorageUp(boolean up) {
    storageUp = up;
    controller.setStateWritable(up);
    if (up && listener() == Listener.STANDBY && firstStandby() == 0) {
      takeCharge(0);
    } else {
      planTakeover();
    }
  }

  /** The host has a new, empty disk. */
  void wipe(int host) {
    stateHolder = stateHolder == host ? NONE : stateHolder;
  }

  void hang(int host) {
    if (host == inCharge) {
      stop(false);
      hung = host;
    } else if (host != hung) {
      crash(host);
    }
  }

  /** StateSaveLocation is emptied, and the daemon in charge restarts on it. */
  public void loseState() {
    int host = inCharge;
    stop(false);
    controller.loseState();
    if (host != NONE) {
      takeCharge(host);
    }
  }

  /** The daemon in charge ends of its own accord. */
  void exit() {
    upSince[inCharge] = EventQueue.NEVER;
    stop(true);
    planTakeover();
  }

  Listener listener() {
    if (inCharge != NONE) {
      return Listener.IN_CHARGE;
    } else if (hung != NONE) {
      return Listener.HUNG;
    }
    return starting != NONE
        ? Listener.STARTING
        : firstStandby() != NONE ? Listener.STANDBY : Listener.NOBODY;
  }

  /** When a starting controller will act. */
  long actsAt() {
    return handBack.second();
  }

  /** Leaves a request on the port of a starting controller, which drops it if it never acts. */
  void enqueue(Runnable request, Runnable onDropped) {
    queued.add(new Queued(request, onDropped));
  }

  private void emptyQueue(Function<Queued, Runnable> fate) {
    List<Queued> requests = List.copyOf(queued);
    queued.clear();
    requests.forEach(request -> fate.apply(request).run());
  }

  public void restore(int host) {
    if (host == hung) {
      crash(host);
    } else if (isUp(host)) {
      return;
    }
    upSince[host] = eventQueue.now();
    if (inCharge > host || starting > host) {
      // The backup stops at once, but the primary still waits out its time-out for that.
      stop(true);
      starting = host;
      handBack.at(eventQueue.now() + HAND_BACK);
    } else if (host == 0) {
      takeCharge(host);
    } else {
      planTakeover();
    }
  }

  void crash(int host) {
    upSince[host] = EventQueue.NEVER;
    if (host == inCharge) {
      stop(false);
    } else if (host == hung) {
      hung = NONE;
      lostAt = eventQueue.now();
    } else if (host == starting) {
      starting = NONE;
      handBack.cancel();
      emptyQueue(Queued::onDropped);
    }
    planTakeover();
  }

  /** {@code scontrol takeover}. Returns false if there is no backup to take over. */
  public boolean yieldToBackup() {
    if (starting != NONE || firstStandby() == NONE) {
      return false;
    }
    if (inCharge != NONE || hung != NONE) {
      upSince[Math.max(inCharge, hung)] = EventQueue.NEVER;
    }
    hung = NONE;
    stop(true);
    takeover.at(eventQueue.now() + TAKEOVER_ON_REQUEST);
    return true;
  }

  /** The daemon restarts in place, on another configuration. */
  public void reconfigure(Cluster changed) {
    term++;
    tookCharge = eventQueue.now();
    controller.reconfigure(changed);
    observer.controllerStarted();
  }

  private void stop(boolean cleanly) {
    if (inCharge != NONE) {
      observer.controllerStopping();
      controller.stop(cleanly);
      observer.controllerStopped(cleanly);
      bus.emit(new Event.ControllerChanged(eventQueue.now(), names.get(inCharge), false));
      inCharge = NONE;
      lostAt = eventQueue.now();
      term++;
    }
  }

  private void takeCharge(int host) {
    takeover.cancel();
    if (!storageUp || host == NONE) {
      starting = NONE;
      emptyQueue(Queued::onDropped);
      return;
    }
    if (hung != NONE) {
      upSince[hung] = EventQueue.NEVER;
      hung = NONE;
    }
    if (!sharedState && host != stateHolder) {
      stateHolder = host;
      controller.loseState();
    }
    for (int other = host + 1; starting != NONE && other < upSince.length; other++) {
      upSince[other] = isUp(other) ? eventQueue.now() : EventQueue.NEVER; // its pings begin afresh
    }
    starting = NONE;
    inCharge = host;
    tookCharge = eventQueue.now();
    bus.emit(new Event.ControllerChanged(eventQueue.now(), names.get(host), true));
    controller.start(host == 0 ? Controller.Start.PRIMARY : Controller.Start.BACKUP);
    observer.controllerStarted();
    emptyQueue(Queued::request);
  }

  /**
   * A backup takes over at its first ping that comes more than SlurmctldTimeout after the primary's
   * last sign of life, be that an answer or a heartbeat.
   */
  private void planTakeover() {
    int backup = firstStandby();
    if (listener() != Listener.STANDBY || timeout == 0) {
      takeover.cancel();
      return;
    }
    if (!storageUp || !sharedState) {
      takeover.cancel();
      bus.warn(names.get(backup) + " does not take over, as it cannot read the heartbeat file");
      return;
    }
    long pingPeriod = Math.max(1, timeout / 3);
    long firstPing = upSince[backup] + FIRST_PING;
    long heartbeatPeriod = Math.max(1, Math.min(timeout / 4, 30));
    long lastSign =
        LongStream.of(
                upSince[backup],
                lastOnGrid(firstPing, pingPeriod),
                lastOnGrid(tookCharge, heartbeatPeriod),
                lastOnGrid(tookCharge, timeout))
            .max()
            .orElseThrow();
    takeover.at(
        EventQueue.onGrid(
            Math.max(eventQueue.now(), lastSign + timeout + 1), firstPing, pingPeriod));
  }

  private long lastOnGrid(long origin, long period) {
    return lostAt - Math.floorMod(lostAt - origin, period);
  }

  private int firstStandby() {
    for (int host = 0; host < upSince.length; host++) {
      if (answers(host) && host != inCharge) {
        return host;
      }
    }
    return NONE;
  }
}
