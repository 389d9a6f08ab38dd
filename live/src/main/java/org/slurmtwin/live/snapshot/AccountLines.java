package org.slurmtwin.live.snapshot;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** Writes accounts as sacctmgr lines, with their usage. */
final class AccountLines {
  private final Accounts accounts;
  private final Pseudonyms names;
  private final StringBuilder lines = new StringBuilder();

  AccountLines(Accounts accounts, Pseudonyms names) {
    this.accounts = accounts;
    this.names = names;
  }

  String commands() {
    accounts.qos().stream()
        .filter(qos -> !qos.name().equals("normal"))
        .forEach(qos -> line("add qos", qos.name(), List.of()));
    accounts.qos().forEach(qos -> line("modify qos", qos.name(), settings(qos)));
    for (Association one : accounts.associations()) {
      List<String> words = new ArrayList<>();
      if (one.account().equals(Accounts.ROOT)
          && (!one.isUser() || one.user().equals("root"))
          && one.partition().isEmpty()) {
        words.addAll(one.isUser() ? List.of("Account=root", "set") : List.of("set"));
        words.addAll(settings(one));
        line(one.isUser() ? "modify user" : "modify account", "root", words);
        continue;
      }
      words.add(
          one.isUser() ? "Account=" + account(one.account()) : "Parent=" + account(one.parent()));
      add(words, "Partition", one.partition());
      if (one.isUser() && accounts.defaultAccount(one.user()).equals(Optional.of(one.account()))) {
        add(words, "DefaultAccount", account(one.account()));
      }
      words.addAll(settings(one));
      line(
          one.isUser() ? "add user" : "add account",
          one.isUser() ? names.of("user", one.user()) : account(one.account()),
          words);
    }
    return lines.toString();
  }

  /** Returns the table of {@code sshare -a -P -m}. */
  String usage() {
    return "Account|User|Partition|RawUsage\n"
        + accounts.associations().stream()
            .map(
                one ->
                    String.join(
                            "|",
                            account(one.account()),
                            names.of("user", one.user()),
                            one.partition(),
                            Long.toString(Math.round(one.rawUsage())))
                        + "\n")
            .collect(joining());
  }

  private String account(String name) {
    return names.of("account", name);
  }

  private List<String> settings(Association one) {
    List<String> words = new ArrayList<>();
    add(words, "Fairshare", one.usesParentShares() ? "parent" : Long.toString(one.shares()));
    add(words, "Priority", one.priority() == 0 ? "" : Long.toString(one.priority()));
    add(words, "QOS", String.join(",", one.qos()));
    add(words, "DefaultQOS", one.defaultQos());
    addLimits(words, one.limits());
    return words;
  }

  private List<String> settings(Qos qos) {
    List<String> words =
        new ArrayList<>(
            List.of("set", "Priority=" + qos.priority(), "UsageFactor=" + qos.usageFactor()));
    add(words, "Preempt", String.join(",", qos.preempts()));
    add(
        words,
        "PreemptMode",
        qos.preemptMode().stream().map(AccountLines::key).collect(joining(",")));
    add(words, "GraceTime", qos.graceSeconds() == 0 ? "" : Long.toString(qos.graceSeconds()));
    add(words, "Flags", qos.flags().stream().map(AccountLines::key).collect(joining(",")));
    qos.preemptExemptTime().ifPresent(time -> words.add("PreemptExemptTime=" + time));
    qos.usageThreshold().ifPresent(value -> words.add("UsageThreshold=" + value));
    qos.limitFactor().ifPresent(value -> words.add("LimitFactor=" + value));
    addLimits(words, qos.limits());
    return words;
  }

  private void addLimits(List<String> words, Limits limits) {
    for (var limit : limits.kinds()) {
      add(
          words,
          key(limit),
          !limit.isTres()
              ? Long.toString(limits.count(limit).orElseThrow())
              : limits.tres(limit).entrySet().stream()
                  .map(one -> resource(one.getKey()) + "=" + one.getValue())
                  .collect(joining(",")));
    }
  }

  private String resource(String name) {
    return name.startsWith("license/")
        ? "license/" + names.of("license", name.substring("license/".length()))
        : name;
  }

  private static String key(Enum<?> constant) {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, constant.name());
  }

  private static void add(List<String> words, String key, String value) {
    if (!value.isEmpty()) {
      words.add(key + "=" + value);
    }
  }

  private void line(String verb, String name, List<String> words) {
    lines.append("sacctmgr -i ").append(verb).append(' ').append(Shell.quote(name));
    words.forEach(word -> lines.append(' ').append(Shell.quote(word)));
    lines.append('\n');
  }
}
