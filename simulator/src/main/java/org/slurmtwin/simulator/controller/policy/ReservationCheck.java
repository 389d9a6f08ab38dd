package org.slurmtwin.simulator.controller.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.daemon.Signal;
import org.slurmtwin.simulator.controller.daemon.TimeLimitTimer;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Every 5 s while a reservation is active: flags its nodes, and ends or repeats it. */
public final class ReservationCheck {
  private static final int PERIOD = 5;

  /** Fires when pending jobs need new entries, as for a magnetic reservation. */
  public final Signal onEntriesOutdated = new Signal();

  private final DaemonClock clock;
  private final StateStore store;
  private final Reservations reservations;
  private final NodeStates nodes;
  private final RunningJobs running;
  private final JobReviews reviews;
  private final TimeLimitTimer timeLimits;
  private final SchedulerWakeups wakeups;
  private final long overRun;

  /** The runs that have outlasted their reservation, and the second from which each is killed. */
  private final Map<Launch, Long> evicted = new LinkedHashMap<>();

  private final Timer timer;
  private long[] flagged;
  private long[] flaggedMaintained;

  public ReservationCheck(
      JobConfig config,
      DaemonClock clock,
      StateStore store,
      Reservations reservations,
      NodeStates nodes,
      RunningJobs running,
      JobReviews reviews,
      TimeLimitTimer timeLimits,
      SchedulerWakeups wakeups) {
    overRun = config.reservationOverRun();
    this.clock = clock;
    this.store = store;
    this.reservations = reservations;
    this.nodes = nodes;
    this.running = running;
    this.reviews = reviews;
    this.timeLimits = timeLimits;
    this.wakeups = wakeups;
    flagged = nodes.emptySet();
    flaggedMaintained = nodes.emptySet();
    timer = clock.routine(Phase.PING, this::check);
  }

  /** Takes in the saved reservations. */
  public void reload() {
    if (reservations.reload()) {
      onEntriesOutdated.fire();
    }
    wakeups.jobsUpdated();
    flagNodes();
    schedule();
  }

  /** The reservation of that name has been created, changed or deleted. */
  public void changed(String name) {
    store.jobs.all().stream()
        .filter(job -> job.options.reservation().equals(name))
        .forEach(reviews::review);
    reload();
  }

  /** The end of the last one that does not repeat. */
  public long lastEnd() {
    return store.reservations.values().stream()
        .filter(one -> one.period() == 0)
        .mapToLong(Reservation::end)
        .max()
        .orElse(0);
  }

  public List<JobRecord> runningIn(String name) {
    return running.byEnd.toList().stream()
        .map(one -> one.job)
        .filter(job -> job.status.reservation.equals(name))
        .toList();
  }

  /** Takes out the jobs that are still running ResvOverRun after their reservation ended. */
  public List<JobRecord> takeEvicted() {
    if (evicted.isEmpty()) {
      return List.of();
    }
    evicted.keySet().removeIf(launch -> !launch.isCurrent() || running.of(launch.record()) == null);
    List<JobRecord> left =
        evicted.entrySet().stream()
            .filter(one -> one.getValue() <= clock.now())
            .map(one -> one.getKey().record())
            .toList();
    evicted.values().removeIf(time -> time <= clock.now());
    evicted.values().forEach(timeLimits::checkFrom);
    return left;
  }

  private void check() {
    for (Reservation reservation : List.copyOf(store.reservations.values())) {
      if (reservation.end() <= clock.now()) {
        expire(reservation);
      }
    }
    flagNodes();
    wakeups.nodesUpdated();
    schedule();
  }

  private void expire(Reservation reservation) {
    if (!reservation.hasFlag("flex")) {
      long due = Math.max(clock.now(), reservation.end() + overRun);
      runningIn(reservation.name()).forEach(job -> evicted.putIfAbsent(job.launch(), due));
      timeLimits.checkFrom(clock.now());
    }
    if (reservation.period() > 0) {
      store.reservations.put(reservation.name(), reservation.movedBy(reservation.period()));
    } else {
      store.reservations.remove(reservation.name());
    }
    changed(reservation.name());
  }

  private void flagNodes() {
    long[] maintained = nodes.emptySet();
    long[] active = nodes.emptySet();
    for (ResolvedReservation one : reservations.all()) {
      if (one.reservation.start() <= clock.now()) {
        Bits.addAll(active, one.nodes);
        Bits.addAll(one.maintenance ? maintained : active, one.nodes);
      }
    }
    if (!Bits.containsAll(flagged, active)) {
      wakeups.requestPass();
    }
    long[] changed = nodes.emptySet();
    for (int word = 0; word < changed.length; word++) {
      changed[word] = (active[word] ^ flagged[word]) | (maintained[word] ^ flaggedMaintained[word]);
    }
    for (int node = Bits.next(changed, 0); node >= 0; node = Bits.next(changed, node + 1)) {
      int flags =
          (Bits.has(active, node) ? NodeFlag.RESERVED : 0)
              | (Bits.has(maintained, node) ? NodeFlag.MAINTENANCE : 0);
      nodes.change(node, flags, NodeFlag.RESERVED | NodeFlag.MAINTENANCE);
    }
    flagged = active;
    flaggedMaintained = maintained;
  }

  private void schedule() {
    long first =
        store.reservations.values().stream()
            .mapToLong(Reservation::start)
            .min()
            .orElse(EventQueue.NEVER);
    timer.at(clock.nextPeriodic(Phase.PING, first, PERIOD));
  }
}
