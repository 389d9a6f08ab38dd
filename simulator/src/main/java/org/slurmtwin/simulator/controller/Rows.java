package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;

/** Tells listeners what has become of a job. */
final class Rows {
  private final Context context;
  private final Partitions partitions;
  private final Accounting accounting;

  Rows(Context context, Partitions partitions, Accounting accounting) {
    this.accounting = accounting;
    this.context = context;
    this.partitions = partitions;
  }

  void configuring(Task task) {
    context
        .feed()
        .emit(
            new Event.JobConfiguring(
                context.now(), task.name(), task.job, task.status.partition, share(task)));
  }

  void started(Task task) {
    context
        .feed()
        .emit(
            new Event.JobStarted(
                context.now(), task.name(), task.job, task.status.partition, share(task)));
  }

  /** Call before the task's state changes. {@code end} is {@link JobRun#NEVER} if unfinished. */
  void ended(Task task, JobState state, long end, boolean requeued) {
    Status status = task.status;
    boolean hadNodes = status.state.holdsNodes();
    String partition =
        hadNodes ? status.partition : String.join(",", partitions.askedBy(status.request));
    PartitionState home =
        hadNodes
            ? partitions.named(partition)
            : task.entries.length > 0 ? task.entries[0].partition : null;
    Standing standing =
        task.holding != null
            ? task.holding.standing
            : home == null ? null : accounting.standing(task, home);
    Settings options = status.request.options();
    TimeLimit asked = status.request.timeLimit();
    long limit =
        hadNodes
            ? status.limit
            : task.entries.length > 0
                ? task.entries[0].limit
                : asked == null || asked.isUnlimited() ? PartitionState.UNLIMITED : asked.seconds();
    for (int k = 0; k < task.count(); k++) {
      var run =
          new JobRun(
              task.name(k),
              task.job,
              status.attempt,
              status.submit,
              status.waits.eligible(),
              status.waits.secondsAt(context.now()),
              hadNodes ? status.start : JobRun.NEVER,
              end,
              state,
              partition,
              standing == null ? options.text("account", "") : standing.member.config.account(),
              standing == null ? options.text("qos", "") : standing.qos.name(),
              limit == PartitionState.UNLIMITED ? JobRun.UNLIMITED : limit,
              hadNodes ? share(task) : Share.Pooled.NONE,
              state == JobState.PENDING ? task.reason : "",
              hadNodes && status.state != JobState.CONFIGURING,
              requeued);
      context.feed().emit(new Event.JobEnded(context.now(), run));
    }
  }

  private Share share(Task task) {
    return new NodeShare(context, task.allocation());
  }
}
