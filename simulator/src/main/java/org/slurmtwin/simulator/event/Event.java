package org.slurmtwin.simulator.event;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;

/** Something that happened in a run. Later releases may add kinds. */
public interface Event {
  /** Seconds since time 0. */
  long time();

  /** The controller accepted a job, or all {@code tasks} of an array. */
  record JobSubmitted(long time, long id, Job job, int tasks) implements Event {}

  /** A pending job's reason changed. An array's waiting tasks share the job's name. */
  record JobWaits(long time, String name, String reason) implements Event {}

  /** A job was given nodes of which some must boot first. */
  record JobConfiguring(long time, String name, Job job, String partition, Share share)
      implements Event {}

  /** A job began to run; or went on after a suspension, or with a node fewer. */
  record JobStarted(long time, String name, Job job, String partition, Share share)
      implements Event {}

  /** A job was suspended and gave up its CPUs. */
  record JobSuspended(long time, String name) implements Event {}

  /** A run ended or a job was refused; or the simulation ended with the job unfinished. */
  record JobEnded(long time, JobRun run) implements Event {}

  /**
   * A controller took over without the latest news of a job, which has gone back to {@code state}.
   *
   * @param state null if the job has vanished
   */
  record JobRolledBack(long time, String name, @Nullable JobState state) implements Event {}

  /** A node's state, as {@code sinfo -O statecomplete} prints it, changed. */
  record NodeChanged(long time, String node, String state) implements Event {}

  /** From now on, this many free CPUs would serve the first waiting job but for the topology. */
  record Fragmented(long time, long cpus) implements Event {}

  /**
   * A look at a cluster's GPUs, taken about once a minute and more seldom as the run grows long.
   *
   * @param waitingJobs the jobs in the queue that ask for GPUs, by why they wait
   */
  record GpusSampled(long time, List<GpuSample> types, Map<WaitCause, Long> waitingJobs)
      implements Event {}

  /** slurmctld ran one of its power-saving programs for these nodes. */
  record PowerCalled(long time, PowerCall call, Hostlist nodes) implements Event {}

  /** The controller on {@code host} took charge, or stopped. */
  record ControllerChanged(long time, String host, boolean inCharge) implements Event {}

  /** The controller works with this configuration from now on. */
  record Configured(long time, Cluster cluster) implements Event {}

  /** Something went otherwise than the scenario's author may expect, such as a refused command. */
  record Warning(long time, String message) implements Event {}

  /** A setting or option that could change the outcome was met, and has no effect here. */
  record NotModelled(long time, String what) implements Event {}

  /** The last event of a run. */
  record Finished(long time) implements Event {}
}
