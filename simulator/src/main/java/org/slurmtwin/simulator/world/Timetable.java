package org.slurmtwin.simulator.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Events that come again and again at random, and faults that end by themselves. */
public final class Timetable implements SimulationListener {
  private final World world;

  /** When the faults in force will end; a later fault of the same kind prolongs an earlier one. */
  private final Map<Action, Long> ends = new HashMap<>();

  private long latestEnd;
  private long latestEndAtLastProgress;
  private boolean listening;

  Timetable(World world) {
    this.world = world;
  }

  /** Applies an action now; if it {@link Action#canEnd}, it is undone after {@code lasts}. */
  public void applyOnce(Action action, Distribution lasts) {
    apply(action, Optional.of(lasts), world.dice.of(action.toString()).roll(world.agenda.now()));
    latestEndAtLastProgress = latestEnd;
  }

  /** Applies an action at this rate from now on. Each of a fault's targets is struck by itself. */
  public void repeat(Action action, double perHour, Optional<Distribution> lasts) {
    if (!listening) {
      listening = true;
      world.feed.add(this);
    }
    for (Action single : perHour > 0 ? split(action) : List.<Action>of()) {
      Dice dice = world.dice.of(nameOf(single));
      Dice lengths = dice.of("for");
      BooleanSupplier strike =
          () -> {
            apply(single, lasts, lengths.roll(world.agenda.now()));
            return true;
          };
      world.hazards.clock(dice, perHour, strike).arm();
    }
  }

  long latestEnd() {
    return latestEnd;
  }

  /** Faults that begin after the last progress do not count, or a stuck run would never stop. */
  long lastAppointment() {
    return latestEndAtLastProgress;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded || event instanceof Event.JobSubmitted) {
      latestEndAtLastProgress = latestEnd;
    }
  }

  private void apply(Action action, Optional<Distribution> lasts, double draw) {
    world.apply(action);
    if (lasts.isPresent() && action instanceof Action.Fault fault && fault.canEnd()) {
      long end = ends.merge(fault, world.agenda.now() + lasts.get().quantile(draw), Math::max);
      latestEnd = Math.max(latestEnd, end);
      Runnable undo =
          () -> {
            if (ends.remove(fault, end)) {
              undo(fault);
            }
          };
      world.agenda.routine(Phase.COMMAND, undo).at(end);
    }
  }

  /** A cloud node is not restored: it gets a new VM when Slurm next wants one. */
  private void undo(Action.Fault fault) {
    Verb opposite = fault.verb().opposite().orElseThrow();
    List<String> names =
        world.strikes.namesOf(opposite.target(), fault.targets()).stream()
            .filter(name -> opposite != Verb.RESTORE || !isCloudNode(name))
            .toList();
    if (!names.isEmpty() || opposite.target() == Verb.Target.NOTHING) {
      world.apply(new Action.Fault(opposite, Hostlist.of(names)));
    }
  }

  private boolean isCloudNode(String name) {
    NodeTable table = world.controller.table();
    int node = table.indexOf(name);
    return node >= 0 && table.spec(node).state() == NodeSpec.InitialState.CLOUD;
  }

  private List<Action> split(Action action) {
    if (!(action instanceof Action.Fault fault) || fault.targets().isEmpty()) {
      return List.of(action);
    }
    return world.strikes.namesOf(fault.verb().target(), fault.targets()).stream()
        .<Action>map(name -> new Action.Fault(fault.verb(), Hostlist.of(List.of(name))))
        .toList();
  }

  /** A text that is the same in every variant of the scenario. */
  private static String nameOf(Action action) {
    return action instanceof Action.Reconfigure ? "reconfigure" : action.toString();
  }
}
