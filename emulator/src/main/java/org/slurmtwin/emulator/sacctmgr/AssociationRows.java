package org.slurmtwin.emulator.sacctmgr;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;

/** The rows of associations, accounts and users that some conditions admit. */
final class AssociationRows {
  private final EmulatedCluster cluster;
  private final ClusterView view;
  private final Accounts accounts;
  private final Conditions conditions;
  private final List<ShareView> all;
  private final Map<String, ShareView> byAccount = new HashMap<>();

  AssociationRows(EmulatedCluster cluster, Conditions conditions) {
    this.cluster = cluster;
    view = cluster.view();
    this.conditions = conditions;
    accounts = view.accounts();
    all = view.sharesAsTree();
    all.forEach(it -> byAccount.putIfAbsent(it.association().account(), it));
  }

  List<ShareView> associations() {
    return all.stream().filter(this::admits).toList();
  }

  List<String> accounts() {
    return byAccount.keySet().stream()
        .filter(
            name ->
                conditions.admits("accounts", name)
                    && conditions.admits("descriptions", ofAccount("Descr", name))
                    && conditions.admits("organizations", ofAccount("Org", name)))
        .sorted()
        .toList();
  }

  List<String> users() {
    return all.stream()
        .map(it -> it.association().user())
        .filter(
            name ->
                !name.isEmpty()
                    && conditions.admits("users", name)
                    && conditions.admits("defaultaccount", ofUser("Def Acct", name))
                    && (!conditions.has("adminlevel")
                        || conditions.values("adminlevel").stream()
                            .anyMatch(
                                level -> Options.abbreviates(level, ofUser("Admin", name), 1))))
        .distinct()
        .sorted()
        .toList();
  }

  private boolean admits(ShareView share) {
    Association it = share.association();
    return conditions.admits("ids", share.id())
        && conditions.admits("clusters", view.cluster().name())
        && conditions.admits("users", it.user())
        && !(conditions.has("users") && Privileges.isSpareRoot(cluster, it))
        && conditions.admits("partitions", it.partition())
        && conditions.admits("parentname", it.isUser() ? "" : it.parent())
        && conditions.admits("defaultqos", it.defaultQos())
        && (!conditions.has("qoslevel")
            || (it.isUser()
                && it.qos().stream().anyMatch(qos -> conditions.admits("qoslevel", qos))))
        && (!conditions.has("onlydefaults")
            || accounts.defaultAccount(it.user()).equals(Optional.of(it.account())))
        && (conditions.admits("accounts", it.account())
            || (conditions.has("withsubaccounts")
                && path(it.account()).stream()
                    .anyMatch(above -> conditions.admits("accounts", above))));
  }

  /** From the account below root down to this one. */
  private List<String> path(String account) {
    List<String> path = new ArrayList<>();
    for (String name = account;
        !name.equals(Accounts.ROOT);
        name = requireNonNull(byAccount.get(name)).association().parent()) {
      path.add(0, name);
    }
    return path;
  }

  /** What the association sets itself, without what it inherits, if {@code WOPLimits} is given. */
  Object ofAssociation(String field, ShareView share) {
    Association it = share.association();
    ShareView parent = byAccount.get(it.parent());
    if (parent == null || !conditions.has("woplimits")) {
      return inherited(field, share);
    }
    return switch (field) {
      case "Def QOS", "Priority", "QOS", "QOS_RAW" ->
          inherited(field, share).equals(inherited(field, parent)) ? "" : inherited(field, share);
      default ->
          AccountFields.limit(field, it.limits()).equals("")
              ? inherited(field, share)
              : AccountFields.limit(field, it.limits().notInherited(parent.association().limits()));
    };
  }

  private Object inherited(String field, ShareView share) {
    Association it = share.association();
    return switch (field) {
      case "Account" -> " ".repeat(conditions.has("tree") ? share.depth() : 0) + it.account();
      case "Cluster" -> view.cluster().name();
      case "Def QOS" -> it.defaultQos();
      case "Flags" -> "None";
      case "ID" -> share.id();
      case "Lineage" ->
          Stream.concat(
                  path(it.account()).stream(),
                  Stream.of(it.isUser() ? "0-" + it.user() : "", it.partition()))
              .filter(part -> !part.isEmpty())
              .map(part -> part + "/")
              .collect(joining("", "/", ""));
      case "ParentID" ->
          Optional.ofNullable(byAccount.get(it.parent())).map(ShareView::id).orElse(0);
      case "ParentName" -> it.isUser() ? "" : it.parent();
      case "Partition" -> it.partition();
      case "Priority" -> it.priority() == 0 ? "" : it.priority();
      case "QOS" -> String.join(",", it.qos());
      case "QOS_RAW" ->
          it.qos().stream().map(view::qosId).sorted().map(String::valueOf).collect(joining(","));
      case "Share" -> it.usesParentShares() ? "parent" : it.shares();
      case "User" -> it.user();
      default -> AccountFields.limit(field, it.limits());
    };
  }

  /** An account's organization is by default its parent, or below root its own name. */
  String ofAccount(String field, String name) {
    String parent = requireNonNull(byAccount.get(name)).association().parent();
    return switch (field) {
      case "Account" -> name;
      case "Descr" ->
          accounts
              .attribute("account", name, "description")
              .orElse(parent.isEmpty() ? "default root account" : name);
      case "Flags" -> "None";
      case "Org" ->
          accounts
              .attribute("account", name, "organization")
              .orElse(parent.isEmpty() || parent.equals(Accounts.ROOT) ? name : parent);
      default -> "";
    };
  }

  String ofUser(String field, String name) {
    return switch (field) {
      case "Admin" ->
          name.equals(Accounts.ROOT) && !name.equals(cluster.user().name())
              ? "Administrator"
              : view.users().adminLevel(name);
      case "Def Acct" -> accounts.defaultAccount(name).orElse("");
      case "User" -> name;
      default -> "";
    };
  }
}
