package org.slurmtwin.study.report;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.WaitCause;

/** What each type of GPU did over time, from the run's samples. */
@SuppressWarnings("EnumOrdinal") // states index the levels
final class GpuLevels {
  /** Late in a run, the samples are this far apart. */
  private static final int SLICES = 256;

  /** The states from {@code CPUS} to {@code OTHER} are of GPUs that waiting jobs ask for. */
  enum State {
    BUSY("In use", "blue"),
    CPUS("Short of CPUs", "orange"),
    MEMORY("Short of memory", "purple"),
    TOPOLOGY("Too far apart", "green"),
    LIMIT("Behind a limit", "red"),
    OTHER("Scattered, or kept for a job", "sky"),
    DOWN("Out of service", "soft"),
    UNWANTED("Not asked for", "faint");

    final String label;
    final String colour;

    State(String label, String colour) {
      this.label = label;
      this.colour = colour;
    }

    static State of(WaitCause cause) {
      return switch (cause) {
        case CPUS -> CPUS;
        case MEMORY -> MEMORY;
        case TOPOLOGY -> TOPOLOGY;
        case LIMIT -> LIMIT;
        case NODES_DOWN -> DOWN;
        case GPUS, RESERVATION, PRIORITY -> OTHER;
      };
    }
  }

  final Map<String, Levels> byType = new HashMap<>();
  long lastSample;

  /** Each sample stands for the time since the one before. */
  void add(Event.GpusSampled sample) {
    long now = sample.time();
    for (GpuSample type : sample.types()) {
      Levels levels = byType.get(type.type());
      if (levels == null) {
        levels = new Levels(State.values().length, SLICES);
        byType.put(type.type(), levels);
      }
      long unwanted = type.total() - type.busy() - type.down();
      for (Map.Entry<WaitCause, Long> idle : type.stranded().entrySet()) {
        levels.hold(
            State.of(idle.getKey()).ordinal(), lastSample, now, idle.getValue().doubleValue());
        unwanted -= idle.getValue();
      }
      levels.hold(State.BUSY.ordinal(), lastSample, now, (double) type.busy());
      levels.hold(State.DOWN.ordinal(), lastSample, now, (double) type.down());
      levels.hold(State.UNWANTED.ordinal(), lastSample, now, (double) Math.max(0, unwanted));
    }
    lastSample = now;
  }
}
