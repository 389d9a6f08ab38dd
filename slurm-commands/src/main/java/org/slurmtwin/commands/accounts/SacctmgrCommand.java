package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One add, modify or delete of sacctmgr. */
final class SacctmgrCommand {
  private static final List<String> VERBS =
      List.of(
          "add",
          "create",
          "modify",
          "update",
          "delete",
          "remove",
          "list",
          "show",
          "dump",
          "ping",
          "exit",
          "quit",
          "reconfigure",
          "load");
  private static final List<String> ENTITIES =
      List.of(
          "accounts",
          "acct",
          "users",
          "qos",
          "clusters",
          "coordinators",
          "wckeys",
          "resources",
          "federations",
          "tres");
  private static final Set<String> SHELL_NOISE = Set.of("set", "echo", "sleep");
  private static final Set<String> IDENTIFYING =
      Set.of("name", "account", "partition", "parent", "cluster");

  private static final int MOST_ADDED = 100_000;

  private final Database database;
  private final List<Setting> conditions = new ArrayList<>();
  private final List<Setting> changes = new ArrayList<>();

  private SacctmgrCommand(Database database) {
    this.database = database;
  }

  /** Applies a line's words, which may begin with {@code sacctmgr} and its flags. */
  static void apply(List<String> line, Database database) {
    if (line.isEmpty() || SHELL_NOISE.contains(line.get(0))) {
      return;
    }
    List<String> words =
        line.stream()
            .filter(word -> !word.startsWith("-"))
            .dropWhile(word -> word.equals("sudo") || word.endsWith("sacctmgr"))
            .toList();
    checkArgument(
        !words.isEmpty(),
        "this line has no command; write one such as sacctmgr add account physics");
    String verb = expand(words.get(0), VERBS, "command");
    checkArgument(
        !verb.equals("load"), "a file is not loaded from here; list it among the accounts files");
    if (VERBS.indexOf(verb) >= VERBS.indexOf("list")) {
      return;
    }
    checkArgument(
        words.size() > 2,
        "%s needs an entity and a name; write it as %s account physics",
        verb,
        verb);
    checkArgument(
        words.stream().noneMatch(word -> word.contains("$")),
        "shell variables are not expanded here; write their values");
    String entity = expand(words.get(1), ENTITIES, "entity").replace("acct", "accounts");
    if (ENTITIES.indexOf(entity) > ENTITIES.indexOf("clusters")) {
      if (!entity.equals("coordinators") && !entity.equals("wckeys")) {
        database.notModelled.add("sacctmgr " + entity);
      }
      return;
    }
    var command = new SacctmgrCommand(database);
    boolean adds = verb.equals("add") || verb.equals("create");
    command.sort(words.subList(2, words.size()), adds, entity);
    if (adds) {
      command.add(entity);
    } else if (verb.equals("modify") || verb.equals("update")) {
      command.modify(entity);
    } else {
      command.delete(entity);
    }
  }

  private static String expand(String word, List<String> known, String kind) {
    return known.stream()
        .filter(each -> !word.isEmpty() && each.startsWith(word.toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "sacctmgr has no "
                        + kind
                        + " '"
                        + word
                        + "'; give plain sacctmgr lines, a dump, or a table of sacctmgr or sshare with its header"));
  }

  private void sort(List<String> words, boolean adds, String entity) {
    boolean setting = false;
    for (String word : words) {
      if (word.equalsIgnoreCase("set") || word.equalsIgnoreCase("where")) {
        setting = word.equalsIgnoreCase("set");
        continue;
      }
      Setting parsed = Setting.parse(word);
      if (entity.startsWith(parsed.key()) && !setting) {
        parsed = new Setting("name", '=', parsed.value()); // as in: modify account account=physics
      }
      boolean selects =
          adds ? IDENTIFYING.contains(parsed.key()) : !setting || parsed.key().equals("name");
      checkArgument(
          !selects || IDENTIFYING.contains(parsed.key()),
          "%s cannot be used to select here; select by name, account, parent or partition, and put set before the changes",
          parsed.key());
      (selects ? conditions : changes).add(parsed);
    }
  }

  private List<String> values(String key) {
    return conditions.stream()
        .filter(each -> each.key().equals(key))
        .flatMap(each -> each.names().stream())
        .toList();
  }

  private boolean admits(String key, String value) {
    return conditions.stream().noneMatch(each -> each.key().equals(key))
        || values(key).contains(value)
        || (value.isEmpty() && values(key).isEmpty());
  }

  private void add(String entity) {
    checkArgument(!values("name").isEmpty(), "nothing is named; write a name after the entity");
    checkArgument(
        (double) values("name").size()
                * Math.max(1, values("account").size())
                * Math.max(1, values("partition").size())
            <= MOST_ADDED,
        "this line adds more than 100,000 associations; split it");
    for (String name : values("name")) {
      switch (entity) {
        case "qos" -> change(database.addQos(name));
        case "accounts" -> addAccount(name);
        case "users" -> addUser(name);
        default -> {
          database.nameCluster(name);
          change(database.account("root"));
        }
      }
    }
  }

  private void addAccount(String name) {
    if (!database.hasAccount(name)) { // sacctmgr leaves one that exists as it is
      change(database.placeAccount(name, values("parent").stream().findFirst().orElse("root")));
    }
  }

  private void addUser(String name) {
    // sacctmgr adds the user to its default account too, even if Account leaves that out.
    List<String> accounts = new ArrayList<>(values("account"));
    changes.stream()
        .filter(each -> each.key().equals("defaultaccount") && !accounts.contains(each.name()))
        .forEach(each -> accounts.add(each.name()));
    checkArgument(!accounts.isEmpty(), "user %s has no account; add Account=NAME", name);
    for (String account : accounts) {
      for (String partition : values("partition").isEmpty() ? List.of("") : values("partition")) {
        change(database.addUser(name, account, partition));
      }
    }
  }

  private void modify(String entity) {
    checkArgument(!changes.isEmpty(), "nothing is set; add set and the changes");
    switch (entity) {
      case "qos" -> selectedQos().forEach(name -> change(database.addQos(name)));
      case "accounts" -> selectedAccounts().forEach(this::change);
      case "users" -> selectedUsers().forEach(this::modifyUser);
      default -> change(database.account("root"));
    }
  }

  private void modifyUser(AssociationDraft association) {
    for (Setting setting : changes) {
      checkArgument(
          !setting.key().equals("defaultaccount")
              || database.users().get(association.user).stream()
                  .anyMatch(each -> each.account.equals(setting.name())),
          "%s is not in the account %s; add the user to it first",
          association.user,
          setting.name());
    }
    change(association);
  }

  private void delete(String entity) {
    switch (entity) {
      case "qos" -> selectedQos().forEach(database::removeQos);
      case "accounts" -> selectedAccounts().forEach(each -> database.removeAccount(each.account));
      case "users" -> selectedUsers().forEach(each -> database.users().remove(each.user, each));
      default -> database.notModelled.add("sacctmgr delete cluster");
    }
  }

  private List<String> selectedQos() {
    return some(database.qos.keySet().stream().filter(name -> admits("name", name)).toList());
  }

  private List<AssociationDraft> selectedAccounts() {
    List<String> names = values("name");
    return some(
        (names.isEmpty()
                ? database.accounts().stream()
                : names.stream().filter(database::hasAccount).map(database::account))
            .filter(each -> admits("parent", each.parent))
            .toList());
  }

  private List<AssociationDraft> selectedUsers() {
    List<String> names = values("name");
    return some(
        (names.isEmpty()
                ? database.users().values().stream()
                : names.stream().flatMap(name -> database.users().get(name).stream()))
            .filter(each -> admits("account", each.account) && admits("partition", each.partition))
            .toList());
  }

  private <T> List<T> some(List<T> selected) {
    if (selected.isEmpty()) {
      database.notModelled.add(
          "a sacctmgr line that matches nothing: " + String.join(",", values("name")));
    }
    return selected;
  }

  private void change(QosDraft qos) {
    changes.forEach(setting -> database.set(qos, setting));
  }

  private void change(AssociationDraft association) {
    for (Setting setting : changes) {
      if (setting.key().equals("parent") && association.user.isEmpty()) {
        database.placeAccount(association.account, setting.name());
      } else {
        database.set(association, setting);
      }
    }
  }
}
