package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** The association and QOS under which a job runs in one partition, and the limits that follow. */
final class Standing {
  /** One limit, and whose usage it is held against. {@code resource} is empty for a plain count. */
  private record Bound(Limit kind, String resource, double amount, Usage usage, boolean ofQos) {}

  private static final Map<String, String> RESOURCE_WORDS =
      Map.of("cpu", "Cpu", "mem", "Memory", "node", "Node", "billing", "Billing");

  final Member member;
  final Qos qos;

  /** Every count that its jobs add to. */
  final List<Usage> usages = new ArrayList<>();

  private final List<Bound> bounds = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();
  private final List<Qos> qoses;
  private final boolean safe;

  /** {@code qoses} are the job's and its partition's, the one that outranks the other first. */
  Standing(Books books, Member member, Qos qos, List<Qos> qoses, Settings enforce) {
    this.member = member;
    this.qos = qos;
    this.qoses = qoses;
    safe = enforce.has("safe");
    if (enforce.has("limits") || safe || enforce.has("all")) {
      collect(books);
    }
  }

  /** For each limit and resource, the first to set it wins; Grp limits hold at every ancestor. */
  private void collect(Books books) {
    Set<List<Object>> taken = new HashSet<>();
    for (Qos each : qoses) {
      for (Limit kind : each.limits().kinds()) {
        Usage usage =
            books.usageOf(
                each,
                kind.name().endsWith("PER_USER") ? member.config.user() : "",
                kind.name().endsWith("PER_ACCOUNT") ? member.config.account() : "");
        amounts(each.limits(), kind)
            .forEach(
                (resource, amount) -> {
                  if (taken.add(List.of(kind, resource))) {
                    add(new Bound(kind, resource, amount, usage, true));
                  }
                });
      }
    }
    double factor = qos.limitFactor().orElse(1);
    for (Member above = member; above != null; above = above.parent) {
      Member owner = above;
      for (Limit kind : owner.config.limits().kinds()) {
        amounts(owner.config.limits(), kind)
            .forEach(
                (resource, amount) -> {
                  if ((owner == member || kind.isGroup())
                      && !taken.contains(List.of(kind, resource))) {
                    add(
                        new Bound(
                            kind,
                            resource,
                            kind.isTres() ? amount * factor : amount,
                            owner.usage,
                            false));
                  }
                });
      }
    }
  }

  private void add(Bound bound) {
    bounds.add(bound);
    reasons.add(reason(bound));
    if (!usages.contains(bound.usage)) {
      usages.add(bound.usage);
    }
  }

  private static Map<String, Long> amounts(Limits limits, Limit kind) {
    return kind.isTres() ? limits.tres(kind) : Map.of("", limits.count(kind).orElseThrow());
  }

  boolean has(Qos.Flag flag) {
    return qoses.stream().anyMatch(each -> each.flags().contains(flag));
  }

  Set<Limit> kinds() {
    return bounds.stream().map(Bound::kind).collect(Collectors.toCollection(TreeSet::new));
  }

  boolean hasLimits() {
    return !bounds.isEmpty();
  }

  /** The limit that a job without one of its own is given, in seconds. */
  long longestWall() {
    return bounds.stream()
        .filter(bound -> bound.kind == Limit.MAX_WALL_PER_JOB)
        .mapToLong(bound -> 60 * (long) bound.amount)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  boolean takesMore(int tasks) {
    return bounds.stream()
        .noneMatch(
            bound ->
                bound.kind.name().contains("SUBMIT")
                    && bound.usage.submitted + tasks > bound.amount);
  }

  /**
   * The reason, if a limit holds a job that needs these amounts; {@code alone} ignores all others.
   */
  @Nullable String holds(Map<String, Long> amounts, long seconds, long now, boolean alone) {
    for (int i = 0; i < bounds.size(); i++) {
      Bound bound = bounds.get(i);
      if (isExceeded(bound, amounts, seconds / 60.0, now, alone ? new Usage() : bound.usage)) {
        return reasons.get(i);
      }
    }
    return null;
  }

  private boolean isExceeded(
      Bound bound, Map<String, Long> amounts, double minutes, long now, Usage usage) {
    String resource = bound.resource;
    double need = amounts.getOrDefault(resource, 0L);
    return switch (bound.kind) {
      case GRP_JOBS, MAX_JOBS_PER_USER, MAX_JOBS_PER_ACCOUNT -> usage.running >= bound.amount;
      case MAX_WALL_PER_JOB -> minutes > bound.amount;
      case GRP_WALL -> usage.minutesSpent(Usage.WALL) + (safe ? minutes : 0) >= bound.amount;
      case MAX_TRES_PER_JOB -> need > bound.amount;
      case MIN_TRES_PER_JOB -> need < bound.amount;
      case MAX_TRES_PER_NODE -> need / amounts.getOrDefault("node", 1L) > bound.amount;
      case MAX_TRES_MINS_PER_JOB -> need * minutes > bound.amount;
      case GRP_TRES, MAX_TRES_PER_USER, MAX_TRES_PER_ACCOUNT ->
          need > 0 && usage.held(resource) + need > bound.amount;
      case GRP_TRES_RUN_MINS, MAX_TRES_RUN_MINS_PER_USER, MAX_TRES_RUN_MINS_PER_ACCOUNT ->
          need > 0 && usage.minutesAhead(resource, now) + need * minutes > bound.amount;
      case GRP_TRES_MINS ->
          need > 0
              && (safe
                  ? usage.minutesSpent(resource)
                          + usage.minutesAhead(resource, now)
                          + need * minutes
                      > bound.amount
                  : usage.minutesSpent(resource) >= bound.amount);
      default -> false;
    };
  }

  private static String reason(Bound bound) {
    String word =
        RESOURCE_WORDS.getOrDefault(
            bound.resource, bound.resource.startsWith("license/") ? "License" : "GRES");
    String limit = word.equals("Cpu") || word.equals("Node") ? "Limit" : "";
    String text =
        switch (bound.kind) {
          case GRP_JOBS -> "GrpJobsLimit";
          case GRP_WALL -> "GrpWallLimit";
          case MAX_JOBS_PER_USER -> bound.ofQos ? "MaxJobsPerUserLimit" : "MaxJobsLimit";
          case MAX_JOBS_PER_ACCOUNT -> "MaxJobsPerAccount";
          case MAX_WALL_PER_JOB -> "MaxWallDurationPerJobLimit";
          case MAX_TRES_PER_JOB -> "Max" + word + "PerJob" + limit;
          case MIN_TRES_PER_JOB -> "Min" + word + (word.equals("Cpu") ? "NotSatisfied" : "");
          case MAX_TRES_PER_NODE -> "Max" + word + "PerNode";
          case MAX_TRES_MINS_PER_JOB ->
              "Max" + word + "MinutesPerJob" + (word.equals("Cpu") ? "Limit" : "");
          case MAX_TRES_PER_USER -> "Max" + word + "PerUser" + limit;
          case MAX_TRES_PER_ACCOUNT -> "Max" + word + "PerAccount";
          case GRP_TRES -> word.equals("Memory") ? "GrpMemLimit" : "Grp" + word + limit;
          case GRP_TRES_MINS ->
              word.equals("Cpu") ? "GrpCPUMinutesLimit" : "Grp" + word + "Minutes";
          case GRP_TRES_RUN_MINS ->
              word.equals("Cpu") ? "GrpCPURunMinutesLimit" : "Grp" + word + "RunMinutes";
          default ->
              "Max"
                  + word
                  + "RunMinsPer"
                  + (bound.kind == Limit.MAX_TRES_RUN_MINS_PER_USER ? "User" : "Account");
        };
    return (bound.kind.name().endsWith("PER_ACCOUNT") ? "" : bound.ofQos ? "QOS" : "Assoc") + text;
  }
}
