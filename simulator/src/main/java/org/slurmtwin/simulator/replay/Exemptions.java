package org.slurmtwin.simulator.replay;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/**
 * Decides which of Slurm's checks at submission a recorded job is spared.
 *
 * <p>The real cluster accepted the job, even where its files say that it should not have: an admin
 * may have raised the job's limit, or changed the files since. So the job is exempt from each rule
 * that is still as it really was. A rule that a what-if has changed binds it like any other job.
 */
public final class Exemptions {
  private static final List<String> ACCESS_LISTS =
      List.of("AllowAccounts", "DenyAccounts", "AllowQos", "DenyQos");
  private static final List<String> ENFORCEMENT =
      List.of("AccountingStorageType", "AccountingStorageEnforce");

  private final Cluster realCluster;
  private final Accounts realAccounts;
  private final Accounts accounts;
  private final Map<String, Partition> realPartitions = new HashMap<>();

  /** Takes the cluster and accounts that the jobs really ran under, and the accounts played. */
  public Exemptions(
      Cluster realCluster, Optional<Accounts> realAccounts, Optional<Accounts> accounts) {
    this.realCluster = realCluster;
    this.realAccounts = realAccounts.orElse(Accounts.INITIAL);
    this.accounts = accounts.orElse(Accounts.INITIAL);
    realCluster.partitions().forEach(partition -> realPartitions.put(partition.name(), partition));
  }

  /** A higher MaxTime than the real one must not stop a job that the real one let through. */
  public boolean fromMaxTime(Job job, Partition partition) {
    return exempt(job, partition, (real, now) -> !real.maxTime().exceeds(now.maxTime()));
  }

  /** The partition's AllowAccounts, DenyAccounts, AllowQos and DenyQos. */
  public boolean fromAccessLists(Job job, Partition partition) {
    return exempt(
        job,
        partition,
        (real, now) -> {
          for (String key : ACCESS_LISTS) {
            if (!real.settings().get(key).equals(now.settings().get(key))) {
              return false;
            }
          }
          return true;
        });
  }

  /** Whether the user has an association, and may use the QOS. */
  public boolean fromAssociations(Job job, Cluster cluster, Partition partition) {
    return exempt(
        job,
        partition,
        (real, now) ->
            isEnforcedAsBefore(cluster)
                && (isUnchanged(real, now)
                    || access(realAccounts, job, real).equals(access(accounts, job, now))));
  }

  /** The limits on submitted jobs, and all limits of a QOS that has DenyOnLimit. */
  public boolean fromSubmitLimits(Job job, Cluster cluster, Partition partition) {
    return exempt(job, partition, (real, now) -> hasRealSubmitLimits(job, cluster, real, now));
  }

  /** Whether a what-if has changed the submit limits that the job is under, recorded or not. */
  public boolean changesSubmitLimits(Job job, Cluster cluster, Partition partition) {
    return !hasRealSubmitLimits(
        job, cluster, realPartitions.getOrDefault(partition.name(), partition), partition);
  }

  private boolean hasRealSubmitLimits(Job job, Cluster cluster, Partition real, Partition now) {
    return isEnforcedAsBefore(cluster)
        && (isUnchanged(real, now)
            || submitLimits(realAccounts, job, real).equals(submitLimits(accounts, job, now)));
  }

  public boolean fromMaxJobCount(Job job, Cluster cluster) {
    Job.History history = job.history();
    return history != null
        && (history.runningAtTimeZero()
            || cluster
                .settings()
                .get("MaxJobCount")
                .equals(realCluster.settings().get("MaxJobCount")));
  }

  /** A job that is running at time 0 was accepted before any what-if could begin. */
  private boolean exempt(Job job, Partition now, BiPredicate<Partition, Partition> ruleIsAsItWas) {
    Job.History history = job.history();
    if (history == null) {
      return false;
    }
    Partition real = realPartitions.get(now.name());
    return history.runningAtTimeZero() || (real != null && ruleIsAsItWas.test(real, now));
  }

  @SuppressWarnings("ReferenceEquality") // a plain replay asks for every job, so answer it at once
  private boolean isEnforcedAsBefore(Cluster cluster) {
    return cluster == realCluster
        || ENFORCEMENT.stream()
            .allMatch(key -> cluster.settings().get(key).equals(realCluster.settings().get(key)));
  }

  private boolean isUnchanged(Partition real, Partition now) {
    return accounts.equals(realAccounts)
        && real.settings().get("QOS").equals(now.settings().get("QOS"));
  }

  private static List<Object> access(Accounts accounts, Job job, Partition partition) {
    Optional<Association> own = association(accounts, job, partition);
    List<Qos> qoses = qoses(accounts, job, partition);
    return List.of(
        own.isPresent(),
        own.map(one -> one.qos().contains(qosName(job, own))),
        accounts.qos(qosName(job, own)).isPresent(),
        qoses.stream().anyMatch(qos -> qos.flags().contains(Qos.Flag.REQUIRES_RESERVATION)));
  }

  private static List<Object> submitLimits(Accounts accounts, Job job, Partition partition) {
    List<Qos> qoses = qoses(accounts, job, partition);
    boolean denies = qoses.stream().anyMatch(qos -> qos.flags().contains(Qos.Flag.DENY_ON_LIMIT));
    List<Limits> all = new ArrayList<>(qoses.stream().map(Qos::limits).toList());
    for (Optional<Association> above = association(accounts, job, partition);
        above.isPresent();
        above = accounts.account(above.get().parent())) {
      all.add(above.get().limits());
    }
    Function<Limits, Object> refusing = limits -> denies ? limits : onSubmittedJobs(limits);
    return all.stream().map(refusing).filter(limits -> !limits.equals(Limits.NONE)).toList();
  }

  private static Limits onSubmittedJobs(Limits limits) {
    Limits kept = Limits.NONE;
    for (Limit kind :
        List.of(
            Limit.GRP_SUBMIT_JOBS,
            Limit.MAX_SUBMIT_JOBS_PER_USER,
            Limit.MAX_SUBMIT_JOBS_PER_ACCOUNT)) {
      kept = kept.with(kind, limits.count(kind).orElse(-1));
    }
    return kept;
  }

  private static Optional<Association> association(
      Accounts accounts, Job job, Partition partition) {
    return accounts.find(job.user(), job.request().option("account").orElse(""), partition.name());
  }

  private static String qosName(Job job, Optional<Association> own) {
    return job.request()
        .option("qos")
        .map(Ascii::toLowerCase)
        .or(() -> own.map(Association::impliedQos))
        .orElse(Qos.NORMAL.name());
  }

  /** The job's QOS and its partition's. */
  private static List<Qos> qoses(Accounts accounts, Job job, Partition partition) {
    List<Qos> qoses = new ArrayList<>();
    accounts.qos(qosName(job, association(accounts, job, partition))).ifPresent(qoses::add);
    partition.settings().get("QOS").flatMap(accounts::qos).ifPresent(qoses::add);
    return qoses;
  }
}
