package org.slurmtwin.emulator.squeue;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.event.JobState;

/**
 * A line of squeue.
 *
 * @param partition with {@code --priority}, one of the job's
 * @param tasks the tasks of an array that it shows; empty for a plain job
 */
record QueueRow(JobView job, String partition, String tasks, String reason) {

  static QueueRow of(JobView job) {
    return new QueueRow(job, job.partition(), job.taskText(), job.reason());
  }

  QueueRow in(String onePartition) {
    return new QueueRow(job, onePartition, tasks, reason);
  }

  /** Slurm drops the limit on running tasks from a range that it has changed. */
  QueueRow withoutThrottle() {
    return new QueueRow(job, partition, tasks.replaceFirst("%.*", ""), reason);
  }

  String label() {
    return job.isTaskRange() ? job.arrayJobId() + "_[" + tasks + "]" : job.label();
  }

  /**
   * squeue adds each pending task that has a record of its own to its array's range. The row then
   * lists all their reasons.
   */
  static List<QueueRow> combined(List<JobView> jobs) {
    Map<Object, List<JobView>> groups = new LinkedHashMap<>();
    for (JobView job : jobs) {
      boolean waitingTask = job.isArray() && job.state() == JobState.PENDING;
      groups
          .computeIfAbsent(
              waitingTask ? List.of(job.arrayJobId(), job.partition()) : job,
              key -> new ArrayList<>(1))
          .add(job);
    }
    List<QueueRow> rows = new ArrayList<>();
    for (List<JobView> group : groups.values()) {
      JobView range =
          group.size() == 1
              ? null
              : group.stream().filter(JobView::isTaskRange).findFirst().orElse(null);
      if (range == null) {
        group.forEach(job -> rows.add(of(job)));
      } else {
        JobView all =
            range.withTasks(
                group.stream().flatMapToInt(job -> Arrays.stream(job.tasks())).sorted().toArray());
        String reasons =
            Stream.concat(Stream.of(range), group.stream())
                .map(JobView::reason)
                .distinct()
                .collect(joining(","));
        rows.add(new QueueRow(all, all.partition(), all.taskText(), reasons).withoutThrottle());
      }
    }
    return rows;
  }
}
