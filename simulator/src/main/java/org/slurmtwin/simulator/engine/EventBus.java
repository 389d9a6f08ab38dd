package org.slurmtwin.simulator.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;

/** Hands each event of a run to every listener. */
public final class EventBus {
  private final EventQueue eventQueue;
  private SimulationListener[] listeners = {};
  private final List<String> nodeStates = new ArrayList<>();
  private boolean wantsNodeStates;

  public EventBus(EventQueue eventQueue) {
    this.eventQueue = eventQueue;
  }

  public void add(SimulationListener listener) {
    listeners = Arrays.copyOf(listeners, listeners.length + 1);
    listeners[listeners.length - 1] = listener;
    wantsNodeStates |= listener.wantsNodeStates();
  }

  public void emit(Event event) {
    for (SimulationListener listener : listeners) {
      listener.on(event);
    }
  }

  public void warn(String message) {
    emit(new Event.Warning(eventQueue.now(), message));
  }

  public void notModelled(String what) {
    emit(new Event.NotModelled(eventQueue.now(), what));
  }

  public boolean wantsNodeStates() {
    return wantsNodeStates;
  }

  /** Announces a node's state unless it is the one announced last, by any controller. */
  public void nodeState(int node, String name, String state) {
    while (nodeStates.size() <= node) {
      nodeStates.add("");
    }
    if (!nodeStates.set(node, state).equals(state)) {
      emit(new Event.NodeChanged(eventQueue.now(), name, state));
    }
  }
}
