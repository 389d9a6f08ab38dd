package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;

/** An association while its settings are read. It holds only what is set on it, not inherited. */
final class AssociationDraft {
  /** What root inherits from. */
  static final Association NOTHING =
      new Association("", "", "", "", 1, 0, List.of(), "", Limits.NONE, 0);

  final String account;
  final String user;
  final String partition;
  String parent;
  double rawUsage;

  private final List<Setting> qosChanges = new ArrayList<>();
  private long shares = 1;
  private long priority = -1;
  private String defaultQos = "";
  private Limits limits = Limits.NONE;

  AssociationDraft(String account, String user, String partition, String parent) {
    this.account = account;
    this.user = user;
    this.partition = partition;
    this.parent = parent;
  }

  /**
   * Takes each value that differs from the parent's as set on this association; the rest are
   * inherited.
   */
  static AssociationDraft of(Association built, Association above) {
    var draft =
        new AssociationDraft(built.account(), built.user(), built.partition(), built.parent());
    draft.rawUsage = built.rawUsage();
    draft.shares = built.shares();
    draft.priority = built.priority() == above.priority() ? -1 : built.priority();
    draft.defaultQos = built.defaultQos().equals(above.defaultQos()) ? "" : built.defaultQos();
    draft.limits = built.limits().notInherited(above.limits());
    if (!built.qos().equals(above.qos())) {
      draft.qosChanges.add(new Setting("qos", '=', String.join(",", built.qos())));
    }
    return draft;
  }

  /** Returns whether an association has this setting in the model. */
  boolean set(Setting setting) {
    Limit limit = SacctmgrKeys.limit(setting.key());
    if (limit != null) {
      checkArgument(!limit.isQosOnly(), "only a QOS has %s; set it on a QOS", setting.key());
      limits = SacctmgrKeys.apply(setting, limit, limits);
      return true;
    }
    switch (setting.key()) {
      case "fairshare" ->
          shares =
              setting.name().equals("parent")
                  ? Association.PARENT_SHARES
                  : setting.clears() ? 1 : setting.whole();
      case "priority" -> priority = setting.whole();
      case "defaultqos" -> defaultQos = setting.clears() ? "" : setting.name();
      case "rawusage" -> rawUsage = (double) Math.max(0, setting.whole());
      case "qos" -> {
        if (setting.operator() == '=' && setting.clears()) {
          qosChanges.clear(); // it inherits again
        } else {
          qosChanges.add(setting);
        }
      }
      default -> {
        return setting.key().equals("flags"); // an account's are about its coordinators
      }
    }
    return true;
  }

  void forgetQos(String name) {
    qosChanges.replaceAll(
        change -> {
          List<String> rest = new ArrayList<>(change.names());
          rest.removeAll(List.of(name, "+" + name));
          return new Setting(change.key(), change.operator(), String.join(",", rest));
        });
    qosChanges.removeIf(Setting::clears);
    defaultQos = defaultQos.equals(name) ? "" : defaultQos;
  }

  Association build(Association above, double usage) {
    Set<String> qos = new TreeSet<>(above.qos());
    qosChanges.forEach(change -> change.change(qos));
    return new Association(
        account,
        user,
        partition,
        parent,
        shares,
        priority < 0 ? above.priority() : priority,
        List.copyOf(qos),
        defaultQos.isEmpty() ? above.defaultQos() : defaultQos,
        limits.inheriting(above.limits()),
        usage);
  }
}
