package org.slurmtwin.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.tally.MaintenanceTally;
import org.slurmtwin.simulator.world.scenario.Action;

/** Finds the reservations whose cost a run reports: those whose names begin with maintenance. */
final class MaintenanceWindows {
  private MaintenanceWindows() {}

  static List<MaintenanceTally.Window> of(Scenario scenario) {
    List<MaintenanceTally.Window> windows = new ArrayList<>();
    for (Scenario.Timed event : scenario.events()) {
      if (event.action() instanceof Action.Command line
          && line.command() instanceof AdminCommand.CreateReservation created
          && created.settings().text("ReservationName", "").startsWith("maintenance")
          && created.settings().has("Nodes")) {
        Settings keys = created.settings();
        Instant now = scenario.start().plusSeconds(event.second());
        ToLongFunction<String> second =
            key ->
                Duration.between(scenario.start(), SlurmTimes.parse(keys.text(key, "now"), now))
                    .toSeconds();
        long start = second.applyAsLong("StartTime");
        Optional<TimeLimit> length = keys.time("Duration");
        if (length.filter(TimeLimit::isUnlimited).isEmpty()) {
          long end =
              length.isPresent()
                  ? start + length.get().roundedUpToMinutes().seconds()
                  : second.applyAsLong("EndTime");
          windows.add(new MaintenanceTally.Window(created.namedNodes(), start, end));
        }
      }
    }
    return windows;
  }
}
