package org.slurmtwin.emulator.view;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;

/** Where a job stands in its partition, which it may have no entry in the queue for. */
final class JobStanding {
  private JobStanding() {}

  static long priority(
      JobRecord job,
      @Nullable JobQueueEntry entry,
      @Nullable PartitionRecord partition,
      @Nullable LimitContext limits,
      ControllerRecords records) {
    if (entry != null) {
      return records.priorities().priorityOf(entry);
    }
    return partition == null ? 1 : records.priorities().priorityOfBarred(job, partition, limits);
  }

  static TimeLimit limit(
      SavedJobState status,
      boolean placed,
      @Nullable JobQueueEntry entry,
      @Nullable PartitionRecord partition) {
    long seconds = PartitionRecord.UNLIMITED;
    if (placed) {
      seconds = status.limit;
    } else if (entry != null) {
      seconds = entry.limit;
    } else if (partition != null) {
      seconds = PartitionRecord.seconds(partition.limitFor(status.request));
    }
    return seconds == PartitionRecord.UNLIMITED ? TimeLimit.UNLIMITED : new TimeLimit(seconds);
  }

  /** Slurm's periodic pass renames the reason of a job that wants more nodes than there are. */
  static String reason(
      JobRecord job, @Nullable PartitionRecord partition, long waited, ControllerRecords records) {
    String reason = job.reason.text();
    boolean tooWide =
        partition != null
            && job.status.request.resources().minNodes() > partition.config.nodes().size();
    return tooWide
            && reason.equals(PendingReason.PARTITION_CONFIG.text())
            && waited
                >= records
                    .nodes()
                    .table
                    .cluster()
                    .settings()
                    .options("SchedulerParameters")
                    .number("sched_interval", 60)
        ? "PartitionNodeLimit"
        : reason;
  }
}
