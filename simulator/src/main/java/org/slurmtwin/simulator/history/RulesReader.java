package org.slurmtwin.simulator.history;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Origin;
import org.slurmtwin.simulator.workload.JobFilter;
import org.slurmtwin.simulator.workload.NameKind;

/** Reads a file of rules. */
final class RulesReader {
  private static final int LONGEST_FILE = 1 << 20;
  private static final int MOST_RENAMED = 1 << 20;

  /** In the order in which they take effect. */
  private static final List<String> KEYS = List.of("match", "rename", "unset", "set", "drop");

  private final Faults faults = new Faults(false);

  private RulesReader() {}

  static List<Rule> read(Path path) {
    Tree root;
    try {
      root = Tree.rulesYaml(Source.of(path.toString(), TextFiles.read(path, LONGEST_FILE)));
    } catch (IOException e) {
      throw TextFiles.unreadable(path.toString(), e);
    }
    var reader = new RulesReader();
    List<Rule> rules =
        root.isPresent() ? reader.at(root, List.of(), () -> reader.rules(root)) : List.of();
    reader.faults.throwIfAny();
    return rules;
  }

  private List<Rule> rules(Tree root) {
    Tree list = root.fields().size() == 1 ? root.fields().getOrDefault("rules", root) : root;
    checkArgument(
        list.kind() == Tree.Kind.LIST,
        "this is not a list of rules; begin each rule with a dash, as in - set: -p main");
    return list.items().stream()
        .map(each -> at(each, Rule.forAllJobs(), () -> rule(each)))
        .toList();
  }

  private Rule rule(Tree node) {
    Map<String, Tree> parts = entries(node);
    for (String key : parts.keySet()) {
      checkArgument(
          KEYS.contains(key), "a rule has no key '%s'; use %s", key, String.join(", ", KEYS));
    }
    checkArgument(
        parts.size() > (parts.containsKey("match") ? 1 : 0),
        "this rule changes nothing; add rename, unset, set or drop");
    Rule rule = Rule.forAllJobs();
    for (String key : KEYS) {
      Tree value = parts.get(key);
      Rule before = rule;
      rule = value == null ? rule : at(value, rule, () -> with(before, key, value));
    }
    return rule;
  }

  private Rule with(Rule before, String key, Tree value) {
    Rule rule = before;
    switch (key) {
      case "match", "rename" -> {
        for (Map.Entry<String, Tree> entry : entries(value).entrySet()) {
          Rule last = rule;
          Tree inner = entry.getValue();
          rule =
              at(
                  inner,
                  last,
                  () ->
                      key.equals("match")
                          ? last.when(
                              JobFilter.parse(entry.getKey(), String.join(",", texts(inner))))
                          : rename(last, entry.getKey(), inner));
        }
      }
      case "unset" -> {
        for (String option : String.join(",", texts(value)).split(",", -1)) {
          rule = rule.unset(option.strip());
        }
      }
      case "set" -> rule = rule.set(String.join(" ", texts(value)));
      default -> {
        checkArgument(
            text(value).matches("(?i)true|yes|false|no"),
            "drop cannot be '%s'; write true or false",
            text(value));
        rule = text(value).matches("(?i)true|yes") ? rule.drop() : rule;
      }
    }
    return rule;
  }

  private static Rule rename(Rule rule, String key, Tree pairs) {
    List<String> keys = Arrays.stream(NameKind.values()).map(NameKind::key).toList();
    checkArgument(
        keys.contains(key),
        "'%s' cannot be renamed; use one of %s",
        key,
        String.join(", ", keys.subList(0, keys.size() - 1)));
    NameKind kind = NameKind.valueOf(key.toUpperCase(Locale.ROOT));
    Map<String, String> names = new HashMap<>();
    entries(pairs)
        .forEach(
            (old, value) -> {
              List<String> from =
                  kind == NameKind.NODE ? Hostlist.parse(old).names() : List.of(old);
              List<String> to =
                  kind == NameKind.NODE
                      ? Hostlist.parse(text(value)).names()
                      : List.of(text(value));
              checkArgument(
                  from.size() == to.size(),
                  "%s nodes cannot be renamed to %s; list as many new as old",
                  from.size(),
                  to.size());
              checkArgument(
                  names.size() + from.size() <= MOST_RENAMED,
                  "over a million nodes are renamed; list fewer");
              for (int i = 0; i < from.size(); i++) {
                names.put(from.get(i), to.get(i));
              }
            });
    return rule.rename(kind, names);
  }

  private static Map<String, Tree> entries(Tree node) {
    checkArgument(
        node.kind() == Tree.Kind.RECORD,
        "keys and values are expected here; write them as {key: value}");
    return node.fields();
  }

  private static List<String> texts(Tree node) {
    return node.kind() == Tree.Kind.LIST
        ? node.items().stream().map(RulesReader::text).toList()
        : List.of(text(node));
  }

  private static String text(Tree node) {
    checkArgument(
        node.kind() != Tree.Kind.LIST && node.kind() != Tree.Kind.RECORD,
        "text is expected here; write sbatch options as on a command line, such as -p main");
    return node.text();
  }

  /** Reads a part, or notes its fault and goes on with a stand-in. */
  private <T> T at(Tree node, T standIn, Supplier<T> reading) {

    try {
      return reading.get();
    } catch (CommandLineException e) {
      faults.add(
          Diagnostic.fatal(
              "bad-rule", node.place().origin(), String.valueOf(e.getMessage()), e.fix()));
    } catch (IllegalArgumentException e) {
      Origin origin = node.place().origin();
      Diagnostic fault = Faults.describe(origin, e);
      faults.add(Diagnostic.fatal("bad-rule", origin, fault.message(), fault.fix()));
    }
    return standIn;
  }
}
