package org.slurmtwin.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Locale;
import java.util.Optional;

/**
 * A partition, with what it inherits from DEFAULT lines.
 *
 * @param nodes its members, with ALL and node sets resolved
 * @param settings its keys. {@code Nodes} stays as written, since it decides whether a node that is
 *     created later joins; {@code Default} is YES on the default partition alone.
 */
public record Partition(String name, Hostlist nodes, Settings settings) {
  /** Whether jobs may be submitted (UP, DOWN) and whether they may start (UP, DRAIN). */
  public enum State {
    UP,
    DOWN,
    DRAIN,
    INACTIVE
  }

  @JsonIgnore
  public boolean isDefault() {
    return settings.isYes("Default");
  }

  public State state() {
    return State.valueOf(settings.text("State", "UP").toUpperCase(Locale.ROOT));
  }

  public TimeLimit maxTime() {
    return settings.time("MaxTime").orElse(TimeLimit.UNLIMITED);
  }

  public Optional<TimeLimit> defaultTime() {
    return settings.time("DefaultTime");
  }

  public int priorityTier() {
    return (int) Math.min(settings.number("PriorityTier", 1), 65_535);
  }
}
