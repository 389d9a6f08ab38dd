package org.slurmtwin.emulator.view;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.slurmtwin.simulator.event.JobState;

/** An array's waiting tasks, which Slurm shows as one row. */
public final class TaskRanges {
  private TaskRanges() {}

  /** Such as {@code 2-5,9} or {@code 1-19:2}. */
  public static String format(int[] indexes) {
    int last = indexes.length - 1;
    int step = last < 2 ? 1 : indexes[1] - indexes[0];
    // Slurm writes a step only for a long range.
    if (step > 1
        && last >= 5
        && indexes[last] - indexes[0] > 10
        && IntStream.rangeClosed(0, last).allMatch(i -> indexes[i] == indexes[0] + i * step)) {
      return indexes[0] + "-" + indexes[last] + ":" + step;
    }
    var text = new StringJoiner(",");
    for (int from = 0, to = 0; to <= last; to++) {
      if (to == last || indexes[to + 1] != indexes[to] + 1) {
        text.add(indexes[from] + (to > from ? "-" + indexes[to] : ""));
        from = to + 1;
      }
    }
    return text.toString();
  }

  /**
   * To single out one waiting task, the twin gives a record to each task before it, and Slurm does
   * not. So those that are still alike are joined again here. Tasks that were cancelled out of the
   * range are dropped, as Slurm keeps nothing of them.
   */
  static List<JobView> join(List<JobView> jobs) {
    if (jobs.stream().noneMatch(TaskRanges::isUntouched)) {
      return jobs;
    }
    Map<Object, List<JobView>> groups = new LinkedHashMap<>();
    for (JobView job : jobs) {
      Object key =
          isUntouched(job)
              ? List.of(
                  job.arrayJobId(), job.request(), job.isHeld(), job.endTime(), job.endedAlone())
              : job;
      groups.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(job);
    }
    List<JobView> joined = new ArrayList<>();
    for (List<JobView> group : groups.values()) {
      JobView first = Collections.min(group, comparingLong(JobView::id));
      if (!isUntouched(first)
          || first.id() == first.arrayJobId()
          || first.state() != JobState.CANCELLED) {
        joined.add(
            group.size() == 1
                ? first
                : first.withTasks(
                    group.stream()
                        .flatMapToInt(job -> Arrays.stream(job.tasks()))
                        .sorted()
                        .toArray()));
      }
    }
    return joined;
  }

  private static boolean isUntouched(JobView job) {
    return job.isArray()
        && !job.hasNodes()
        && job.restarts() == 0
        && !job.option("dependency").contains("aftercorr");
  }
}
