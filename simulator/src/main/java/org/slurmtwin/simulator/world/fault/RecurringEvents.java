package org.slurmtwin.simulator.world.fault;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.world.random.PoissonFaults;
import org.slurmtwin.simulator.world.random.RandomStream;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Events that come again and again at random, and faults that end by themselves. */
public final class RecurringEvents implements SimulationListener {
  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final RandomStream random;
  private final PoissonFaults poissonFaults;
  private final Consumer<Action> carryOut;

  /** When the faults in force will end; a later fault of the same kind prolongs an earlier one. */
  private final Map<Action, Long> ends = new HashMap<>();

  private long latestEnd;
  private long latestEndAtLastProgress;
  private boolean listening;

  public RecurringEvents(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      RandomStream random,
      PoissonFaults poissonFaults,
      Consumer<Action> carryOut) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.random = random;
    this.poissonFaults = poissonFaults;
    this.carryOut = carryOut;
  }

  /** Applies an action now; if it {@link Action#canEnd}, it is undone after {@code lasts}. */
  public void applyOnce(Action action, Distribution lasts) {
    apply(action, Optional.of(lasts), random.of(action.toString()).roll(eventQueue.now()));
    latestEndAtLastProgress = latestEnd;
  }

  /** Applies an action at this rate from now on. Each of a fault's targets is struck by itself. */
  public void repeat(Action action, double perHour, Optional<Distribution> lasts) {
    if (!listening) {
      listening = true;
      bus.add(this);
    }
    for (Action single : perHour > 0 ? split(action) : List.<Action>of()) {
      RandomStream own = random.of(nameOf(single));
      RandomStream lengths = own.of("for");
      BooleanSupplier inject =
          () -> {
            apply(single, lasts, lengths.roll(eventQueue.now()));
            return true;
          };
      poissonFaults.clock(own, perHour, inject).arm();
    }
  }

  public long latestEnd() {
    return latestEnd;
  }

  /**
   * When the faults end that a run must wait for. Those that began after the last job came or went
   * do not count, or random faults would keep a stuck run going for ever.
   */
  public long lastAppointment() {
    return latestEndAtLastProgress;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded || event instanceof Event.JobSubmitted) {
      latestEndAtLastProgress = latestEnd;
    }
  }

  private void apply(Action action, Optional<Distribution> lasts, double draw) {
    carryOut.accept(action);
    if (lasts.isPresent() && action instanceof Action.Fault fault && fault.canEnd()) {
      long end = ends.merge(fault, eventQueue.now() + lasts.get().quantile(draw), Math::max);
      latestEnd = Math.max(latestEnd, end);
      Runnable undo =
          () -> {
            if (ends.remove(fault, end)) {
              undo(fault);
            }
          };
      eventQueue.routine(Phase.COMMAND, undo).at(end);
    }
  }

  /** A cloud node is not restored: it gets a new VM when Slurm next wants one. */
  private void undo(Action.Fault fault) {
    FaultType opposite = fault.type().opposite().orElseThrow();
    List<String> names =
        namesOf(fault).stream()
            .filter(name -> opposite != FaultType.RESTORE || !isCloudNode(name))
            .toList();
    if (!names.isEmpty() || opposite.target() == FaultType.Target.NOTHING) {
      carryOut.accept(new Action.Fault(opposite, Hostlist.of(names)));
    }
  }

  private List<String> namesOf(Action.Fault fault) {
    return FaultTargets.expand(
        fault.type().target(), fault.targets(), controller.table().cluster());
  }

  private boolean isCloudNode(String name) {
    NodeTable table = controller.table();
    int node = table.indexOf(name);
    return node >= 0 && table.spec(node).state() == NodeSpec.InitialState.CLOUD;
  }

  private List<Action> split(Action action) {
    if (!(action instanceof Action.Fault fault) || fault.targets().isEmpty()) {
      return List.of(action);
    }
    return namesOf(fault).stream()
        .<Action>map(name -> new Action.Fault(fault.type(), Hostlist.of(List.of(name))))
        .toList();
  }

  /** Names the action's random stream, so it must be the same in every variant of the scenario. */
  private static String nameOf(Action action) {
    return action instanceof Action.Reconfigure ? "reconfigure" : action.toString();
  }
}
