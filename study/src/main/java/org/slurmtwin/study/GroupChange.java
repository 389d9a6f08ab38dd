package org.slurmtwin.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.study.internal.GroupFigures;
import org.slurmtwin.study.internal.Words;

/**
 * How one group of jobs fares in a variant, against another that was played on the same seeds.
 *
 * @param jobs how many it has
 * @param waitBefore its mean wait in the first, in seconds; NaN if none of its jobs started
 * @param waitChange what the second adds to that; NaN if the two cannot be compared
 * @param unservedChange how many more of its jobs are refused or never start in the second
 */
public record GroupChange(
    GroupKind kind,
    String name,
    double jobs,
    double waitBefore,
    Estimate waitChange,
    Estimate unservedChange) {
  // Of hundreds of groups, some differ beyond the noise by chance. Few of those pass these too.
  private static final double LEAST_SECONDS = 60;
  private static final double LEAST_PART = 0.1;

  /** Returns each group that both have. */
  public static List<GroupChange> between(Sample before, Sample after) {
    List<GroupChange> changes = new ArrayList<>();
    Outcome first = before.runs().stream().filter(run -> !run.failed()).findFirst().orElse(null);
    for (String figure : first == null ? Set.<String>of() : first.figures().keySet()) {
      if (figure.endsWith(".never_started") && after.has(figure)) {
        GroupFigures.kindOf(figure)
            .ifPresent(kind -> changes.add(of(kind, GroupFigures.nameIn(figure), before, after)));
      }
    }
    return changes;
  }

  private static GroupChange of(GroupKind kind, String name, Sample before, Sample after) {
    String prefix = GroupFigures.figure(kind, name, "");
    ToDoubleFunction<Outcome> unserved =
        run -> run.figure(prefix + "never_started") + run.figure(prefix + "rejected");
    double jobs = before.mean(prefix + "jobs");
    // Where jobs change their size, a size's waits are those of other jobs.
    boolean otherJobs =
        kind == GroupKind.SIZE
            && before.mean("jobs") == after.mean("jobs")
            && Math.abs(after.mean(prefix + "jobs") - jobs) > LEAST_PART * jobs;
    return new GroupChange(
        kind,
        name,
        jobs,
        before.mean(prefix + "mean_wait_s"),
        otherJobs ? Estimate.of() : after.minus(before, prefix + "mean_wait_s"),
        after.minus(before, unserved));
  }

  /**
   * Returns the groups of which more jobs are refused or never start, and then those whose mean
   * wait rises by a minute and a tenth, each beyond the noise. The largest loss, over all its jobs,
   * is first.
   */
  public static List<GroupChange> worseOff(Sample before, Sample after) {
    return ranked(before, after, 1);
  }

  /** The opposite of {@link #worseOff}. */
  public static List<GroupChange> betterOff(Sample before, Sample after) {
    return ranked(before, after, -1);
  }

  private static List<GroupChange> ranked(Sample before, Sample after, int direction) {
    return between(before, after).stream()
        .filter(change -> change.direction() == direction)
        .sorted(
            Comparator.<GroupChange>comparingDouble(
                    change -> change.changesWhoRuns() ? -Math.abs(change.unservedChange.mean()) : 0)
                .thenComparingDouble(change -> -Math.abs(change.jobs * change.waitChange.mean())))
        .toList();
  }

  /** 1 for worse off and -1 for better off. Shorter waits are no gain if jobs are left out. */
  private int direction() {
    if (changesWhoRuns()) {
      return (int) Math.signum(unservedChange.mean());
    }
    boolean matters = isReal(waitChange, Math.max(LEAST_SECONDS, LEAST_PART * waitBefore));
    return matters ? (int) Math.signum(waitChange.mean()) : 0;
  }

  private boolean changesWhoRuns() {
    return isReal(unservedChange, 1);
  }

  /** One seed cannot tell noise from a change; the answer that uses it says so. */
  private static boolean isReal(Estimate change, double least) {
    return Math.abs(change.mean()) >= least && !(change.isTested() && change.includesZero());
  }

  /** Such as {@code account physics} or {@code jobs of 5-16 CPUs}. */
  public String group() {
    return Words.group(kind, name);
  }

  /** Such as {@code account physics (mean wait 12.0 min to 3.1 h)}. */
  @Override
  public String toString() {
    if (changesWhoRuns()) {
      double count = unservedChange.mean();
      return group()
          + " ("
          + Words.number(Math.abs(count))
          + (count > 0 ? " more" : " fewer")
          + " refused or never started)";
    }
    return group()
        + " (mean wait "
        + Words.value("wait_s", waitBefore)
        + " to "
        + Words.value("wait_s", waitBefore + waitChange.mean())
        + ")";
  }
}
