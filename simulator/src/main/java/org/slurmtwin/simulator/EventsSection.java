package org.slurmtwin.simulator;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.sections.Values;
import org.slurmtwin.simulator.world.Action;
import org.slurmtwin.simulator.world.Targets;
import org.slurmtwin.simulator.world.Verb;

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
    List<Cluster> clusters = new ArrayList<>(List.of(scenario.cluster()));
    Set<String> nodes = new LinkedHashSet<>(List.of(Targets.ALL));
    Set<String> nodeSets = new LinkedHashSet<>();
    for (Written one : written) {
      if (one.event.action() instanceof Action.Reconfigure reconfigure) {
        reconfigure.cluster().ifPresent(clusters::add);
      }
      nodes.addAll(one.event.action().createdHosts().names());
    }
    for (Cluster cluster : clusters) {
      cluster.nodes().forEach(node -> nodes.add(node.name()));
      cluster.nodeSets().forEach(set -> nodeSets.add(set.name()));
    }
    for (Written one : written) {
      Action action = one.event.action();
      check(one, action.namedHosts(), "host", Sets.union(nodes, nodeSets));
      if (action instanceof Action.Fault fault) {
        Verb.Target kind = fault.verb().target();
        Set<String> known = Targets.of(kind, scenario.cluster(), scenario.cloud(), scenario.ha());
        check(
            one,
            fault.targets(),
            kind.noun(),
            kind.takesNodes() ? Sets.union(known, nodes) : known);
      } else if (action instanceof Action.SetKey set) {
        Set<String> others = new LinkedHashSet<>(scenario.cluster().controllers());
        others.add(Targets.LOGIN);
        check(one, set.hosts(), "host", Sets.union(others, nodes));
      }
      for (String job : action.namedJobs()) {
        if (!scenario.workload().hasName(job)) {
          values.refuseJob(one.line, job, scenario.workload());
        }
      }
    }
    return written.stream().map(Written::event).toList();
  }

  private void check(Written one, Hostlist names, String noun, Set<String> known) {
    names.names().stream()
        .filter(name -> !known.contains(name))
        .findFirst()
        .ifPresent(name -> values.refuse(one.line, "the cluster has no " + noun, name, known));
  }
}
