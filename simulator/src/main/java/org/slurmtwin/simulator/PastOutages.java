package org.slurmtwin.simulator;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.sacct.PastEvents;
import org.slurmtwin.commands.sacct.Sacct;

/** Turns a real cluster's outages and reservations into a scenario's events. */
final class PastOutages {
  private PastOutages() {}

  static Scenario withOutages(Scenario scenario, List<Path> files, @Nullable ZoneId zone) {
    // Jobs and events that are both read as UTC are off alike, so they still match.
    boolean alike = zone == null && scenario.workload().assumptions().contains(Sacct.ZONE_ASSUMED);
    PastEvents past = PastEvents.read(files, scenario.start(), alike ? ZoneOffset.UTC : zone);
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
