package org.slurmtwin.simulator.controller.accounting;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.config.AccountingConfig;
import org.slurmtwin.simulator.controller.reason.JobReason;

/** The association and QOS under which a job runs in one partition, and the limits that follow. */
public final class LimitContext {
  public final AssocNode association;
  public final Qos qos;

  /** Null unless the database has an accrue limit somewhere. */
  public final @Nullable AccrueLimit accrueLimit;

  private final List<Qos> qoses;
  private final boolean safe;
  private final boolean scalesTime;
  private final boolean dependsOnTime;
  private final List<LimitBound> bounds = new ArrayList<>();

  /** Every usage that a bound reads, each once. */
  private final List<Usage> usages = new ArrayList<>();

  /** {@code qoses} are the job's and its partition's, the one that outranks the other first. */
  public LimitContext(
      AssocManager database,
      AssocNode association,
      Qos qos,
      List<Qos> qoses,
      AccountingConfig config) {
    this.association = association;
    this.qos = qos;
    this.qoses = qoses;
    safe = config.safe();
    scalesTime = qos.flags().contains(Qos.Flag.USAGE_FACTOR_SAFE);
    accrueLimit =
        config.enforcesLimits() && database.hasAccrueLimits
            ? AccrueLimit.of(database, association, qos)
            : null;
    if (config.enforcesLimits()) {
      addAssociationLimits(database, addQosLimits(database));
    }
    dependsOnTime = bounds.stream().anyMatch(LimitBound::dependsOnTime);
  }

  /** For each limit and resource, the first QOS to set it wins. Returns those that are set. */
  private Set<List<Object>> addQosLimits(AssocManager database) {
    Set<List<Object>> taken = new HashSet<>();
    for (Qos each : qoses) {
      for (Limit kind : each.limits().kinds()) {
        Usage usage =
            database.usageOf(
                each,
                kind.name().endsWith("PER_USER") ? association.config.user() : "",
                kind.name().endsWith("PER_ACCOUNT") ? association.config.account() : "");
        for (Map.Entry<String, Long> limit : amounts(each.limits(), kind).entrySet()) {
          if (taken.add(List.of(kind, limit.getKey()))) {
            add(
                database,
                kind,
                limit.getKey(),
                (double) limit.getValue(),
                usage,
                true,
                "QOS " + each.name());
          }
        }
      }
    }
    return taken;
  }

  /** An association's limit holds unless a QOS has set it; Grp limits hold at every ancestor. */
  private void addAssociationLimits(AssocManager database, Set<List<Object>> setByQos) {
    for (AssocNode owner = association; owner != null; owner = owner.parent) {
      for (Limit kind : owner.config.limits().kinds()) {
        double factor = kind.isTres() ? qos.limitFactor().orElse(1) : 1;
        for (Map.Entry<String, Long> limit : amounts(owner.config.limits(), kind).entrySet()) {
          if ((owner == association || kind.isGroup())
              && !setByQos.contains(List.of(kind, limit.getKey()))) {
            add(
                database,
                kind,
                limit.getKey(),
                limit.getValue() * factor,
                owner.usage,
                false,
                nameOf(owner));
          }
        }
      }
    }
  }

  private static String nameOf(AssocNode owner) {
    return (owner.isUser ? "user " + owner.config.user() + " in " : "")
        + "account "
        + owner.config.account();
  }

  private void add(
      AssocManager database,
      Limit kind,
      String resource,
      double amount,
      Usage usage,
      boolean ofQos,
      String owner) {
    if (AccrueLimit.KINDS.contains(kind)) {
      return;
    }
    int index = kind.isTres() ? database.tres.of(resource) : TresIndex.CPU;
    bounds.add(
        new LimitBound(
            kind, index, amount, usage, LimitReasons.of(kind, resource, ofQos), owner, resource));
    if (!usages.contains(usage)) {
      usages.add(usage);
    }
  }

  private static Map<String, Long> amounts(Limits limits, Limit kind) {
    return kind.isTres() ? limits.tres(kind) : Map.of("", limits.count(kind).orElseThrow());
  }

  /** Whether the job's QOS or its partition's has the flag. */
  public boolean has(Qos.Flag flag) {
    for (Qos each : qoses) {
      if (each.flags().contains(flag)) {
        return true;
      }
    }
    return false;
  }

  public Set<Limit> kinds() {
    Set<Limit> kinds = new TreeSet<>();
    bounds.forEach(bound -> kinds.add(bound.kind()));
    return kinds;
  }

  public boolean hasLimits() {
    return !bounds.isEmpty();
  }

  /** Whether a limit can bind or lift by the passing of time alone. */
  public boolean dependsOnTime() {
    return dependsOnTime;
  }

  /** The limit that a job without one of its own is given, in seconds. */
  public long longestWall() {
    return bounds.stream()
        .filter(bound -> bound.kind() == Limit.MAX_WALL_PER_JOB)
        .mapToLong(bound -> 60 * (long) bound.amount())
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** MinPrioThreshold: the least priority at which a job may reserve nodes; 0 if it is not set. */
  public long minPriorityToReserve() {
    for (int i = 0; i < bounds.size(); i++) {
      if (bounds.get(i).kind() == Limit.MIN_PRIO_THRESHOLD) {
        return (long) bounds.get(i).amount();
      }
    }
    return 0;
  }

  public boolean acceptsMore(int tasks) {
    for (LimitBound bound : bounds) {
      if (bound.refusesSubmission(tasks, bound.usage())) {
        return false;
      }
    }
    return true;
  }

  /** Slurm's name for the limit that refuses such a job, if one does. */
  public Optional<String> refusingLimit(int tasks, TresCounts amounts, long seconds) {
    var unused = new Usage();
    return bounds.stream()
        .filter(
            bound ->
                bound.refusesSubmission(tasks, bound.usage())
                    || (has(Qos.Flag.DENY_ON_LIMIT)
                        && bound.isExceeded(amounts, minutes(seconds), unused, safe)))
        .map(bound -> bound.reason().text())
        .findFirst();
  }

  /** Whether so many tasks would be accepted once all other jobs have ended. */
  public boolean acceptsAlone(int tasks) {
    var unused = new Usage();
    return bounds.stream().noneMatch(bound -> bound.refusesSubmission(tasks, unused));
  }

  /** Returns the first limit that holds a job which needs these amounts for so many seconds. */
  public @Nullable JobReason holds(TresCounts amounts, long seconds) {
    for (int i = 0; i < bounds.size(); i++) {
      LimitBound bound = bounds.get(i);
      if (bound.isExceeded(amounts, minutes(seconds), bound.usage(), safe)) {
        return bound.reason();
      }
    }
    return null;
  }

  /** Names the limit behind a pending reason; empty if the reason is that of none. */
  @SuppressWarnings("ReferenceEquality") // the limits of two accounts have equal reasons
  public Optional<String> limitBehind(JobReason reason) {
    return bounds.stream()
        .filter(bound -> bound.reason() == reason)
        .map(LimitBound::describe)
        .findFirst();
  }

  /** Whether a limit would hold such a job even if it were the only one. */
  public boolean isTooBig(TresCounts amounts, long seconds) {
    var unused = new Usage();
    return bounds.stream()
        .anyMatch(bound -> bound.isExceeded(amounts, minutes(seconds), unused, safe));
  }

  /** With UsageFactorSafe, a job's time counts against limits as it will be charged. */
  private double minutes(long seconds) {
    return seconds / 60.0 * (scalesTime ? qos.usageFactor() : 1);
  }

  /** Counts tasks in as submitted, or out if negative. */
  public void countSubmitted(int tasks) {
    for (int i = 0; i < usages.size(); i++) {
      usages.get(i).submitted += tasks;
    }
  }

  /** Counts a running job in ({@code +1}) or out. */
  public void countRunning(TresCounts amounts, int sign) {
    for (int i = 0; i < usages.size(); i++) {
      usages.get(i).count(amounts, sign);
    }
  }

  /**
   * Counts so many seconds of a running job against the limits on running minutes, or releases
   * them.
   */
  public void commit(TresCounts amounts, long seconds) {
    for (int i = 0; i < usages.size(); i++) {
      usages.get(i).commit(amounts, seconds);
    }
  }

  List<Usage> usages() {
    return usages;
  }
}
