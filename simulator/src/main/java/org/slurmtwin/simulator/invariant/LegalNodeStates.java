package org.slurmtwin.simulator.invariant;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.event.WorldEvent;

/** Nodes go round the power cycle in its order, and closed or unpowered ones get no work. */
final class LegalNodeStates implements Check {
  private static final Pattern CLOSED =
      Pattern.compile("^down|^future|\\+drain|\\+fail|\\+powering_down");

  private enum Power {
    OFF,
    RISING,
    ON,
    FALLING;

    /** A machine may also register unasked, and a boot may be given up. */
    boolean leadsTo(Power next) {
      return switch (this) {
        case OFF, RISING -> true;
        case ON -> next == ON || next == FALLING;
        case FALLING -> next == FALLING || next == OFF;
      };
    }
  }

  private record Reading(String text, Power power, boolean closed) {}

  private final Map<String, Reading> readings = new HashMap<>();
  private final Map<String, Reading> nodes = new HashMap<>();

  /** Odd steps of this second. A command or a change of controller in that second explains them. */
  private final Map<String, Breach> doubts = new LinkedHashMap<>();

  /**
   * Nodes that got a job while last announced as powering down. States are announced after each
   * step, so the power-down may have ended within it; then the node's next announcement says so.
   */
  private final Map<String, Breach> givenWhileFalling = new LinkedHashMap<>();

  private final Set<String> commanded = new HashSet<>();
  private boolean stateReloaded;

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof Event.NodeChanged it) {
      Reading to = readings.computeIfAbsent(it.state(), LegalNodeStates::read);
      Reading from = nodes.put(it.node(), to);
      if (!to.closed()) {
        givenWhileFalling.remove(it.node());
      }
      if (from != null && !from.power().leadsTo(to.power())) {
        doubts.put(
            it.node(),
            new Breach(
                from.power() + " to " + to.power(),
                it.node() + " goes from " + from.text() + " to " + to.text()));
      }
    } else if (event instanceof WorldEvent.Acted it) {
      commanded.addAll(it.hosts().names());
    } else if (event instanceof Event.ControllerChanged || event instanceof Event.Configured) {
      stateReloaded = true;
    } else if (event instanceof Event.JobConfiguring it) {
      judgeNodes(it.name(), it.share(), false, state);
    } else if (event instanceof Event.JobStarted it) {
      // A job that was running at time 0 was given its nodes before any was drained.
      Job.History history = it.job().history();
      if (history == null || !history.runningAtTimeZero()) {
        judgeNodes(it.name(), it.share(), true, state);
      }
    }
  }

  private static Reading read(String state) {
    if (state.contains("+powering_up") && state.contains("+powering_down")) {
      throw new Breach("up and down", "a node is " + state);
    }
    Power power = state.contains("+powered_down") ? Power.OFF : Power.ON;
    power = state.contains("+powering_up") ? Power.RISING : power;
    power = state.contains("+powering_down") ? Power.FALLING : power;
    return new Reading(state, power, CLOSED.matcher(state).find());
  }

  private void judgeNodes(String job, Share share, boolean runs, RunState state) {
    JobStatus before = state.before();
    boolean fresh = before != null && before.state() == JobState.PENDING;
    for (String node : share.nodes().names()) {
      Reading now = nodes.get(node);
      if (now != null && fresh && now.closed()) {
        var error =
            new Breach(
                "closed node", "job " + job + " is given " + node + ", which is " + now.text());
        if (runs || now.power() != Power.FALLING) {
          throw error;
        }
        givenWhileFalling.put(node, error);
      } else if (now != null && runs && now.power() != Power.ON) {
        throw new Breach(
            "node is off", "job " + job + " starts on " + node + ", which is " + now.text());
      }
    }
  }

  @Override
  public void settle(RunState state) {
    if (!givenWhileFalling.isEmpty()) {
      throw givenWhileFalling.values().iterator().next();
    }
    doubts.keySet().removeAll(commanded);
    if (!doubts.isEmpty() && !stateReloaded && !commanded.contains("ALL")) {
      throw doubts.values().iterator().next();
    }
    doubts.clear();
    commanded.clear();
    stateReloaded = false;
  }
}
