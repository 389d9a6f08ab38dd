package org.slurmtwin.simulator;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.internal.JobLabels;
import org.slurmtwin.simulator.workload.Workload;

/** Keeps the handles of the jobs that were submitted from code up to date. */
final class SubmittedJobs implements SimulationListener {
  private final JobLabels labels;
  private final Map<String, JobHandle> handles = new HashMap<>();

  SubmittedJobs(Workload workload) {
    labels = new JobLabels(workload::hasName);
  }

  boolean isEmpty() {
    return handles.isEmpty();
  }

  JobHandle add(Job job) {
    var handle = new JobHandle(labels.label(job));
    handles.put(handle.name(), handle);
    return handle;
  }

  Optional<JobHandle> named(String name) {
    return Optional.ofNullable(handles.get(name));
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted it) {
      of(it.job()).ifPresent(job -> job.accepted(it));
    } else if (event instanceof Event.JobConfiguring it) {
      of(it.job()).ifPresent(job -> job.holdsNodes(it.name(), JobState.CONFIGURING));
    } else if (event instanceof Event.JobStarted it) {
      of(it.job()).ifPresent(job -> job.holdsNodes(it.name(), JobState.RUNNING));
    } else if (event instanceof Event.JobSuspended it) {
      ofTask(it.name()).ifPresent(job -> job.holdsNodes(it.name(), JobState.SUSPENDED));
    } else if (event instanceof Event.JobEnded it) {
      of(it.run().job()).ifPresent(job -> job.ended(it.run()));
    } else if (event instanceof Event.JobRolledBack it) {
      ofTask(it.name()).ifPresent(job -> job.rolledBack(it.name(), it.state()));
    }
  }

  private Optional<JobHandle> of(Job job) {
    return named(job.componentOf().orElse(job.name()));
  }

  /** A task is named as in {@code sweep_3}, and a component as in {@code train+1}. */
  private Optional<JobHandle> ofTask(String name) {
    return named(name)
        .or(
            () ->
                named(name.replaceFirst("[_+]\\d+$", ""))
                    .filter(handle -> isMadeOfParts(handle.job().request())));
  }

  private static boolean isMadeOfParts(JobRequest request) {
    return request.isHeterogeneous() || request.options().has("array");
  }
}
