package org.slurmtwin.simulator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/**
 * A job that was given to {@link Simulation#submit}. It follows the job as the simulation is
 * played, also if sbatch refuses it.
 */
public final class JobHandle {
  private final Job job;
  private final List<JobRun> runs = new ArrayList<>();

  /** The tasks or components that hold nodes now, by name. */
  private final Map<String, JobState> active = new HashMap<>();

  private final Map<String, JobState> ended = new LinkedHashMap<>();
  private OptionalLong id = OptionalLong.empty();
  private Optional<String> refusal = Optional.empty();
  private int tasks;
  private boolean lost;

  JobHandle(Job job) {
    this.job = job;
  }

  /**
   * The name by which events, results and {@code {name}} in a dependency know this job. It is the
   * job's own, unless another had that first: the second {@code train} is {@code train#2}.
   */
  public String name() {
    return job.name();
  }

  /** The job as it was submitted, under {@link #name}. */
  public Job job() {
    return job;
  }

  /**
   * Slurm's job id; of an array or a heterogeneous job, the first. Empty until the controller has
   * accepted the job, which takes playing the second of its submission, and longer in an outage.
   */
  public OptionalLong id() {
    return id;
  }

  /**
   * The error that sbatch printed, if any. After {@code Socket timed out}, the controller may have
   * taken the job all the same, and then it has an {@link #id} too.
   */
  public Optional<String> refusal() {
    return refusal;
  }

  /**
   * The state now. An array is running while any task is, then pending while any waits, and then in
   * the state of the first task that did not complete. A job that a controller lost in a takeover
   * has no state of Slurm's, and counts as {@code NODE_FAIL}.
   */
  public JobState state() {
    if (id.isEmpty()) {
      return refusal.isPresent() ? JobState.REJECTED : JobState.PENDING;
    } else if (!active.isEmpty()) {
      return active.containsValue(JobState.RUNNING)
          ? JobState.RUNNING
          : Collections.min(active.values());
    } else if (ended.size() < tasks) {
      return lost ? JobState.NODE_FAIL : JobState.PENDING;
    }
    return ended.values().stream()
        .filter(state -> state != JobState.COMPLETED)
        .findFirst()
        .orElse(JobState.COMPLETED);
  }

  /** Its rows of jobs.csv so far: one for each run that has ended, of each task. */
  public List<JobRun> runs() {
    return List.copyOf(runs);
  }

  void accepted(Event.JobSubmitted event) {
    id = id.isPresent() ? id : OptionalLong.of(event.id());
    tasks += event.tasks();
  }

  void holdsNodes(String task, JobState state) {
    ended.remove(task);
    active.put(task, state);
  }

  void ended(JobRun run) {
    runs.add(run);
    if (run.state() == JobState.REJECTED) {
      refusal = Optional.of(run.reason());
    } else if (run.requeued()) {
      active.remove(run.name());
      ended.remove(run.name());
    } else if (run.state().hasEnded()) {
      active.remove(run.name());
      ended.put(run.name(), run.state());
    }
  }

  /**
   * {@code state} is null if the task has vanished. The job's own name stands for all its tasks.
   */
  void rolledBack(String task, @Nullable JobState state) {
    active.remove(task);
    ended.remove(task);
    if (state == null && task.equals(name())) {
      lost = true;
      active.clear();
    } else if (state != null && state.holdsNodes()) {
      active.put(task, state);
    } else if (state != null && state.hasEnded()) {
      ended.put(task, state);
    }
  }

  @Override
  public String toString() {
    return name() + " " + state() + refusal.map(text -> " (" + text + ")").orElse("");
  }
}
