package org.slurmtwin.live.source.internal;

import java.util.List;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.live.error.SourceException;

/** Asks which controllers answer. */
public final class Ping {
  private Ping() {}

  public static List<ControllerStatus> controllers(Programs programs) throws SourceException {
    Programs.Outcome<String> ping = programs.run("scontrol", "ping"); // exits 1 if all are down
    try {
      return ScontrolOutput.ping(ping.output());
    } catch (IllegalArgumentException e) {
      throw new SourceException(
          "scontrol ping failed: " + (ping.errors().isEmpty() ? e.getMessage() : ping.errors()));
    }
  }
}
