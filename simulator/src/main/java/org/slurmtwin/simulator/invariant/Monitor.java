package org.slurmtwin.simulator.invariant;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.result.Summary;

/** Holds one run to its invariants. Each is reported the first time that it breaks. */
@Internal
public final class Monitor implements SimulationListener {
  /** The name under which an exception from the engine, a policy or an autoscaler is reported. */
  public static final String RUNS = "runs-to-its-end";

  private static final int EVENTS_KEPT = 15;

  private record Watched(String name, Check check) {}

  private static final class Endless extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final long seed;
  private final RunState state;
  private final List<Watched> watched = new ArrayList<>();
  private final List<Violation> violations = new ArrayList<>();
  private final Deque<Event> recent = new ArrayDeque<>();

  public Monitor(Scenario scenario, List<Invariant> invariants) {
    seed = scenario.seed();
    state = new RunState(scenario.cluster());
    invariants.forEach(it -> watched.add(new Watched(it.name(), it.checks().apply(scenario))));
  }

  /** Plays a scenario to its end, and returns what broke. */
  public static List<Violation> play(Scenario scenario, List<Invariant> invariants) {
    var monitor = new Monitor(scenario, invariants);
    try {
      monitor.end(
          Simulation.of(scenario).listen(monitor).listen(event -> monitor.stopIfEndless()).run());
    } catch (Endless e) {
      return monitor.violations();
    } catch (InputException | CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      String place =
          Arrays.stream(e.getStackTrace())
              .filter(frame -> !frame.getClassName().matches("(java|jdk|com\\.google)\\..*"))
              .findFirst()
              .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
              .orElse("");
      monitor.report(RUNS, new Breach(place, e.toString()));
    }
    return monitor.violations();
  }

  @Override
  public boolean wantsNodeStates() {
    return true;
  }

  @Override
  public void on(Event event) {
    if (event.time() != state.now()) {
      each(check -> check.settle(state));
    }
    state.on(event);
    if (!(event instanceof Event.Fragmented
        || event instanceof Event.GpusSampled
        || event instanceof WorldEvent.JobPlaced)) {
      recent.addLast(event);
    }
    if (recent.size() > EVENTS_KEPT) {
      recent.removeFirst();
    }
    each(check -> check.on(event, state));
  }

  /** Runs the checks that judge the finished run. */
  public void end(Summary summary) {
    each(check -> check.settle(state));
    each(check -> check.end(summary, state));
  }

  public RunState state() {
    return state;
  }

  public List<Violation> violations() {
    return List.copyOf(violations);
  }

  /** The latest events, one a line. */
  public List<String> lastEvents() {
    return recent.stream().map(EventText::of).toList();
  }

  private void stopIfEndless() {
    if (!violations.isEmpty()
        && violations.get(violations.size() - 1).kind().equals(JobsEnd.ENDLESS)) {
      throw new Endless();
    }
  }

  private void each(Consumer<Check> step) {
    for (int i = 0; i < watched.size(); i++) {
      try {
        step.accept(watched.get(i).check());
      } catch (AssertionError broken) {
        report(watched.remove(i--).name(), broken);
      }
    }
  }

  private void report(String invariant, AssertionError broken) {
    String kind = broken instanceof Breach breach ? breach.kind() : "";
    String message = String.valueOf(broken.getMessage());
    violations.add(new Violation(invariant, kind, message, state.now(), seed, lastEvents()));
  }
}
