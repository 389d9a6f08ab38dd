package org.slurmtwin.simulator;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.sections.Values;
import org.slurmtwin.simulator.world.scenario.Action;

/** Reads a scenario's {@code events}, and checks the hosts, jobs and places that they name. */
final class EventsSection {
  private record Written(Scenario.Timed event, Tree line) {}

  private final List<Written> written = new ArrayList<>();
  private final Values values;

  EventsSection(Tree events, Values values, Function<String, Cluster> readConf) {
    this.values = values;
    Findings findings = values.findings();
    for (Tree event : events.expect(Tree.Kind.LIST, "events", findings).items()) {
      event.allowOnly("an event", List.of("at", "do", "rate", "for"), findings);
      long at = values.duration(event.get("at"), "at").map(Duration::toSeconds).orElse(0L);
      Optional<Double> rate = values.parse(event.get("rate"), "rate", Times::perHour);
      Optional<Distribution> lasts = values.parse(event.get("for"), "for", Times::distribution);
      Optional<Action> action =
          values.parse(event.get("do"), "do", line -> Action.parse(line, readConf));
      if (!(event.get("at").isPresent() || event.get("rate").isPresent())
          || !event.get("do").isPresent()) {
        findings.fatal(
            "missing-key",
            event.place(),
            "an event needs both at and do, or rate and do",
            "write it as {at: 5m, do: \"crash n1\"}");
      } else if (lasts.isPresent() && action.isPresent() && !action.get().canEnd()) {
        findings.fatal(
            "bad-value",
            event.get("for").place(),
            "nothing undoes this event",
            "remove for, or add a second event");
      } else if (action.isPresent()) {
        written.add(
            new Written(new Scenario.Timed(at, action.get(), rate, lasts), event.get("do")));
      }
    }
  }

  List<Scenario.Timed> checkedAgainst(Scenario scenario) {
    if (written.isEmpty()) {
      return List.of();
    }
    var targets = new EventTargets(scenario);
    written.forEach(one -> targets.add(one.event.action()));
    for (Written one : written) {
      Action action = one.event.action();
      targets
          .unknownIn(action)
          .ifPresent(bad -> values.refuse(one.line, bad.fault(), bad.name(), bad.known()));
      for (String job : action.namedJobs()) {
        if (!scenario.workload().hasName(job)) {
          values.refuseJob(one.line, job, scenario.workload());
        }
      }
    }
    return written.stream().map(Written::event).toList();
  }
}
