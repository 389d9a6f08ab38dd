package org.slurmtwin.simulator;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.JobResult;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.LiveRuns;

/**
 * All that a result folder holds of jobs and nodes, as values in memory.
 *
 * <pre>{@code
 * Results results = Results.of(scenario);
 * Duration waited = results.job("train").waited();
 * }</pre>
 *
 * <p>It keeps every job and every change of a node. For millions of jobs, take just the {@link
 * Summary} of {@link Simulation#run}, or add a listener.
 */
public final class Results {
  /** From {@code time} on, the node was in this state. */
  public record NodeChange(Instant time, NodeState state) {}

  private final Instant timeZero;
  private final Summary summary;
  private final ImmutableListMultimap<String, JobResult> jobsByName;
  private final List<JobResult> jobs;
  private final ImmutableListMultimap<String, NodeChange> nodes;

  private Results(Simulation simulation) {
    timeZero = simulation.time().minusSeconds(simulation.now());
    var collector = new Collector(timeZero);
    summary = simulation.listen(collector).run();
    jobs =
        collector.runs.stream()
            .map(runs -> new JobResult(timeZero, runs))
            .sorted(Comparator.comparing(JobResult::submitted))
            .toList();
    jobsByName = Multimaps.index(jobs, JobResult::name);
    nodes = collector.nodes.build();
  }

  /** Plays the scenario to its end. */
  public static Results of(Scenario scenario) {
    return new Results(Simulation.of(scenario));
  }

  /**
   * Plays a simulation, such as a fork, on to its end. The summary covers all of it, and the jobs
   * and nodes cover the runs that end and the states that change from now on.
   */
  public static Results of(Simulation simulation) {
    return new Results(simulation);
  }

  /** The figures, groups and cost of the run. */
  public Summary summary() {
    return summary;
  }

  /** Every job and array task, in order of submission. */
  public List<JobResult> jobs() {
    return jobs;
  }

  /**
   * The job of that name, or an array task such as {@code sweep_3}.
   *
   * @throws IllegalArgumentException if there is none, or if a workload has several
   */
  public JobResult job(String name) {
    List<JobResult> found = jobsByName.get(name);
    requireKnown(name, "job", jobsByName.keySet());
    checkArgument(
        found.size() == 1, "%s jobs are named %s; pick one from jobs()", found.size(), name);
    return found.get(0);
  }

  /**
   * Each change of a node's state, in order. Throws {@link IllegalArgumentException} if it had
   * none.
   */
  public List<NodeChange> nodeHistory(String node) {
    requireKnown(node, "state of the node", nodes.keySet());
    return nodes.get(node);
  }

  /**
   * A node's state that long after time 0. Throws {@link IllegalArgumentException} if it had none
   * yet.
   */
  public NodeState nodeState(String node, Duration at) {
    Instant time = timeZero.plus(at);
    return Streams.findLast(
            nodeHistory(node).stream().takeWhile(change -> !change.time.isAfter(time)))
        .orElseThrow(
            () -> new IllegalArgumentException("no state of " + node + " is known by " + time))
        .state();
  }

  private static void requireKnown(String name, String noun, Set<String> known) {
    if (!known.contains(name)) {
      List<String> nearest = Spelling.nearest(name, known, 3);
      throw new IllegalArgumentException(
          "the results have no "
              + noun
              + " "
              + name
              + (nearest.isEmpty() ? "" : "; the nearest are " + String.join(", ", nearest)));
    }
  }

  private static final class Collector implements SimulationListener {
    final List<List<JobRun>> runs = new ArrayList<>();
    final ImmutableListMultimap.Builder<String, NodeChange> nodes = ImmutableListMultimap.builder();
    private final Instant timeZero;

    /** The jobs that will have another row. */
    private final LiveRuns<List<JobRun>> requeued = new LiveRuns<>();

    private final Map<String, NodeState> states = new HashMap<>();

    Collector(Instant timeZero) {
      this.timeZero = timeZero;
    }

    @Override
    public boolean wantsNodeStates() {
      return true;
    }

    @Override
    public void on(Event event) {
      if (event instanceof Event.NodeChanged it) {
        nodes.put(
            it.node(),
            new NodeChange(
                timeZero.plusSeconds(it.time()),
                states.computeIfAbsent(it.state(), NodeState::parse)));
      } else if (event instanceof Event.JobEnded it) {
        add(it.run());
      }
    }

    private void add(JobRun run) {
      List<JobRun> rows = requeued.remove(run.name(), run.job());
      if (rows == null) {
        rows = new ArrayList<>(1);
        runs.add(rows);
      }
      rows.add(run);
      if (run.requeued()) {
        requeued.put(run.name(), run.job(), rows);
      }
    }
  }
}
