package org.slurmtwin.simulator.action;

/**
 * Something that happens to a cluster: a {@link Fault} or an {@link Admin} command. Each is the
 * typed form of a line that a scenario file can have under {@code do}.
 */
public sealed interface ScenarioEvent permits Fault, Admin {
  /** Such as {@code crash n3} or {@code scontrol update NodeName=n3 State=RESUME}. */
  String line();
}
