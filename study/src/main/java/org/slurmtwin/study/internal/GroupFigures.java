package org.slurmtwin.study.internal;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.Figures;

/** The figures of a run's groups under names such as {@code account.physics.p95_wait_s}. */
public final class GroupFigures {
  /** A study keeps every run's figures, so of thousands of users it keeps those with most jobs. */
  public static final int MOST_USERS = 50;

  /** The runs of a sweep share their names. */
  private static final Interner<String> NAMES = Interners.newWeakInterner();

  private GroupFigures() {}

  /** The kind of group that the figure is of; empty for a figure of the whole run. */
  public static Optional<GroupKind> kindOf(String figure) {
    int dot = figure.indexOf('.');
    for (GroupKind kind : GroupKind.values()) {
      if (dot == kind.key().length()
          && dot < figure.lastIndexOf('.')
          && figure.startsWith(kind.key())) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  public static boolean isOfGroup(String figure) {
    return kindOf(figure).isPresent();
  }

  /** The group's name within one of its figures. */
  public static String nameIn(String figure) {
    return figure.substring(figure.indexOf('.') + 1, figure.lastIndexOf('.'));
  }

  public static String figure(GroupKind kind, String group, String figure) {
    return kind.key() + "." + group + "." + figure;
  }

  public static void addTo(Summary summary, Map<String, Double> figures) {
    Json.fields(summary.figures().get("gpu_types"))
        .forEach(
            (type, use) ->
                figures.put(
                    figure(GroupKind.GPU_TYPE, type, "utilization"),
                    Json.number(Json.fields(use).get("utilization"))));
    boolean hasGpus = !summary.groups(GroupKind.GPUS).isEmpty();
    for (GroupKind kind : GroupKind.values()) {
      for (Group group :
          kind == GroupKind.USER ? busiest(summary.groups(kind)) : summary.groups(kind)) {
        if (!group.name().isEmpty()) {
          add(
              group,
              hasGpus,
              (name, value) -> figures.put(NAMES.intern(figure(kind, group.name(), name)), value));
        }
      }
    }
  }

  private static List<Group> busiest(List<Group> users) {
    return users.stream()
        .sorted(Comparator.comparingLong(user -> -user.jobs()))
        .limit(MOST_USERS)
        .toList();
  }

  private static void add(Group group, boolean hasGpus, BiConsumer<String, Double> put) {
    put.accept("jobs", (double) group.jobs());
    put.accept("completed", (double) group.completed());
    put.accept("rejected", (double) group.rejected());
    put.accept("never_started", (double) group.neverStarted());
    // If all of its jobs are still waiting or were refused, a wait of 0 would meet any goal.
    if (group.started() > 0 || group.neverStarted() + group.rejected() == 0) {
      put.accept("mean_wait_s", Figures.rounded(group.meanWait(), 3));
      put.accept("p50_wait_s", (double) group.p50Wait());
      put.accept("p95_wait_s", (double) group.p95Wait());
      put.accept("max_wait_s", (double) group.maxWait());
    }
    if (group.ended() > 0) {
      put.accept("mean_turnaround_s", Figures.rounded(group.meanTurnaround(), 3));
      put.accept("mean_bounded_slowdown", Figures.rounded(group.meanBoundedSlowdown(), 3));
    }
    put.accept("cpu_hours", Figures.rounded(group.cpuHours(), 3));
    if (hasGpus) {
      put.accept("gpu_hours", Figures.rounded(group.gpuHours(), 3));
    }
    put.accept("delivered_share", Figures.rounded(group.deliveredShare(), 6));
    group.owedShare().ifPresent(share -> put.accept("owed_share", Figures.rounded(share, 6)));
  }
}
