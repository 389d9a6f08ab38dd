package org.slurmtwin.simulator.workload;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slurmtwin.io.Durations;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Spelling;

/** Conditions on jobs, as rules and {@code slurmtwin workload filter} write them. */
public final class JobFilter {
  private static final List<String> KEYS =
      Stream.concat(
              Arrays.stream(NameKind.values()).map(NameKind::key),
              Stream.of(
                  "min-cpus",
                  "max-cpus",
                  "min-nodes",
                  "max-nodes",
                  "min-time",
                  "max-time",
                  "min-runtime",
                  "max-runtime"))
          .toList();

  private JobFilter() {}

  /** Reads a condition written as {@code key=value}. */
  public static Predicate<Job> parse(String condition) {
    int equals = condition.indexOf('=');
    checkArgument(equals > 0, "'%s' is not a condition; write it as partition=gpu", condition);
    return parse(condition.substring(0, equals), condition.substring(equals + 1));
  }

  /**
   * Reads a condition such as {@code partition} = {@code a,b} or {@code min-cpus} = {@code 64}.
   * Throws {@link IllegalArgumentException} if it is malformed.
   */
  public static Predicate<Job> parse(String key, String value) {
    checkArgument(
        KEYS.contains(key),
        "jobs cannot be matched by '%s'; %s",
        key,
        Spelling.nearest(key, KEYS)
            .map(near -> "did you mean " + near + "?")
            .orElse("use one of " + String.join(", ", KEYS)));
    for (NameKind kind : NameKind.values()) {
      if (kind.key().equals(key)) {
        return having(kind, value);
      }
    }
    String measure = key.substring("min-".length());
    long bound = bound(measure, value);
    ToLongFunction<Job> amount =
        switch (measure) {
          case "cpus" -> job -> job.request().resources().cpusAsked();
          case "nodes" -> job -> Math.max(1, job.request().resources().minNodes());
          case "time" ->
              job ->
                  Objects.requireNonNullElse(job.request().timeLimit(), TimeLimit.UNLIMITED)
                      .seconds();
          default -> Job::runtime;
        };
    return key.startsWith("min")
        ? job -> amount.applyAsLong(job) >= bound
        : job -> amount.applyAsLong(job) <= bound;
  }

  /**
   * Matches the jobs that have one of a list of names, parted by commas. A name may end in {@code
   * *}, an empty one matches the jobs that have none, and nodes are written as a hostlist.
   */
  public static Predicate<Job> having(NameKind kind, String names) {
    if (kind == NameKind.NODE && !names.isEmpty() && !names.contains("*")) {
      Hostlist nodes = Hostlist.parse(names);
      return job -> kind.namesIn(job).stream().anyMatch(nodes::contains);
    }
    List<String> patterns = Splitter.on(',').trimResults().splitToList(names);
    return job -> {
      List<String> found = kind.namesIn(job);
      return found.isEmpty()
          ? patterns.contains("")
          : found.stream()
              .anyMatch(
                  name -> patterns.stream().anyMatch(pattern -> matches(kind, pattern, name)));
    };
  }

  private static boolean matches(NameKind kind, String pattern, String name) {
    if (pattern.endsWith("*")) {
      return name.startsWith(pattern.substring(0, pattern.length() - 1));
    }
    return switch (kind) {
      case GRES -> name.equals(pattern) || name.startsWith(pattern + ":");
      case ACCOUNT, QOS, STATE -> name.equalsIgnoreCase(pattern);
      default -> name.equals(pattern);
    };
  }

  private static long bound(String measure, String value) {
    if (measure.equals("time")) {
      return TimeLimit.parse(value).seconds();
    }
    if (measure.equals("runtime")) {
      return Durations.parse(value).toSeconds();
    }
    Long count = Longs.tryParse(value);
    if (count == null) {
      throw new IllegalArgumentException("'" + value + "' is not a count; write a whole number");
    }
    return count;
  }
}
