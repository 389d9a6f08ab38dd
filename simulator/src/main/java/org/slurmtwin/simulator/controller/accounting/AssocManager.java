package org.slurmtwin.simulator.controller.accounting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.config.PriorityConfig;

/** Who is who in the accounting database, and what each has used. It outlasts any controller. */
public final class AssocManager {
  public final Accounts accounts;

  /** False if the scenario has no accounts, and each user is made up when first seen. */
  public final boolean given;

  public final TresIndex tres = new TresIndex();

  public final boolean hasAccrueLimits;
  private final AssocNode root;
  private final Map<List<String>, AssocNode> byKey = new HashMap<>();
  private final List<AssocNode> all = new ArrayList<>();
  private final Map<List<String>, Usage> qosUsage = new HashMap<>();
  private final List<Usage> decayingQosUsage = new ArrayList<>();
  private int users;
  private long lastDecay;

  /** The second for which PriorityUsageResetPeriod last cleared all usage. */
  public long lastReset;

  /** Until a limit on time spent has been charged, only raw usage needs to decay. */
  private boolean anyTimeSpent;

  public AssocManager(Optional<Accounts> scenarios) {
    accounts = scenarios.orElse(Accounts.INITIAL);
    given = scenarios.isPresent();
    accounts.associations().forEach(this::add);
    root = all.get(0);
    hasAccrueLimits = AccrueLimit.KINDS.stream().anyMatch(this::setsAnywhere);
  }

  /** Whether any QOS or association has that limit. */
  public boolean setsAnywhere(Limit kind) {
    return accounts.qos().stream().anyMatch(qos -> qos.limits().kinds().contains(kind))
        || accounts.associations().stream().anyMatch(one -> one.limits().kinds().contains(kind));
  }

  public Optional<AssocNode> find(String user, String account, String partition) {
    return accounts.find(user, account, partition).map(found -> byKey.get(key(found)));
  }

  /** Makes up the association of a job that the database lacks: one share, inherited limits. */
  public AssocNode invent(String user, String account) {
    String name =
        account.isEmpty()
            ? accounts.defaultAccount(user).orElse(Accounts.ROOT)
            : account.toLowerCase(Locale.ROOT);
    return invent(name, user.toLowerCase(Locale.ROOT), invent(name, "", root));
  }

  private AssocNode invent(String account, String user, AssocNode parent) {
    AssocNode known = byKey.get(List.of(account, user, ""));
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

  /** Each association as of the last recalculation, parents first. */
  public List<AssocShare> shares(PriorityConfig config) {
    return all.stream()
        .map(node -> AssocShare.of(node, root, !config.usesEffectiveUsage()))
        .toList();
  }

  /** Forgets the counts of live jobs, which a new controller makes again. */
  public void forgetJobs() {
    all.forEach(node -> node.usage.forgetJobs());
    qosUsage.values().forEach(Usage::forgetJobs);
  }

  /** Adds billing-seconds to an association and all above it. */
  public void bill(AssocNode association, double billingSeconds) {
    for (AssocNode above = association; above != null; above = above.parent) {
      above.rawUsage += billingSeconds;
    }
  }

  /** Charges a job's seconds to the limits on time spent. */
  public void spend(LimitContext limits, TresCounts amounts, double seconds) {
    anyTimeSpent = true;
    limits.usages().forEach(usage -> usage.spend(amounts, seconds));
  }

  /** Lets all usage decay from the last such call until that time. */
  public void decayUntil(long time, double keptEachSecond) {
    if (time <= lastDecay) {
      return;
    }
    double factor = Math.pow(keptEachSecond, (double) (time - lastDecay));
    lastDecay = time;
    for (AssocNode node : all) {
      node.rawUsage *= factor;
    }
    if (anyTimeSpent) {
      all.forEach(node -> node.usage.decay(factor));
      decayingQosUsage.forEach(usage -> usage.decay(factor));
    }
  }

  /** Forgets all that has been used, also under a QOS with NoDecay. */
  public void resetUsage() {
    for (AssocNode node : all) {
      node.rawUsage = 0;
      node.usage.decay(0);
    }
    qosUsage.values().forEach(usage -> usage.decay(0));
  }

  public void updateFairShares(PriorityConfig config) {
    if (config.usesEffectiveUsage()) {
      var algorithm = new EffectiveUsage(root, config);
      all.forEach(algorithm::normalizeUsage);
      algorithm.rateBelow(root);
    } else {
      FairTree.rank(root, users);
    }
  }

  /** Without Fair Tree, the start of a recalculation. Each user is rated when next asked for. */
  public void rateAccounts(PriorityConfig config) {
    new EffectiveUsage(root, config).rateBelow(root);
  }

  /** The usage of a whole QOS if {@code user} and {@code account} are empty. */
  Usage usageOf(Qos qos, String user, String account) {
    return qosUsage.computeIfAbsent(
        List.of(qos.name(), user, account),
        unused -> {
          var usage = new Usage();
          if (!qos.flags().contains(Qos.Flag.NO_DECAY)) {
            decayingQosUsage.add(usage);
          }
          return usage;
        });
  }

  private AssocNode add(Association association) {
    AssocNode parent = byKey.get(List.of(association.parent(), "", ""));
    var node = new AssocNode(association, parent);
    if (parent != null) {
      parent.add(node);
    }
    users += association.isUser() ? 1 : 0;
    byKey.put(key(association), node);
    all.add(node);
    return node;
  }

  private static List<String> key(Association association) {
    return List.of(association.account(), association.user(), association.partition());
  }
}
