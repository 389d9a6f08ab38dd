package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.commands.text.Table.Row;
import org.slurmtwin.model.accounts.Accounts;

/** Reads the rows of one table: {@code sacctmgr show qos}, {@code show assoc}, or sshare's. */
final class AccountTables {
  private static final Set<String> IDENTIFYING = Set.of("name", "account", "partition", "parent");

  private final Database database;
  private final List<String> ancestors = new ArrayList<>();
  private final Set<AssociationDraft> charged = new HashSet<>();

  AccountTables(Database database) {
    this.database = database;
  }

  void qos(Row row) {
    QosDraft qos = database.addQos(name(row, "name"));
    settings(row, setting -> database.set(qos, setting));
  }

  void association(Row row) {
    database.nameCluster(name(row, "cluster"));
    String account = name(row, "account");
    String user = name(row, "user");
    if (user.isEmpty()) {
      place(row, account);
    }
    AssociationDraft association =
        user.isEmpty()
            ? database.account(account)
            : database.addUser(user, account, name(row, "partition"));
    settings(row, setting -> database.set(association, setting));
  }

  /** Takes the usage, and the shares of what no other source holds. */
  void share(Row row) {
    String account = name(row, "account");
    String user = name(row, "user");
    AssociationDraft association;
    boolean known;
    if (user.isEmpty()) {
      known = database.hasAccount(account);
      place(row, account);
      association = database.account(account);
    } else {
      // sshare lists a user once for each partition, and names none unless asked to.
      Optional<AssociationDraft> next =
          database.users().get(user).stream()
              .filter(each -> each.account.equals(account) && !charged.contains(each))
              .filter(
                  each ->
                      !row.names().contains("partition")
                          || each.partition.equals(name(row, "partition")))
              .findFirst();
      known = next.isPresent();
      association = next.orElseGet(() -> database.addUser(user, account, name(row, "partition")));
    }
    if (!known) {
      association.set(new Setting("fairshare", '=', row.get("rawshares")));
    }
    double before = charged.add(association) ? 0 : association.rawUsage;
    association.set(new Setting("rawusage", '=', row.get("rawusage")));
    association.rawUsage += before;
  }

  private void place(Row row, String account) {
    String cell = row.raw("account");
    int depth = Math.min(cell.length() - cell.stripLeading().length(), ancestors.size());
    ancestors.subList(depth, ancestors.size()).clear();
    String parent = name(row, "parentname");
    if (parent.isEmpty() && depth > 0) {
      parent = ancestors.get(depth - 1);
    }
    ancestors.add(account);
    if (database.hasAccount(account)
        && (parent.isEmpty() || !database.unplaced.contains(account))) {
      return;
    }
    database.placeAccount(account, parent.isEmpty() ? Accounts.ROOT : parent);
    if (parent.isEmpty()) {
      database.unplaced.add(account);
    }
  }

  private void settings(Row row, Consumer<Setting> action) {
    for (String column : row.names()) {
      if (!column.isEmpty() && !row.get(column).isEmpty()) {
        String key = SacctmgrKeys.find(column).orElse(column);
        if (!IDENTIFYING.contains(key)) {
          action.accept(new Setting(key, '=', whole(row, column)));
        }
      }
    }
  }

  private static String name(Row row, String column) {
    return whole(row, column).toLowerCase(Locale.ROOT);
  }

  private static String whole(Row row, String column) {
    String text = row.get(column);
    checkArgument(
        !text.endsWith("+"),
        "'%s' was cut short to fit its column; export the table with -P",
        text);
    return text;
  }
}
