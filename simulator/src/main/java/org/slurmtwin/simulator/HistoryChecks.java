package org.slurmtwin.simulator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.simulator.history.MissingName;
import org.slurmtwin.simulator.history.internal.NodeCount;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.world.scenario.Action;

/** Holds a cluster against the jobs that are said to have run on it. */
public final class HistoryChecks {
  private HistoryChecks() {}

  /**
   * Warns of each name that recorded jobs use and the cluster lacks, and of jobs that show more or
   * fewer nodes than it has.
   */
  public static List<Diagnostic> of(Scenario scenario) {
    Workload jobs = scenario.workload();
    if (!jobs.hasTrueStarts() || jobs.processors().isPresent()) {
      return List.of();
    }
    Set<String> inEvents = new HashSet<>();
    for (Scenario.Timed event : scenario.events()) {
      if (event.action() instanceof Action.Command line) {
        inEvents.addAll(line.command().namedNodes().names());
      }
    }
    return Stream.concat(
            MissingName.find(jobs, scenario.cluster(), scenario.accounts().orElse(null)).stream()
                .map(MissingName::toDiagnostic),
            NodeCount.check(jobs, scenario.cluster(), inEvents).stream())
        .toList();
  }
}
