package org.slurmtwin.testkit.output;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.invariant.RunState;

/** Answers Slurm's commands from a run's events. It must listen after the state's monitor. */
public final class SlurmCommands implements SimulationListener {
  private static final long USUAL_MIN_JOB_AGE = 300;

  private final RunState state;
  private final long epoch;
  private final Records records;

  /** {@code start} is time 0 on the wall clock. */
  public SlurmCommands(RunState state, Instant start) {
    this.state = state;
    epoch = start.getEpochSecond();
    records = new Records(state, epoch);
  }

  @Override
  public void on(Event event) {
    records.on(event);
  }

  /**
   * Runs a line at that second since time 0.
   *
   * @throws IllegalArgumentException for a command, option or field that is not modelled
   */
  public Output run(String line, long second) {
    List<String> words = ShellWords.split(line);
    String command = words.isEmpty() ? "" : words.get(0);
    long now = epoch + second;
    Cluster cluster = state.cluster();
    Output printed =
        switch (command) {
          case "sinfo" ->
              Sinfo.run(
                  new Options(words, Sinfo.OPTIONS), cluster.partitions(), records.nodes(), now);
          case "squeue" -> Squeue.run(new Options(words, Squeue.OPTIONS), remembered(now), now);
          case "scontrol" ->
              ScontrolShow.run(
                  new Options(words, ScontrolShow.OPTIONS),
                  cluster,
                  records.nodes(),
                  remembered(now),
                  now);
          case "sacct" -> sacct(new Options(words, SacctTable.OPTIONS), now);
          default ->
              throw new IllegalArgumentException(
                  "'" + command + "' is none of sinfo, squeue, scontrol and sacct");
        };
    if (!state.controllers().isEmpty() || command.equals("sacct") || line.contains("show host")) {
      return printed;
    }
    String call =
        line.contains("show node")
            ? "node"
            : command.equals("squeue") || line.contains("show job") ? "jobs" : "partitions";
    return Output.failure(
        "slurm_load_"
            + call
            + (command.equals("sinfo") ? "" : " error")
            + ": Unable to contact slurm controller (connect failure)");
  }

  /** The controller forgets a job MinJobAge after its end. */
  private List<JobRow> remembered(long now) {
    long age = state.cluster().settings().number("MinJobAge", USUAL_MIN_JOB_AGE);
    return records.jobs().stream()
        .filter(job -> job.end() == JobRun.NEVER || age == 0 || now - job.end() <= age)
        .toList();
  }

  private Output sacct(Options options, long now) {
    List<JobRow> runs =
        new ArrayList<>(options.has("duplicates") ? records.requeuedRuns() : List.of());
    runs.addAll(records.jobs());
    return SacctTable.run(options, runs, now);
  }
}
