package org.slurmtwin.simulator.controller.policy;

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
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.accounting.AssocNode;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.config.AccountingConfig;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.replay.Exemptions;

/** Finds the association and QOS of a job, and whether they let it use a partition. */
public final class Associations {
  private static final Set<Qos.Flag> UNMODELLED_FLAGS =
      EnumSet.of(
          Qos.Flag.ENFORCE_USAGE_THRESHOLD,
          Qos.Flag.PARTITION_MAX_NODES,
          Qos.Flag.PARTITION_MIN_NODES,
          Qos.Flag.RELATIVE);

  /** What the database and the partition's lists say to all jobs of one context. */
  private record Access(@Nullable String refusal, @Nullable PendingReason barredFor) {}

  private final AccountingConfig config;
  private final Cluster cluster;
  private final AssocManager database;
  private final Exemptions exemptions;
  private final EventBus bus;
  private final Map<List<Object>, LimitContext> known = new HashMap<>();
  private final Map<LimitContext, Access> access = new HashMap<>();
  private boolean anyDependsOnTime;

  public Associations(
      AccountingConfig config,
      Cluster cluster,
      AssocManager database,
      Exemptions exemptions,
      EventBus bus) {
    this.config = config;
    this.cluster = cluster;
    this.database = database;
    this.exemptions = exemptions;
    this.bus = bus;
    database.forgetJobs();
    database.accounts.notModelled().forEach(bus::notModelled);
    boolean needsAccounts =
        config.enforcesAssociations()
            || cluster.settings().number("PriorityWeightFairshare", 0) > 0;
    if (database.given && !config.enabled()) {
      bus.notModelled(
          "the accounts, which Slurm ignores without AccountingStorageType=accounting_storage/slurmdbd");
    } else if (config.enabled() && !database.given && needsAccounts) {
      bus.notModelled(
          "the accounting database: no accounts were given, so all users have equal shares and no limits");
    }
  }

  /** Null without slurmdbd. */
  public @Nullable LimitContext of(JobRecord job, PartitionRecord partition) {
    if (!config.enabled()) {
      return null;
    }
    for (JobQueueEntry entry : job.entries) {
      if (entry.partition == partition) {
        return entry.limits;
      }
    }
    return known.computeIfAbsent(
        List.of(job.job.user(), job.options.account(), job.options.qos(), partition),
        unused -> resolve(job, partition));
  }

  /** Whether any job so far stands under a limit that depends on the time. */
  boolean anyDependsOnTime() {
    return anyDependsOnTime;
  }

  /** Returns Slurm's message if the database does not let the user do this. */
  public @Nullable String refuses(JobRecord job, LimitContext limits, PartitionRecord partition) {
    if (!database.given
        || !config.enforcesAssociations()
        || exemptions.fromAssociations(job.job, cluster, partition.config)) {
      return null;
    }
    String refusal = requireNonNull(access.get(limits)).refusal;
    if (refusal != null) {
      return refusal;
    }
    return limits.has(Qos.Flag.REQUIRES_RESERVATION) && job.options.reservation().isEmpty()
        ? "Reservation required"
        : null;
  }

  /** Returns the reason if the partition's Allow and Deny lists shut the job out. */
  public @Nullable PendingReason bars(
      JobRecord job, LimitContext limits, PartitionRecord partition) {
    PendingReason reason = requireNonNull(access.get(limits)).barredFor;
    return reason == null || exemptions.fromAccessLists(job.job, partition.config) ? null : reason;
  }

  private @Nullable String refusal(JobRecord job, LimitContext limits, PartitionRecord partition) {
    if (database.find(job.job.user(), job.options.account(), partition.name()).isEmpty()) {
      return "Invalid account or account/partition combination specified";
    }
    if (database.accounts.qos(limits.qos.name()).isEmpty()
        || (config.enforcesQos() && !limits.association.config.qos().contains(limits.qos.name()))) {
      return "Invalid qos specification";
    }
    return null;
  }

  private static @Nullable PendingReason barredFor(LimitContext limits, PartitionRecord partition) {
    List<String> accounts = new ArrayList<>();
    for (AssocNode above = limits.association; above != null; above = above.parent) {
      accounts.add(above.config.account());
    }
    if (!partition.accounts.allowsAny(accounts)) {
      return PendingReason.ACCOUNT_NOT_ALLOWED;
    }
    return partition.qos.allowsAny(List.of(limits.qos.name()))
        ? null
        : PendingReason.QOS_NOT_ALLOWED;
  }

  private LimitContext resolve(JobRecord job, PartitionRecord partition) {
    String user = job.job.user();
    String account = job.options.account();
    AssocNode association =
        database
            .find(user, account, partition.name())
            .orElseGet(() -> database.invent(user, account));
    String name =
        job.options.qos().isEmpty()
            ? association.config.impliedQos()
            : job.options.qos().toLowerCase(Locale.ROOT);
    Qos qos = database.accounts.qos(name).orElseGet(() -> Qos.named(name));
    List<Qos> qoses = new ArrayList<>(List.of(qos));
    partition
        .config
        .settings()
        .get("QOS")
        .flatMap(database.accounts::qos)
        .filter(other -> !other.name().equals(qos.name()))
        .ifPresent(other -> qoses.add(qos.flags().contains(Qos.Flag.OVER_PART_QOS) ? 1 : 0, other));
    var limits = new LimitContext(database, association, qos, qoses, config);
    anyDependsOnTime |= limits.dependsOnTime();
    access.put(limits, new Access(refusal(job, limits, partition), barredFor(limits, partition)));
    reportNotModelled(limits);
    return limits;
  }

  private void reportNotModelled(LimitContext limits) {
    for (Limit kind : limits.kinds()) {
      if ((kind == Limit.GRP_WALL || kind == Limit.GRP_TRES_MINS) && !config.safe()) {
        bus.notModelled("killing running jobs when GrpTRESMins or GrpWall is used up");
      }
    }
    for (Qos.Flag flag : UNMODELLED_FLAGS) {
      if (limits.has(flag)) {
        bus.notModelled("the QOS flag " + camelCase(flag));
      }
    }
  }

  private static String camelCase(Enum<?> constant) {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, constant.name());
  }
}
