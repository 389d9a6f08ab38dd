package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;

/** Who waited in a run: a table for each kind of group, with those that waited most first. */
final class GroupTables {
  private static final int ROWS_SHOWN = 8;
  private static final int ROWS_FOLDED = 30;

  /**
   * The least {@link #burden} of a group that is named, as with 40% of the waiting and 20% of the
   * jobs.
   */
  private static final double LEAST_BURDEN = 0.27;

  private static final double LEAST_MEAN_WAIT = 60;

  private record Ranked(Group group, double waited) implements Comparable<Ranked> {
    @Override
    public int compareTo(Ranked other) {
      return Double.compare(other.waited, waited);
    }
  }

  private final Summary summary;
  private GroupKind burdenedKind = GroupKind.SIZE;
  private @Nullable Group burdened;

  GroupTables(Summary summary) {
    this.summary = summary;
    double most = LEAST_BURDEN;
    for (GroupKind kind : GroupKind.values()) {
      for (Group group : summary.groups(kind)) {
        double burden = burden(group);
        // Of groups that are nearly the same jobs, the first kind is the more general.
        if (burden > most && group.meanWait() >= LEAST_MEAN_WAIT && !group.name().isEmpty()) {
          most = 1.02 * burden;
          burdenedKind = kind;
          burdened = group;
        }
      }
    }
  }

  /**
   * Grows with the group's share of the waiting, and with how far that exceeds its share of the
   * jobs.
   */
  private double burden(Group group) {
    double share = waitShare(group);
    return share == 0 ? 0 : share * Math.log(share / jobShare(group));
  }

  private double waitShare(Group group) {
    double all = summary.total().meanWait() * summary.total().started();
    return all == 0 ? 0 : group.meanWait() * group.started() / all;
  }

  private double jobShare(Group group) {
    return (double) group.started() / Math.max(1, summary.total().started());
  }

  /** A sentence on the group that bears far more than its share of the waiting, if one does. */
  Optional<String> mostBurdened() {
    return burdened == null
        ? Optional.empty()
        : Optional.of(
            Words.capital(Words.group(burdenedKind, burdened.name()))
                + " had "
                + Figures.percent(waitShare(burdened))
                + " of all waiting, with "
                + Figures.percent(jobShare(burdened))
                + " of the jobs and a mean wait of "
                + Figures.span(burdened.meanWait())
                + ".");
  }

  /** Shows the kind that the answer names, and the accounts or else the users; folds the others. */
  void addTo(Page page) {
    GroupKind who =
        summary.groups(GroupKind.ACCOUNT).size() > 1 ? GroupKind.ACCOUNT : GroupKind.USER;
    add(burdenedKind, true, page);
    if (who != burdenedKind) {
      add(who, true, page);
    }
    for (GroupKind kind : GroupKind.values()) {
      if (kind != burdenedKind && kind != who) {
        add(kind, false, page);
      }
    }
  }

  private void add(GroupKind kind, boolean open, Page page) {
    List<Ranked> groups = new ArrayList<>();
    for (Group group : summary.groups(kind)) {
      if (group.jobs() > 0) {
        groups.add(new Ranked(group, waitShare(group)));
      }
    }
    if (groups.size() < 2) {
      return;
    }
    boolean isCount = kind == GroupKind.SIZE || kind == GroupKind.GPUS;
    if (!isCount) {
      Collections.sort(groups);
    }
    int shown = Math.min(groups.size(), open && !isCount ? ROWS_SHOWN : ROWS_FOLDED);
    boolean owed = groups.get(0).group.owedShare().isPresent();
    List<String> headings =
        new ArrayList<>(
            List.of(
                Words.capital(nameOf(kind)),
                "Jobs",
                "Mean wait",
                "p95 wait",
                "Turnaround",
                "Slowdown",
                "Got"));
    headings.addAll(owed ? List.of("Owed", "Of all waiting") : List.of("Of all waiting"));
    var grid = new Grid(headings);
    List<Double> bars = new ArrayList<>();
    for (Ranked row : groups.subList(0, shown)) {
      grid.add(cells(row));
      bars.add(row.waited);
    }
    page.table(
        "By "
            + nameOf(kind)
            + (shown < groups.size()
                ? ": the "
                    + shown
                    + " of "
                    + Words.number(groups.size())
                    + " that waited most in all"
                : ""),
        open,
        grid,
        bars);
  }

  private static String nameOf(GroupKind kind) {
    return kind == GroupKind.SIZE
        ? "CPUs a job"
        : kind == GroupKind.GPUS ? "GPUs a job" : Words.label(kind.key());
  }

  private static List<String> cells(Ranked row) {
    Group group = row.group;
    List<String> cells = new ArrayList<>();
    cells.add(group.name().isEmpty() ? "none" : group.name());
    cells.add(Words.number((double) group.jobs()));
    cells.add(group.started() == 0 ? "-" : Figures.span(group.meanWait()));
    cells.add(group.started() == 0 ? "-" : Figures.span((double) group.p95Wait()));
    cells.add(group.ended() == 0 ? "-" : Figures.span(group.meanTurnaround()));
    cells.add(
        group.ended() == 0 ? "-" : Words.grouped(Words.decimals(group.meanBoundedSlowdown(), 1)));
    cells.add(Figures.percent(group.deliveredShare()));
    if (group.owedShare().isPresent()) {
      cells.add(Figures.percent(group.owedShare().getAsDouble()));
    }
    cells.add(Figures.percent(row.waited));
    return cells;
  }
}
