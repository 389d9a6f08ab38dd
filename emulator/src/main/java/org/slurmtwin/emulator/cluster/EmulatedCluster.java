package org.slurmtwin.emulator.cluster;

import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.Users;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;

/** The simulation that the commands act on. Use it only inside {@link #locked}. */
public final class EmulatedCluster {
  private final ReentrantLock lock = new ReentrantLock();
  private final Scenario scenario;
  private final Simulation simulation;
  private final User user;
  private final ClusterView view;
  private @Nullable String warning;

  /** The simulation must not have been played yet. */
  public EmulatedCluster(Scenario scenario, Simulation simulation, User user) {
    this.scenario = scenario;
    this.simulation = simulation;
    this.user = user;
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
      simulation.advanceTo(simulation.now());
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  public Scenario scenario() {
    return scenario;
  }

  public Simulation simulation() {
    return simulation;
  }

  public ClusterView view() {
    return view;
  }

  public User user() {
    return user;
  }

  /** Carries out an scontrol or scancel line now, and returns Slurm's message if it refuses. */
  public Optional<String> command(String line) {
    warning = null;
    simulation.apply(line);
    return Optional.ofNullable(warning)
        .filter(text -> text.startsWith(line + ": "))
        .map(text -> text.substring(line.length() + 2));
  }
}
