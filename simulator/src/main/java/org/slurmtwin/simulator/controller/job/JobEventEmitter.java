package org.slurmtwin.simulator.controller.job;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.Associations;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Selector;

/** Tells listeners what has become of a job. */
public final class JobEventEmitter {
  private final DaemonClock clock;
  private final EventBus bus;
  private final NodeTable table;
  private final Selector selector;
  private final Partitions partitions;
  private final Associations associations;

  public JobEventEmitter(
      DaemonClock clock,
      EventBus bus,
      NodeTable table,
      Selector selector,
      Partitions partitions,
      Associations associations) {
    this.clock = clock;
    this.bus = bus;
    this.table = table;
    this.selector = selector;
    this.partitions = partitions;
    this.associations = associations;
  }

  void submitted(JobRecord job) {
    bus.emit(new Event.JobSubmitted(clock.now(), job.id, job.job, job.count()));
  }

  void configuring(JobRecord job) {
    bus.emit(
        new Event.JobConfiguring(
            clock.now(), job.name(), job.job, job.status.partition, share(job)));
  }

  void started(JobRecord job) {
    bus.emit(
        new Event.JobStarted(clock.now(), job.name(), job.job, job.status.partition, share(job)));
  }

  void suspended(JobRecord job) {
    bus.emit(new Event.JobSuspended(clock.now(), job.name()));
  }

  /** Call it before the job's state changes. */
  void ended(JobRecord job, JobState state, boolean requeued) {
    emitRuns(job, state, clock.now(), requeued);
  }

  /** The simulation is over, and the job is not. */
  public void unfinished(JobRecord job) {
    boolean special =
        job.status.state == JobState.PENDING && job.status.hold == PendingReason.SPECIAL_EXIT;
    emitRuns(job, special ? JobState.SPECIAL_EXIT : job.status.state, JobRun.NEVER, false);
  }

  private void emitRuns(JobRecord job, JobState state, long end, boolean requeued) {
    SavedJobState status = job.status;
    boolean hadNodes = status.state.holdsNodes();
    LimitContext limits = limitsOf(job);
    long limit = limitOf(job);
    for (int k = 0; k < job.count(); k++) {
      var run =
          new JobRun(
              job.name(k),
              job.job,
              status.attempt,
              status.submit,
              status.waits.eligible(),
              status.waits.secondsAt(clock.now()),
              hadNodes ? status.start : JobRun.NEVER,
              end,
              state,
              hadNodes ? status.partition : String.join(",", partitions.askedBy(status.request)),
              limits == null ? job.options.account() : limits.association.config.account(),
              limits == null ? job.options.qos() : limits.qos.name(),
              limit == PartitionRecord.UNLIMITED ? JobRun.UNLIMITED : limit,
              hadNodes ? share(job) : Share.Pooled.NONE,
              !state.hasEnded() && !hadNodes ? job.reason.text() : "",
              hadNodes && status.state != JobState.CONFIGURING,
              requeued);
      bus.emit(new Event.JobEnded(clock.now(), run));
    }
  }

  private @Nullable LimitContext limitsOf(JobRecord job) {
    if (!job.status.state.holdsNodes()) {
      return job.entries.length > 0 ? job.entries[0].limits : null;
    }
    PartitionRecord partition = partitions.named(job.status.partition);
    return partition == null ? null : associations.of(job, partition);
  }

  private static long limitOf(JobRecord job) {
    if (job.status.state.holdsNodes()) {
      return job.status.limit;
    }
    TimeLimit asked = job.status.request.timeLimit();
    return job.entries.length > 0
        ? job.entries[0].limit
        : asked == null ? PartitionRecord.UNLIMITED : PartitionRecord.seconds(asked);
  }

  private Share share(JobRecord job) {
    return new NodeShare(table, selector, job.allocation());
  }
}
