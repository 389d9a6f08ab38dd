package org.slurmtwin.study.advise.candidate;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.study.advise.candidate.Candidate.Area;

/** The limits on running jobs, of the accounts and QOS whose jobs wait longest. */
final class LimitCandidates {
  private static final int MOST_OWNERS = 3;
  private static final Set<Limit> ON_RUNNING_JOBS =
      Sets.immutableEnumSet(
          Limit.GRP_JOBS,
          Limit.GRP_TRES,
          Limit.GRP_TRES_RUN_MINS,
          Limit.MAX_JOBS_PER_USER,
          Limit.MAX_JOBS_PER_ACCOUNT,
          Limit.MAX_TRES_PER_USER,
          Limit.MAX_TRES_PER_ACCOUNT,
          Limit.MAX_TRES_RUN_MINS_PER_USER,
          Limit.MAX_TRES_RUN_MINS_PER_ACCOUNT);

  private LimitCandidates() {}

  static void add(Candidates all, Cluster cluster, Accounts accounts, Symptoms symptoms) {
    if (!symptoms.heldByLimits) {
      return;
    }
    Map<String, Double> byQos = new TreeMap<>(symptoms.waitByQos);
    for (Partition partition : cluster.partitions()) {
      partition
          .settings()
          .get("QOS")
          .ifPresent(
              qos ->
                  byQos.merge(
                      qos,
                      symptoms.waitByPartition.getOrDefault(partition.name(), 0.0),
                      Double::sum));
    }
    addWorst(all, "qos", byQos, name -> accounts.qos(name).map(Qos::limits).orElse(Limits.NONE));
    Map<String, Double> byAccount = new TreeMap<>();
    symptoms.waitByAccount.forEach(
        (name, waited) -> {
          for (Optional<Association> one = accounts.account(name);
              one.isPresent();
              one = accounts.account(one.get().parent())) {
            byAccount.merge(one.get().account(), waited, Double::sum);
          }
        });
    addWorst(
        all,
        "account",
        byAccount,
        name -> ownLimits(accounts, accounts.account(name).orElseThrow()));
  }

  private static Limits ownLimits(Accounts accounts, Association account) {
    return account
        .limits()
        .notInherited(
            accounts.account(account.parent()).map(Association::limits).orElse(Limits.NONE));
  }

  private static void addWorst(
      Candidates all, String kind, Map<String, Double> waits, Function<String, Limits> limitsOf) {
    Map<String, Double> limited =
        Maps.filterKeys(
            waits, name -> !Collections.disjoint(limitsOf.apply(name).kinds(), ON_RUNNING_JOBS));
    for (String name : Symptoms.worst(limited, MOST_OWNERS)) {
      Limits limits = limitsOf.apply(name);
      for (Limit limit : Sets.intersection(limits.kinds(), ON_RUNNING_JOBS)) {
        String key =
            CaseFormat.UPPER_UNDERSCORE
                .to(CaseFormat.UPPER_CAMEL, limit.name())
                .replace("Tres", "TRES");
        String spelt = kind.equals("account") ? key.replace("PerUser", "") : key;
        String why =
            "Jobs are held by limits, and the %s %s has %s=%s."
                .formatted(
                    kind.equals("qos") ? "QOS" : kind,
                    name,
                    spelt,
                    amounts(limits, limit, amount -> amount));
        for (LongUnaryOperator raise :
            List.<LongUnaryOperator>of(amount -> 2 * amount, amount -> 5 * amount, amount -> -1)) {
          all.add(Area.LIMITS, kind + "." + name + "." + spelt, amounts(limits, limit, raise), why);
        }
      }
    }
  }

  /** A limit of 0 bars a resource on purpose, and stays. */
  private static String amounts(Limits limits, Limit limit, LongUnaryOperator change) {
    LongFunction<String> text =
        amount -> Long.toString(amount == 0 ? 0 : change.applyAsLong(amount));
    return limit.isTres()
        ? limits.tres(limit).entrySet().stream()
            .map(one -> one.getKey() + "=" + text.apply(one.getValue()))
            .collect(joining(","))
        : text.apply(limits.count(limit).orElseThrow());
  }
}
