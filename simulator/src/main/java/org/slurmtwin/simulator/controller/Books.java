package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** The accounting database as the controller holds it: who is who, and what each has used. */
final class Books {
  final Accounts accounts;

  /** False if the scenario has no accounts, and each user is made up when first seen. */
  final boolean given;

  final Member root;
  long lastDecay;

  /** Whether any {@link Usage} has been charged with time. */
  boolean timeSpent;

  private final Map<List<String>, Member> members = new LinkedHashMap<>();
  private final Map<List<String>, Usage> qosUsage = new LinkedHashMap<>();
  private final List<Member> inOrder = new ArrayList<>();
  private int users;

  Books(Optional<Accounts> scenarios) {
    accounts = scenarios.orElse(Accounts.INITIAL);
    given = scenarios.isPresent();
    accounts.associations().forEach(this::add);
    root = members.values().iterator().next();
  }

  int users() {
    return users;
  }

  Optional<Member> find(String user, String account, String partition) {
    return accounts.find(user, account, partition).map(found -> members.get(key(found)));
  }

  /**
   * The association of a job that the database does not know, with one share and inherited limits.
   */
  Member invent(String user, String account) {
    String name =
        account.isEmpty()
            ? accounts.defaultAccount(user).orElse(Accounts.ROOT)
            : account.toLowerCase(Locale.ROOT);
    Member parent = invent(name, "", root);
    return invent(name, user.toLowerCase(Locale.ROOT), parent);
  }

  /** Of a whole QOS if {@code user} and {@code account} are empty. */
  Usage usageOf(Qos qos, String user, String account) {
    return qosUsage.computeIfAbsent(List.of(qos.name(), user, account), unused -> new Usage());
  }

  void forgetJobs() {
    members.values().forEach(member -> member.usage.forgetJobs());
    qosUsage.values().forEach(Usage::forgetJobs);
  }

  void decay(double factor) {
    for (Member member : inOrder) {
      member.billed *= factor;
    }
    if (!timeSpent) {
      return;
    }
    inOrder.forEach(member -> member.usage.decay(factor));
    qosUsage.forEach(
        (key, usage) ->
            usage.decay(
                accounts
                        .qos(key.get(0))
                        .filter(qos -> qos.flags().contains(Qos.Flag.NO_DECAY))
                        .isPresent()
                    ? 1
                    : factor));
  }

  private Member invent(String account, String user, Member parent) {
    Member known = members.get(List.of(account, user, ""));
    Association above = parent.config;
    return known != null
        ? known
        : add(
            new Association(
                account,
                user,
                "",
                above.account(),
                1,
                above.priority(),
                above.qos(),
                above.defaultQos(),
                Limits.NONE.inheriting(above.limits()),
                0));
  }

  private Member add(Association association) {
    Member parent = members.get(List.of(association.parent(), "", ""));
    var member = new Member(association, parent);
    if (parent != null) {
      parent.add(member);
    }
    users += association.isUser() ? 1 : 0;
    members.put(key(association), member);
    inOrder.add(member);
    return member;
  }

  private static List<String> key(Association association) {
    return List.of(association.account(), association.user(), association.partition());
  }
}
