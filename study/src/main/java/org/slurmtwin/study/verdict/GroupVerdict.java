package org.slurmtwin.study.verdict;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;

/** Says who gains and who loses by a variant. */
public final class GroupVerdict {
  private static final int MOST_NAMED = 3;
  private static final int MOST_OF_A_KIND = 4;

  private GroupVerdict() {}

  /** Names the groups that lose most. Empty if the runs have no groups to compare. */
  public static Optional<String> worseOff(Sample before, Sample after) {
    List<GroupChange> losers = GroupChange.worseOff(before, after);
    if (losers.isEmpty()) {
      return dividing(GroupChange.between(before, after), before).isEmpty()
          ? Optional.empty()
          : Optional.of("No group of jobs is clearly worse off.");
    }
    return sentence("Worse off: ", dividing(losers, before));
  }

  /** Names the groups that gain most, if any do. */
  public static Optional<String> betterOff(Sample before, Sample after) {
    return sentence("Better off: ", dividing(GroupChange.betterOff(before, after), before));
  }

  /**
   * Leaves out a group that holds every job, and one that is another kind's group by a second name.
   */
  private static List<GroupChange> dividing(List<GroupChange> changes, Sample before) {
    double all = before.mean("jobs");
    Map<List<Object>, GroupKind> firstKinds = new HashMap<>();
    List<GroupChange> kept = new ArrayList<>();
    for (GroupChange change : changes) {
      List<Object> figures =
          List.of(change.jobs(), change.waitBefore(), change.waitChange(), change.unservedChange());
      if (change.jobs() > 0
          && change.jobs() < all
          && firstKinds.computeIfAbsent(figures, any -> change.kind()) == change.kind()) {
        kept.add(change);
      }
    }
    return kept;
  }

  /** Groups of different kinds overlap, so each kind gets its turn before any gets a second. */
  private static Optional<String> sentence(String opening, List<GroupChange> changes) {
    Set<GroupChange> named = new LinkedHashSet<>(firstOfEachKind(changes, 1));
    named.addAll(changes);
    List<String> parts = new ArrayList<>();
    named.stream().limit(MOST_NAMED).forEach(change -> parts.add(change.toString()));
    if (changes.size() > MOST_NAMED) {
      parts.add(Words.count(changes.size() - MOST_NAMED, "more group"));
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(opening + Words.and(parts) + ".");
  }

  private static List<GroupChange> firstOfEachKind(List<GroupChange> changes, int most) {
    Map<GroupKind, Integer> seen = new EnumMap<>(GroupKind.class);
    List<GroupChange> first = new ArrayList<>();
    for (GroupChange change : changes) {
      if (seen.merge(change.kind(), 1, Integer::sum) <= most) {
        first.add(change);
      }
    }
    return first;
  }

  /** Returns those of each kind that lose most, and then those that gain most. */
  public static List<GroupChange> largest(Sample before, Sample after) {
    return Stream.of(GroupChange.worseOff(before, after), GroupChange.betterOff(before, after))
        .flatMap(
            changes ->
                firstOfEachKind(dividing(changes, before), MOST_OF_A_KIND).stream()
                    .sorted(Comparator.comparing(GroupChange::kind)))
        .toList();
  }

  /** A row for each of the changes. */
  public static Grid table(List<GroupChange> changes) {
    boolean anyUnserved =
        changes.stream().anyMatch(change -> Math.abs(change.unservedChange().mean()) > 0);
    int columns = anyUnserved ? 6 : 5;
    var grid =
        new Grid(
            List.of(
                    "Group",
                    "Jobs",
                    "Mean wait",
                    "Becomes",
                    "Difference",
                    "Refused or never started")
                .subList(0, columns));
    for (GroupChange change : changes) {
      grid.add(
          List.of(
                  Words.capital(change.group()),
                  Words.number((double) Math.round(change.jobs())),
                  Words.value("wait_s", change.waitBefore()),
                  Words.value("wait_s", change.waitBefore() + change.waitChange().mean()),
                  signed(change.waitChange(), "wait_s"),
                  signed(change.unservedChange(), "jobs"))
              .subList(0, columns));
    }
    return grid;
  }

  private static String signed(Estimate change, String figure) {
    return (change.mean() > 0 ? "+" : "") + change.toString(figure);
  }
}
