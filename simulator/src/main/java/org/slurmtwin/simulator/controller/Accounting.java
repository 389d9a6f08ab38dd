package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Ties jobs to associations and QOS, and holds them to the limits of both. Needs slurmdbd. */
final class Accounting {
  private static final String VIOLATION =
      "Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)";
  private static final Set<Limit> UNMODELLED_LIMITS =
      EnumSet.of(
          Limit.GRP_JOBS_ACCRUE,
          Limit.MAX_JOBS_ACCRUE_PER_USER,
          Limit.MAX_JOBS_ACCRUE_PER_ACCOUNT,
          Limit.MIN_PRIO_THRESHOLD);
  private static final Set<Qos.Flag> UNMODELLED_FLAGS =
      EnumSet.of(
          Qos.Flag.ENFORCE_USAGE_THRESHOLD,
          Qos.Flag.PARTITION_MAX_NODES,
          Qos.Flag.PARTITION_MIN_NODES,
          Qos.Flag.RELATIVE);

  final Tres tres;

  private final Context context;
  private final Books books;
  private final boolean enabled;
  private final Settings enforce;
  private final Map<List<Object>, Standing> standings = new HashMap<>();
  private boolean timeMatters;

  Accounting(Context context) {
    this.context = context;
    books = context.store().books;
    tres = new Tres(context);
    enabled = context.settings().text("AccountingStorageType", "").endsWith("slurmdbd");
    enforce = context.settings().options("AccountingStorageEnforce");
    books.forgetJobs();
    books.accounts.notModelled().forEach(context.feed()::notModelled);
    if (books.given && !enabled) {
      context
          .feed()
          .notModelled(
              "the accounts, which Slurm ignores without AccountingStorageType=accounting_storage/slurmdbd");
    } else if (enabled
        && !books.given
        && (!enforce.values().isEmpty()
            || context.settings().number("PriorityWeightFairshare", 0) > 0)) {
      context
          .feed()
          .notModelled(
              "the accounting database: no accounts were given, so all users have equal shares and no limits");
    }
  }

  Exemptions exemptions() {
    return requireNonNull(context.store().exemptions);
  }

  boolean isEnabled() {
    return enabled;
  }

  /** Whether a limit can lift by the passing of time alone. */
  boolean timeMatters() {
    return timeMatters;
  }

  /** Null without slurmdbd. */
  @Nullable Standing standing(Task task, PartitionState partition) {
    if (!enabled) {
      return null;
    }
    Settings options = task.status.request.options();
    String account = options.text("account", "");
    String qos = options.text("qos", "");
    return standings.computeIfAbsent(
        List.of(task.job.user(), account, qos, partition),
        unused -> resolve(task.job.user(), account, qos, partition));
  }

  /**
   * Slurm's message if the database does not let the user do this. A job that really ran passes.
   */
  @Nullable String accessRefusal(Task task, Standing standing, PartitionState partition) {
    if (!books.given
        || enforce.values().isEmpty()
        || exemptions().fromAssociations(task.job, context.cluster(), partition.config)) {
      return null;
    }
    if (books
        .find(task.job.user(), task.status.request.options().text("account", ""), partition.name())
        .isEmpty()) {
      return "Invalid account or account/partition combination specified";
    }
    boolean checksQos = enforce.has("qos") || enforce.has("all");
    if (books.accounts.qos(standing.qos.name()).isEmpty()
        || (checksQos && !standing.member.config.qos().contains(standing.qos.name()))) {
      return "Invalid qos specification";
    }
    return standing.has(Qos.Flag.REQUIRES_RESERVATION) && task.terms.reservation().isEmpty()
        ? "Reservation required"
        : null;
  }

  /** The reason, if the partition's Allow and Deny lists shut the job out. */
  @Nullable String shutOut(Task task, Standing standing, PartitionState partition) {
    if (exemptions().fromAccessLists(task.job, partition.config)) {
      return null;
    }
    List<String> accounts = new ArrayList<>();
    for (Member above = standing.member; above != null; above = above.parent) {
      accounts.add(above.config.account());
    }
    Settings settings = partition.config.settings();
    return !allows(settings, "Accounts", accounts)
        ? "AccountNotAllowed"
        : !allows(settings, "Qos", List.of(standing.qos.name())) ? "QOSNotAllowed" : null;
  }

  /** Slurm's message if limits refuse a job of that many tasks. */
  @Nullable String limitRefusal(Task task, int tasks) {
    if (!enabled) {
      return null;
    }
    for (Entry entry : task.entries) {
      if (exemptions().fromSubmitLimits(task.job, context.cluster(), entry.partition.config)) {
        return null;
      }
      Standing standing = requireNonNull(entry.standing);
      boolean tooBig =
          standing.has(Qos.Flag.DENY_ON_LIMIT)
              && standing.holds(tres.expected(entry), entry.shortestLimit(), context.now(), true)
                  != null;
      if (standing.takesMore(tasks) && !tooBig) {
        return null;
      }
    }
    return task.entries.length == 0 ? null : VIOLATION;
  }

  /** Counts tasks in as submitted, or out. */
  void countSubmitted(Task task, int tasks) {
    if (tasks > 0 && task.entries.length > 0) {
      task.submittedUnder = task.entries[0].standing;
    }
    if (task.submittedUnder != null) {
      task.submittedUnder.usages.forEach(usage -> usage.submitted += tasks);
    }
  }

  /** The reason if a limit holds the entry: with these nodes, or with those that it can expect. */
  @Nullable String holds(Entry entry, @Nullable JobResources allocation) {
    Standing standing = entry.standing;
    if (standing == null || !standing.hasLimits()) {
      return null;
    }
    Map<String, Long> amounts =
        allocation == null
            ? tres.expected(entry)
            : tres.of(entry.task, entry.partition, allocation);
    return standing.holds(amounts, entry.shortestLimit(), context.now(), false);
  }

  private Standing resolve(String user, String account, String qosName, PartitionState partition) {
    Member member =
        books.find(user, account, partition.name()).orElseGet(() -> books.invent(user, account));
    String name = qosName.isEmpty() ? member.config.impliedQos() : qosName.toLowerCase(Locale.ROOT);
    Qos qos = books.accounts.qos(name).orElse(Qos.named(name));
    List<Qos> qoses = new ArrayList<>(List.of(qos));
    partition
        .config
        .settings()
        .get("QOS")
        .flatMap(books.accounts::qos)
        .filter(other -> !other.equals(qos))
        .ifPresent(other -> qoses.add(qos.flags().contains(Qos.Flag.OVER_PART_QOS) ? 1 : 0, other));
    var standing = new Standing(books, member, qos, qoses, enforce);
    for (Limit kind : standing.kinds()) {
      timeMatters |=
          kind == Limit.GRP_WALL
              || (kind.name().contains("MINS") && kind != Limit.MAX_TRES_MINS_PER_JOB);
      if (UNMODELLED_LIMITS.contains(kind)) {
        context
            .feed()
            .notModelled(
                "the limit " + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, kind.name()));
      } else if ((kind == Limit.GRP_WALL || kind == Limit.GRP_TRES_MINS) && !enforce.has("safe")) {
        context.feed().notModelled("killing running jobs when GrpTRESMins or GrpWall is used up");
      }
    }
    UNMODELLED_FLAGS.stream()
        .filter(standing::has)
        .forEach(
            flag ->
                context
                    .feed()
                    .notModelled(
                        "the QOS flag "
                            + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, flag.name())));
    return standing;
  }

  private static boolean allows(Settings partition, String kind, List<String> names) {
    Settings allowed = partition.options("Allow" + kind);
    return (allowed.values().isEmpty() || allowed.has("ALL"))
        ? names.stream().noneMatch(partition.options("Deny" + kind)::has)
        : names.stream().anyMatch(allowed::has);
  }
}
