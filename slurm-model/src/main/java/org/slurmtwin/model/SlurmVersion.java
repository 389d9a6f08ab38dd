package org.slurmtwin.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmtwin.model.internal.Behavior;

/** A Slurm release. */
public enum SlurmVersion {
  V22_05,
  V23_02,
  V23_11,
  V24_05,
  V24_11,
  V25_05,
  V25_11,
  V26_05;

  public static final SlurmVersion NEWEST = V26_05;

  private static final Map<Behavior, SlurmVersion> FIRST_WITH = new EnumMap<>(Behavior.class);

  static {
    for (Behavior behavior : Behavior.values()) {
      FIRST_WITH.put(behavior, valueOf("V" + behavior.since.replace('.', '_')));
    }
  }

  /** Reads {@code 24.11}, or a full version such as {@code 24.11.5-1}. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static SlurmVersion parse(String text) {
    for (SlurmVersion version : values()) {
      if (text.equals(version.toString()) || text.startsWith(version + ".")) {
        return version;
      }
    }
    String known = Arrays.stream(values()).map(String::valueOf).collect(Collectors.joining(", "));
    throw new IllegalArgumentException(
        "'" + text + "' is no known Slurm release; use one of " + known);
  }

  @Internal
  @SuppressWarnings("exports")
  public boolean has(Behavior behavior) {
    return compareTo(requireNonNull(FIRST_WITH.get(behavior))) >= 0;
  }

  @Override
  @JsonValue
  public String toString() {
    return name().substring(1).replace('_', '.');
  }
}
