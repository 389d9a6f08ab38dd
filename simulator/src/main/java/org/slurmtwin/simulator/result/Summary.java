package org.slurmtwin.simulator.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.event.JobState;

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

  /** How many jobs ended in this state, or were left in it when the run stopped. */
  public long jobs(JobState state) {
    return (long) figure("states." + state);
  }

  /** Empty if no node that ran has a price. */
  public Optional<Cost> cost() {
    return figures.containsKey("cost")
        ? Optional.of(
            new Cost(
                money("cost"),
                String.valueOf(figures.get("currency")),
                Maps.toMap(EnumSet.allOf(Cost.Part.class), part -> money(part.figure())),
                strings("cost_left_out")))
        : Optional.empty();
  }

  /**
   * Any number of summary.json, such as {@code p50_wait_s} or {@code states.TIMEOUT}.
   *
   * @throws IllegalArgumentException with the nearest names, if this run has no such figure
   */
  public double figure(String name) {
    Map<String, Number> all = numbers();
    Number found = all.get(name);
    if (found == null) {
      throw new IllegalArgumentException(
          "this run has no figure '"
              + name
              + "'; the nearest are "
              + String.join(", ", Spelling.nearest(name, all.keySet(), 3)));
    }
    return found.doubleValue();
  }

  /**
   * All that {@link #figure} knows. A run lacks the figures of what it does not have, such as GPUs.
   */
  public Map<String, Number> numbers() {
    Map<String, Number> numbers = new LinkedHashMap<>();
    for (JobState state : JobState.values()) {
      numbers.put("states." + state, 0);
    }
    flatten("", figures, numbers);
    return numbers;
  }

  private static void flatten(String prefix, Map<?, ?> figures, Map<String, Number> into) {
    figures.forEach(
        (name, value) -> {
          if (value instanceof Number number) {
            into.put(prefix + name, number);
          } else if (value instanceof Map<?, ?> inner) {
            flatten(prefix + name + ".", inner, into);
          }
        });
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

  @JsonValue
  SummaryJson json() {
    return new SummaryJson(figures, lines, total, groups);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Summary fromJson(SummaryJson json) {
    return new Summary(json.figures(), json.lines(), json.total(), json.groups());
  }

  /** Numbers count by their values, since JSON does not keep their classes. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Summary that
        && byValue(figures).equals(byValue(that.figures))
        && lines.equals(that.lines)
        && total.equals(that.total)
        && groups.equals(that.groups);
  }

  @Override
  public int hashCode() {
    return lines.hashCode();
  }

  private static Object byValue(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .collect(
              Collectors.toMap(
                  field -> field.getKey().toString(), field -> byValue(field.getValue())));
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(Summary::byValue).toList();
    }
    return value instanceof Number number ? (Object) number.doubleValue() : value.toString();
  }

  /** The bill is kept in millionths. */
  private BigDecimal money(String name) {
    return new BigDecimal(number(name).toString()).setScale(6, RoundingMode.HALF_UP);
  }

  private Number number(String name) {
    return (Number) requireNonNull(figures.get(name), name);
  }

  private List<String> strings(String name) {
    return ((List<?>) requireNonNull(figures.get(name), name))
        .stream().map(String::valueOf).toList();
  }
}
