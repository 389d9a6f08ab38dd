package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.commands.accounts.AccountsEditor;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.Scenario;

/** Keys of an account or a QOS, as sacctmgr names them. */
final class AccountParameters {
  private AccountParameters() {}

  static void set(Draft draft, Parameter parameter) {
    String name = parameter.subject();
    Accounts accounts =
        draft
            .accounts()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the scenario has no accounts; name them with --accounts or accounts:"));
    Accounts changed =
        parameter.head().equals("qos")
            ? AccountsEditor.setOnQos(accounts, name, parameter.key(), parameter.value())
            : AccountsEditor.setOnAccount(accounts, name, parameter.key(), parameter.value());
    draft.change(scenario -> scenario.withAccounts(changed));
    if (AccountsEditor.limit(parameter.key())
        .filter(limit -> limit.name().contains("SUBMIT"))
        .isPresent()) {
      draft.assume(
          "a job that a changed submit limit refuses is submitted again every 5 minutes, and waits meanwhile");
    }
    draft.step(
        "sacctmgr modify %s %s set %s=%s"
            .formatted(parameter.head(), name, parameter.key(), parameter.value()));
  }

  /** Throws {@link IllegalArgumentException} with the cause if Slurm would pay the key no heed. */
  static void requireEffect(Parameter parameter, Scenario base, Scenario variant) {
    Settings conf = variant.cluster().settings();
    requireDatabase(conf, "accounts and QOS");
    boolean ofQos = parameter.head().equals("qos");
    Optional<Limit> limit = AccountsEditor.limit(parameter.key());
    if (limit.isPresent()) {
      requireEnforced(conf, "limits", "safe");
      requireNotOutranked(parameter, limit.get(), base, variant);
      return;
    }
    boolean preempts = conf.text("PreemptType", "").equals("preempt/qos");
    switch (AccountsEditor.key(parameter.key())) {
      case "fairshare", "rawusage" -> requireWeight(conf, "PriorityWeightFairshare");
      case "qos" -> requireEnforced(conf, "qos", "qos");
      case "priority" -> {
        if (!(ofQos && preempts)) {
          requireWeight(conf, ofQos ? "PriorityWeightQOS" : "PriorityWeightAssoc");
        }
      }
      case "preempt", "preemptmode", "gracetime", "preemptexempttime" ->
          checkArgument(
              preempts,
              "no QOS preempts another here; also set PreemptType=preempt/qos and a PreemptMode");
      default -> {}
    }
  }

  static void requireDatabase(Settings conf, String subject) {
    checkArgument(
        conf.text("AccountingStorageType", "").endsWith("slurmdbd"),
        "Slurm ignores %s without an accounting database; also set"
            + " AccountingStorageType=accounting_storage/slurmdbd",
        subject);
  }

  private static void requireEnforced(Settings conf, String word, String implying) {
    Settings enforced = conf.options("AccountingStorageEnforce");
    checkArgument(
        enforced.has(word) || enforced.has(implying) || enforced.has("all"),
        "Slurm does not enforce this, as AccountingStorageEnforce lacks %s; also set"
            + " AccountingStorageEnforce.%s=yes",
        word,
        word);
  }

  private static void requireWeight(Settings conf, String weight) {
    checkArgument(
        !conf.text("PriorityType", "").equals("priority/basic") && conf.number(weight, 0) > 0,
        "this has no weight in a job's priority; also set PriorityType=priority/multifactor and %s",
        weight);
  }

  /** A partition's QOS outranks a job's, that a user's association, and that its account's. */
  private static void requireNotOutranked(
      Parameter parameter, Limit limit, Scenario base, Scenario variant) {
    Accounts before = base.accounts().orElseThrow();
    Accounts after = variant.accounts().orElseThrow();
    boolean ofQos = parameter.head().equals("qos");
    Optional<Qos> own = ofQos ? after.qos(parameter.subject()) : Optional.empty();
    Function<Accounts, Limits> limits =
        accounts ->
            ofQos
                ? accounts.qos(parameter.subject()).orElseThrow().limits()
                : accounts.account(parameter.subject()).orElseThrow().limits();
    Set<String> resources = changedResources(limit, limits.apply(before), limits.apply(after));
    if (resources.isEmpty()) {
      return; // the value as it is today, which a sweep may well include
    }
    Predicate<Optional<Qos>> outranks =
        qos ->
            qos.isPresent()
                && !qos.equals(own)
                && amounts(limit, qos.get().limits()).keySet().containsAll(resources);
    checkArgument(
        own.filter(qos -> qos.flags().contains(Qos.Flag.OVER_PART_QOS)).isPresent()
            || !variant.cluster().partitions().stream()
                .map(partition -> partition.settings().get("QOS").flatMap(after::qos))
                .allMatch(outranks),
        "every partition's QOS sets this limit, and overrides it; change that QOS instead");
    List<Association> users = ofQos ? List.of() : usersBelow(after, parameter.subject());
    checkArgument(
        users.isEmpty()
            || !users.stream()
                .flatMap(user -> user.qos().stream())
                .map(after::qos)
                .allMatch(outranks),
        "every QOS of this account sets this limit, and overrides it; change qos.NAME.%s instead",
        parameter.key());
    checkArgument(
        users.isEmpty()
            || limit.isGroup()
            || !users.stream()
                .map(user -> amounts(limit, user.limits()))
                .toList()
                .equals(
                    usersBelow(before, parameter.subject()).stream()
                        .map(user -> amounts(limit, user.limits()))
                        .toList()),
        "every user of this account has an own %s, which overrides it; change those in the accounts",
        parameter.key());
  }

  private static Set<String> changedResources(Limit limit, Limits before, Limits after) {
    Map<String, Long> old = amounts(limit, before);
    Map<String, Long> now = amounts(limit, after);
    return Sets.filter(
        Sets.union(old.keySet(), now.keySet()),
        name -> !Objects.equals(old.get(name), now.get(name)));
  }

  /** A limit that is one number has it under the empty name. */
  private static Map<String, Long> amounts(Limit limit, Limits limits) {
    return limit.isTres()
        ? limits.tres(limit)
        : limits.count(limit).isPresent() ? Map.of("", limits.count(limit).getAsLong()) : Map.of();
  }

  private static List<Association> usersBelow(Accounts accounts, String account) {
    Set<String> below = new HashSet<>(Set.of(Ascii.toLowerCase(account)));
    List<Association> users = new ArrayList<>();
    for (Association each : accounts.associations()) { // each parent comes before its children
      if (below.contains(each.parent())) {
        below.add(each.account());
        if (each.isUser()) {
          users.add(each);
        }
      }
    }
    return users;
  }
}
