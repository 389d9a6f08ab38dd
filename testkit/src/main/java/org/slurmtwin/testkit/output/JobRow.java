package org.slurmtwin.testkit.output;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.invariant.JobStatus;

/**
 * One run of a job or array task, or its wait for one. Times are Unix times or {@link
 * JobRun#NEVER}.
 *
 * @param rawId an array's task gets its own when it starts
 * @param task its index in an array; else empty
 */
record JobRow(
    JobStatus status,
    long rawId,
    String task,
    String partition,
    TimeLimit limit,
    long submit,
    long start,
    long end) {
  private static final Map<JobState, String> CODES =
      ImmutableMap.<JobState, String>builder()
          .put(JobState.PENDING, "PD")
          .put(JobState.CONFIGURING, "CF")
          .put(JobState.RUNNING, "R")
          .put(JobState.SUSPENDED, "S")
          .put(JobState.COMPLETED, "CD")
          .put(JobState.FAILED, "F")
          .put(JobState.TIMEOUT, "TO")
          .put(JobState.CANCELLED, "CA")
          .put(JobState.NODE_FAIL, "NF")
          .put(JobState.PREEMPTED, "PR")
          .put(JobState.REQUEUED, "RQ")
          .put(JobState.DEADLINE, "DL")
          .put(JobState.SPECIAL_EXIT, "SE")
          .buildOrThrow();

  JobRow withTask(String tasks) {
    return new JobRow(status, rawId, tasks, partition, limit, submit, start, end);
  }

  String id() {
    return status.id() + (task.isEmpty() ? "" : "_" + task);
  }

  Job job() {
    return status.job();
  }

  JobState state() {
    return status.state();
  }

  String code() {
    return CODES.getOrDefault(state(), "");
  }

  boolean hasNodes() {
    return !status.nodes().isEmpty();
  }

  String option(String name, String usual) {
    return job().request().option(name).orElse(usual);
  }

  long elapsed(long now) {
    return start == JobRun.NEVER ? 0 : (end == JobRun.NEVER ? now : end) - start;
  }

  /** For a job that has not ended, when its limit will end it. */
  long expectedEnd() {
    return end != JobRun.NEVER || start == JobRun.NEVER || limit.isUnlimited()
        ? end
        : start + limit.seconds();
  }

  long nodeCount() {
    return hasNodes()
        ? status.share().nodeCount()
        : Math.max(1, job().request().resources().minNodes());
  }

  long cpus() {
    return hasNodes() ? status.share().cpus() : job().request().resources().cpusAsked();
  }

  /** Empty if it has no nodes. */
  String allocated() {
    Share share = status.share();
    long memory = IntStream.range(0, share.nodeCount()).mapToLong(share::memoryMb).sum();
    return !hasNodes()
        ? ""
        : "cpu="
            + cpus()
            + (memory == 0 ? "" : ",mem=" + Words.memory(memory))
            + ",node="
            + nodeCount();
  }

  String exitCode() {
    return (state() == JobState.FAILED ? Math.max(1, job().exitCode()) : 0) + ":0";
  }

  String reason() {
    return switch (state()) {
      case TIMEOUT -> "TimeLimit";
      case FAILED -> "NonZeroExitCode";
      case NODE_FAIL -> "NodeDown";
      default -> status.reason();
    };
  }

  boolean isNamedBy(Options options, String option) {
    return options.admits(option, id(), Long.toString(status.id()), Long.toString(rawId));
  }

  /** Shows the waiting tasks of each array as one row, such as {@code 19_[2-20%1]}. */
  static List<JobRow> folded(List<JobRow> rows) {
    Map<Object, List<JobRow>> groups = new LinkedHashMap<>();
    for (JobRow row : rows) {
      boolean waits =
          !row.task.isEmpty() && row.start == JobRun.NEVER && row.status.restarts() == 0;
      groups
          .computeIfAbsent(waits ? row.status.id() + row.code() : row, key -> new ArrayList<>())
          .add(row);
    }
    return groups.entrySet().stream()
        .map(
            group ->
                group.getKey() instanceof JobRow row
                    ? row
                    : group.getValue().get(0).withTask(range(group.getValue())))
        .toList();
  }

  private static String range(List<JobRow> tasks) {
    int[] indexes = tasks.stream().mapToInt(row -> Integer.parseInt(row.task)).toArray();
    int last = indexes.length - 1;
    int step = last < 2 ? 1 : indexes[1] - indexes[0];
    boolean strided =
        step > 1
            && IntStream.rangeClosed(0, last).allMatch(i -> indexes[i] == indexes[0] + i * step);
    String list =
        strided
            ? indexes[0] + "-" + indexes[last] + ":" + step
            : Hostlist.of(tasks.stream().map(row -> "t" + row.task).toList())
                .toString()
                .replaceAll("[t\\[\\]]", "");
    int throttle = ArraySpec.parse(tasks.get(0).option("array", "0")).throttle();
    return "[" + list + (throttle > 0 ? "%" + throttle : "") + "]";
  }
}
