package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.model.internal.Spelling;

/**
 * Changes accounts as {@code sacctmgr modify} does. Each method throws {@link
 * IllegalArgumentException} for an unknown name, or a key or value that cannot bear on a run.
 */
public final class AccountsEditor {
  private AccountsEditor() {}

  /** Returns the one spelling of a key, in lower case, such as {@code maxjobsperuser}. */
  public static String key(String spelling) {
    return Setting.parse(spelling + "=").key();
  }

  /** Returns the limit that a key sets, if it sets one. */
  public static Optional<Limit> limit(String spelling) {
    return Optional.ofNullable(SacctmgrKeys.limit(key(spelling)));
  }

  /**
   * Those below the account inherit the change, unless their value differed from their parent's.
   */
  public static Accounts setOnAccount(Accounts accounts, String name, String key, String value) {
    Association target =
        accounts.account(name).orElseThrow(() -> unknown("account", name, accountNames(accounts)));
    Setting setting = Setting.parse(key + "=" + value);
    Map<String, Association> parents = new HashMap<>();
    List<Association> changed = new ArrayList<>();
    for (Association old : accounts.associations()) {
      AssociationDraft draft =
          AssociationDraft.of(old, accounts.account(old.parent()).orElse(AssociationDraft.NOTHING));
      if (old.equals(target)) {
        checkArgument(
            !setting.key().equals("flags") && draft.set(setting),
            "an account has no %s that bears on a run; give a limit, Fairshare, Priority or QOS",
            key);
      }
      Association built =
          draft.build(parents.getOrDefault(old.parent(), AssociationDraft.NOTHING), draft.rawUsage);
      parents.putIfAbsent(built.account(), built);
      changed.add(built);
    }
    return rebuilt(accounts, changed, accounts.qos());
  }

  public static Accounts setOnQos(Accounts accounts, String name, String key, String value) {
    Qos target = accounts.qos(name).orElseThrow(() -> unknown("QOS", name, qosNames(accounts)));
    QosDraft draft = QosDraft.of(target);
    checkArgument(
        draft.set(Setting.parse(key + "=" + value)),
        "a QOS has no %s that bears on a run; give a limit, Priority, Preempt or Flags",
        key);
    return rebuilt(
        accounts,
        accounts.associations(),
        accounts.qos().stream().map(qos -> qos.equals(target) ? draft.build() : qos).toList());
  }

  private static Accounts rebuilt(Accounts old, List<Association> associations, List<Qos> qos) {
    Set<String> named = new TreeSet<>();
    Map<String, String> defaults = new TreeMap<>();
    qos.forEach(each -> named.addAll(each.preempts()));
    for (Association each : associations) {
      named.addAll(each.qos());
      named.add(each.defaultQos());
      old.defaultAccount(each.user()).ifPresent(account -> defaults.put(each.user(), account));
    }
    for (String name : named) {
      if (!name.isEmpty() && old.qos(name).isEmpty()) {
        throw unknown("QOS", name, qosNames(old));
      }
    }
    return new Accounts(associations, qos, defaults, old.notModelled());
  }

  private static List<String> accountNames(Accounts accounts) {
    return accounts.associations().stream().map(Association::account).distinct().toList();
  }

  private static List<String> qosNames(Accounts accounts) {
    return accounts.qos().stream().map(Qos::name).toList();
  }

  private static IllegalArgumentException unknown(String kind, String name, List<String> known) {
    return new IllegalArgumentException(
        "there is no %s %s; the nearest are %s"
            .formatted(kind, name, String.join(", ", Spelling.nearest(name, known, 6))));
  }
}
