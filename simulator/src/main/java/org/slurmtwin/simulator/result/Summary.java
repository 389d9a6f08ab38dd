package org.slurmtwin.simulator.result;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Internal;

/** The figures of one run. An array counts as its tasks; times are seconds. */
public final class Summary {
  private final Map<String, Object> figures;
  private final List<String> lines;
  private final Group total;
  private final Map<GroupKind, List<Group>> groups;

  @Internal
  public Summary(
      Map<String, Object> figures,
      List<String> lines,
      Group total,
      Map<GroupKind, List<Group>> groups) {
    this.total = total;
    this.groups = groups;
    this.figures = Collections.unmodifiableMap(figures);
    this.lines = List.copyOf(lines);
  }

  public long jobs() {
    return number("jobs").longValue();
  }

  public long completed() {
    return number("completed").longValue();
  }

  public long rejected() {
    return number("rejected").longValue();
  }

  /** Jobs that were accepted, but were cancelled or still pending before they ever ran. */
  public long neverStarted() {
    return number("never_started").longValue();
  }

  /** The time for which a job was eligible and not running, over the jobs that started. */
  public double meanWait() {
    return number("mean_wait_s").doubleValue();
  }

  public long p95Wait() {
    return number("p95_wait_s").longValue();
  }

  /** Useful CPU time as a share of all configured CPUs, from the first submission to the last. */
  public double utilization() {
    return number("utilization").doubleValue();
  }

  /** The same for GPUs; empty if the cluster has none. */
  public OptionalDouble gpuUtilization() {
    return figures.get("gpu_utilization") instanceof Number share
        ? OptionalDouble.of(share.doubleValue())
        : OptionalDouble.empty();
  }

  /** The CPU time that preemption and failures destroyed. */
  public double lostCpuHours() {
    return number("lost_cpu_hours").doubleValue();
  }

  /** From the first submission to the last end. */
  public long makespan() {
    return number("makespan_s").longValue();
  }

  /** The figures of all jobs together, in the form of a group. */
  public Group total() {
    return total;
  }

  /**
   * The jobs divided in that way: partitions as configured, sizes from the smallest, and others by
   * name. Empty if no job has an account, a QOS or a GPU to divide them by.
   */
  public List<Group> groups(GroupKind kind) {
    return groups.getOrDefault(kind, List.of());
  }

  /** One of {@link #groups}; empty if the run has no such group. */
  public Optional<Group> group(GroupKind kind, String name) {
    return groups(kind).stream().filter(group -> group.name().equals(name)).findFirst();
  }

  /** Settings and options that could change the outcome but had no effect. */
  public List<String> notModelled() {
    return strings("not_modelled");
  }

  public List<String> warnings() {
    return strings("warnings");
  }

  /** Everything in summary.json, under the same names. */
  public Map<String, Object> figures() {
    return figures;
  }

  /** The text of summary.json. */
  public String toJson() {
    return JsonWriter.indented(figures);
  }

  /** The summary for people, a line a topic. */
  @Override
  public String toString() {
    return String.join("\n", lines);
  }

  private Number number(String name) {
    return (Number) requireNonNull(figures.get(name), name);
  }

  private List<String> strings(String name) {
    return ((List<?>) requireNonNull(figures.get(name), name))
        .stream().map(String::valueOf).toList();
  }
}
