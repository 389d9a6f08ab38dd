package org.slurmtwin.simulator;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.commands.sacct.PastEvents;

/** Turns a real cluster's outages and reservations into a scenario's events. */
final class PastRun {
  private PastRun() {}

  static Scenario withOutages(Scenario scenario, List<Path> files, ZoneId zone) {
    PastEvents past = PastEvents.read(files, scenario.start(), zone);
    return scenario
        .withEvents(
            past.lines().stream()
                .map(
                    one ->
                        new Scenario.Timed(
                            one.seconds(),
                            scenario.parse(one.line()),
                            Optional.empty(),
                            Optional.empty()))
                .toList())
        .withAssumptions(
            past.skipped().entrySet().stream()
                .map(cause -> cause.getValue() + " past events are left out: " + cause.getKey())
                .toList());
  }
}
