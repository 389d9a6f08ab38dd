package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** The accounting database as the sources read so far leave it. */
final class Database {
  private static final int DEEPEST = 100;

  final Map<String, QosDraft> qos = new LinkedHashMap<>();
  final Map<String, String> defaultAccounts = new TreeMap<>();
  final Set<String> notModelled = new LinkedHashSet<>();

  /** Accounts that a table put under root for want of a parent. */
  final Set<String> unplaced = new TreeSet<>();

  private final Map<String, AssociationDraft> accounts = new LinkedHashMap<>();
  private final ListMultimap<String, AssociationDraft> users =
      Multimaps.newListMultimap(new LinkedHashMap<>(), ArrayList::new);
  private final Map<List<String>, String> attributes = new HashMap<>();
  private String cluster = "";

  Database() {
    accounts.put(Accounts.ROOT, new AssociationDraft(Accounts.ROOT, "", "", ""));
    addUser(Accounts.ROOT, Accounts.ROOT, "");
    addQos(Qos.NORMAL.name());
  }

  void nameCluster(String name) {
    checkArgument(
        name.isEmpty() || cluster.isEmpty() || cluster.equals(name),
        "these accounts are of two clusters, %s and %s; keep those of one",
        cluster,
        name);
    cluster = name.isEmpty() ? cluster : name;
  }

  private static void requireName(String name, String kind) {
    checkArgument(!name.isEmpty(), "this %s has no name; give it one", kind);
  }

  QosDraft addQos(String name) {
    requireName(name, "QOS");
    return qos.computeIfAbsent(name, QosDraft::new);
  }

  void removeQos(String name) {
    qos.remove(name);
    qos.values().forEach(other -> other.preempts.remove(name));
    accounts.values().forEach(each -> each.forgetQos(name));
    users.values().forEach(each -> each.forgetQos(name));
  }

  boolean hasAccount(String name) {
    return accounts.containsKey(name);
  }

  AssociationDraft account(String name) {
    AssociationDraft account = accounts.get(name);
    if (account == null) {
      throw new IllegalArgumentException("there is no account " + name + "; add it first");
    }
    return account;
  }

  Collection<AssociationDraft> accounts() {
    return accounts.values();
  }

  /** Adds the account, or moves it if it exists. */
  AssociationDraft placeAccount(String name, String parent) {
    requireName(name, "account");
    requireName(parent, "parent");
    if (name.equals(Accounts.ROOT)) {
      return account(name);
    }
    int depth = 0;
    for (String above = parent; !above.isEmpty(); above = account(above).parent) {
      checkArgument(!above.equals(name), "%s would be below itself; choose another parent", name);
      checkArgument(++depth <= DEEPEST, "accounts are nested over %s deep; flatten them", DEEPEST);
    }
    AssociationDraft account =
        accounts.computeIfAbsent(name, key -> new AssociationDraft(name, "", "", parent));
    account.parent = parent;
    unplaced.remove(name);
    return account;
  }

  void removeAccount(String name) {
    checkArgument(
        accounts.values().stream().noneMatch(each -> each.parent.equals(name))
            && !name.equals(Accounts.ROOT),
        "%s has accounts below it; delete those first",
        name);
    accounts.remove(name);
    users.values().removeIf(each -> each.account.equals(name));
  }

  /** Returns the association, which is added if it is new. */
  AssociationDraft addUser(String user, String account, String partition) {
    requireName(user, "user");
    for (AssociationDraft each : users.get(user)) {
      if (each.account.equals(account) && each.partition.equals(partition)) {
        return each;
      }
    }
    var added = new AssociationDraft(account, user, partition, account(account).account);
    users.put(user, added);
    defaultAccounts.putIfAbsent(user, account);
    return added;
  }

  /** Returns the users' associations by name. It is live. */
  ListMultimap<String, AssociationDraft> users() {
    return users;
  }

  void set(AssociationDraft association, Setting setting) {
    if (setting.key().equals("defaultaccount") && !association.user.isEmpty()) {
      defaultAccounts.put(association.user, setting.name());
    } else if (!association.set(setting)) {
      boolean ofUser = !association.user.isEmpty();
      leaveOut(
          ofUser ? "user" : "account", ofUser ? association.user : association.account, setting);
    }
  }

  void set(QosDraft draft, Setting setting) {
    if (!draft.set(setting)) {
      leaveOut("qos", draft.build().name(), setting);
    }
  }

  private void leaveOut(String entity, String name, Setting setting) {
    attributes.put(List.of(entity, name, setting.key()), setting.name());
    if (!SacctmgrKeys.HARMLESS.contains(setting.key())) {
      notModelled.add("sacctmgr option " + setting.key());
    }
  }

  Accounts build() {
    List<String> normal =
        qos.containsKey(Qos.NORMAL.name()) ? List.of(Qos.NORMAL.name()) : List.of();
    var defaults = new Association("", "", "", "", 1, 0, normal, "", Limits.NONE, 0);
    List<AssociationDraft> order = parentsFirst();
    Map<AssociationDraft, Double> usage = usage(order);
    Map<String, Association> parents = new TreeMap<>();
    List<Association> built = new ArrayList<>();
    for (AssociationDraft draft : order) {
      Association association =
          draft.build(parents.getOrDefault(draft.parent, defaults), usage.getOrDefault(draft, 0.0));
      built.add(association);
      parents.putIfAbsent(association.account(), association);
    }
    supplyUndefinedQos(built);
    if (!unplaced.isEmpty()) {
      notModelled.add(
          "the parents of accounts, which are all put under root: add a dump, sshare -a, or the column ParentName");
    }
    defaultAccounts.keySet().retainAll(users.keySet());
    return new Accounts(
            built,
            qos.values().stream().map(QosDraft::build).toList(),
            defaultAccounts,
            List.copyOf(notModelled))
        .withAttributes(attributes);
  }

  private List<AssociationDraft> parentsFirst() {
    ListMultimap<String, AssociationDraft> children = ArrayListMultimap.create();
    users.values().forEach(each -> children.put(each.parent, each));
    accounts.values().forEach(each -> children.put(each.parent, each));
    List<AssociationDraft> order = new ArrayList<>(children.get(""));
    for (int i = 0; i < order.size(); i++) {
      if (order.get(i).user.isEmpty()) {
        order.addAll(children.get(order.get(i).account));
      }
    }
    return order;
  }

  /** An account has used at least what those below it have. */
  private Map<AssociationDraft, Double> usage(List<AssociationDraft> order) {
    Map<AssociationDraft, Double> usage = new HashMap<>();
    for (AssociationDraft draft : Lists.reverse(order)) {
      double total = usage.merge(draft, draft.rawUsage, Math::max);
      if (!draft.parent.isEmpty()) {
        usage.merge(account(draft.parent), total, Double::sum);
      }
    }
    return usage;
  }

  private void supplyUndefinedQos(List<Association> associations) {
    Set<String> undefined = new TreeSet<>();
    for (Association association : associations) {
      undefined.addAll(association.qos());
      undefined.add(association.defaultQos());
    }
    qos.values().forEach(each -> undefined.addAll(each.preempts));
    undefined.removeIf(name -> name.isEmpty() || qos.containsKey(name));
    undefined.forEach(this::addQos);
    if (!undefined.isEmpty()) {
      notModelled.add(
          "the priority and limits of QOS "
              + String.join(", ", undefined)
              + ": add the output of sacctmgr -P show qos");
    }
  }
}
