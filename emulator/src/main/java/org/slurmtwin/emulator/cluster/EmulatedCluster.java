package org.slurmtwin.emulator.cluster;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.Users;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.world.WorldControl;

/**
 * The simulation that the commands act on. Use it only inside {@link #locked}. A method that waits
 * lets others in meanwhile, and throws {@link CancellationException} if the cluster is closed.
 */
public final class EmulatedCluster {
  /** How often a wait looks at what no event tells of, such as a caller that was killed. */
  private static final long POLL_NANOS = 100_000_000;

  private static final long SHORTEST_WAIT_NANOS = 1_000_000;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final Clock clock = new Clock();
  private final Scenario scenario;
  private final Simulation simulation;
  private final WorldControl control;
  private final Player player;
  private final User user;
  private final ClusterView view;
  private @Nullable Tokens tokens;
  private @Nullable String warning;
  private boolean closed;

  /** The simulation must not have been played yet. Its clock stands until it is given a speed. */
  public EmulatedCluster(Scenario scenario, Simulation simulation, User user) {
    this.scenario = scenario;
    this.simulation = simulation;
    this.user = user;
    control = simulation.worldControl();
    player = new Player(simulation, control, clock);
    view = ClusterView.of(simulation, scenario);
    view.users().add(new Users.User(user.name(), (int) user.uid(), user.group(), (int) user.gid()));
    simulation.listen(
        event -> {
          if (event instanceof Event.Warning refused) {
            warning = refused.message();
          }
        });
  }

  /** Runs the work alone, with the simulation played up to the present. */
  public <T> T locked(Supplier<T> work) {
    lock.lock();
    try {
      if (lock.getHoldCount() == 1) {
        catchUp();
      }
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** As {@link #locked}, for news from a real process. It is dropped if the cluster is closed. */
  public void update(Runnable change) {
    lock.lock();
    try {
      if (!closed) {
        catchUp();
        change.run();
        settle();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Lets others in while the work blocks. */
  public <T> T unlocked(Supplier<T> work) {
    int holds = lock.getHoldCount();
    for (int i = 0; i < holds; i++) {
      lock.unlock();
    }
    try {
      return work.get();
    } finally {
      for (int i = 0; i < holds; i++) {
        lock.lock();
      }
    }
  }

  public void unlocked(Runnable work) {
    var unused =
        unlocked(
            () -> {
              work.run();
              return true;
            });
  }

  /** Plays what follows at once from a change, and wakes those who wait. */
  public void settle() {
    player.play(simulation.now());
    changed.signalAll();
  }

  public void await(BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      pause(POLL_NANOS);
    }
  }

  /** Waits until anything changes or a moment has passed, unless it is done already. */
  public void awaitChange(BooleanSupplier done) {
    if (!done.getAsBoolean()) {
      pause(POLL_NANOS);
    }
  }

  /** Waits for so many simulated seconds, or not at all if the clock stands. */
  public void sleep(long seconds) {
    long end = simulation.now() + seconds;
    control.at(end, () -> {});
    await(() -> simulation.now() >= end || clock.speed() == 0);
  }

  /**
   * Call it before a request that may end the caller's own job. On real Slurm the answer reaches
   * the command before the job's SIGTERM does, and submitit counts on that when it requeues itself.
   */
  public void shieldFromOwnJob(Call call) {
    if (call.variable("SLURM_JOB_ID").isPresent() && view.controllerFailure().isEmpty()) {
      unlocked(() -> call.client().onSignal(signal -> {}));
    }
  }

  /** Waits as a client does. Returns Slurm's words for why no controller answered. */
  public Optional<String> awaitController() {
    return request(() -> {});
  }

  /** The same for a request, which a controller may still carry out after a time-out. */
  public Optional<String> request(Runnable request) {
    Optional<String> failure = view.controllerFailure();
    if (failure.isEmpty()) {
      request.run();
      return failure;
    } else if (clock.speed() == 0) {
      return failure;
    }
    var outcome = new AtomicReference<Optional<String>>();
    control.send(
        () -> {
          request.run();
          outcome.compareAndSet(null, Optional.empty());
        },
        message -> outcome.compareAndSet(null, Optional.of(message)));
    await(() -> outcome.get() != null);
    return requireNonNull(outcome.get());
  }

  /** Carries out an scontrol or scancel line now, and returns Slurm's message if it refuses. */
  public Optional<String> command(String line) {
    warning = null;
    simulation.apply(line);
    settle();
    return Optional.ofNullable(warning)
        .filter(text -> text.startsWith(line + ": "))
        .map(text -> text.substring(line.length() + 2));
  }

  /** Applies a scenario's event. Throws {@link IllegalArgumentException} if it is refused. */
  public void apply(String line) {
    command(line)
        .ifPresent(
            refusal -> {
              throw new IllegalArgumentException(refusal);
            });
  }

  /** Moves the clock on. It stops for real processes as {@link Clock#holdFor} says. */
  public void advance(long seconds) {
    checkState(!simulation.isFinished(), "the simulation has finished");
    long target = simulation.now() + seconds;
    while (true) {
      player.playTowards(target, true);
      clock.jumpTo(simulation.now());
      changed.signalAll();
      if (simulation.now() >= target) {
        return;
      }
      pause(clock.isHeld() ? POLL_NANOS : SHORTEST_WAIT_NANOS);
    }
  }

  /** Lets the clock run in real time from that simulated second on. */
  public void startClock(double second) {
    clock.set(second, 1);
    catchUp();
  }

  public void setSpeed(double speed) {
    checkArgument(speed >= 0 && speed <= 1e6, "a speed is from 0 to 1000000");
    clock.set(clock.exact(), speed);
    changed.signalAll();
  }

  /** Plays each second when it is due, until the cluster is closed. */
  public void keepTime() {
    lock.lock();
    try {
      while (true) {
        pause(clock.nanosUntil(simulation.now() + 1));
      }
    } catch (CancellationException over) {
      // closed
    } finally {
      lock.unlock();
    }
  }

  public void close() {
    lock.lock();
    try {
      closed = true;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** The review runs after each second that is played, between two steps. */
  public void afterEachPlay(Runnable review) {
    player.afterEachPlay(review);
  }

  public Scenario scenario() {
    return scenario;
  }

  public Simulation simulation() {
    return simulation;
  }

  public WorldControl control() {
    return control;
  }

  public Clock clock() {
    return clock;
  }

  public ClusterView view() {
    return view;
  }

  /** Made at first use, since a key is slow to draw. */
  public Tokens tokens() {
    if (tokens == null) {
      tokens = new Tokens(user.name());
    }
    return tokens;
  }

  public User user() {
    return user;
  }

  @SuppressWarnings("WaitNotInLoop") // its callers loop
  private void pause(long nanos) {
    try {
      if (!closed) {
        var unused = changed.awaitNanos(Math.max(SHORTEST_WAIT_NANOS, nanos));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the call was interrupted");
    }
    if (closed) {
      throw new CancellationException("slurmtwin emulate has ended");
    }
    catchUp();
  }

  private void catchUp() {
    if (!closed && !simulation.isFinished() && player.catchUp()) {
      changed.signalAll();
    }
  }
}
