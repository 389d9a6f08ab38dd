package org.slurmtwin.simulator.history;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Origin;
import org.slurmtwin.simulator.workload.JobFilter;
import org.slurmtwin.simulator.workload.NameKind;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Makes rules of the nodes of a {@link RulesFile}. */
final class RulesReader {
  private static final int MOST_RENAMED = 1 << 20;

  /** In the order in which they take effect. */
  private static final List<String> KEYS = List.of("match", "rename", "unset", "set", "drop");

  private final RulesFile file;
  private final Faults faults = new Faults(false);

  private RulesReader(RulesFile file) {
    this.file = file;
  }

  static List<Rule> read(Path path) {
    var reader = new RulesReader(new RulesFile(path));
    Node root = reader.file.compose();
    List<Rule> rules =
        root == null ? List.of() : reader.at(root, List.of(), () -> reader.rules(root));
    reader.faults.throwIfAny();
    return rules;
  }

  private List<Rule> rules(Node root) {
    Node list =
        root instanceof MappingNode && entries(root).size() == 1
            ? entries(root).getOrDefault("rules", root)
            : root;
    if (!(list instanceof SequenceNode sequence)) {
      throw new IllegalArgumentException(
          "this is not a list of rules; begin each rule with a dash, as in - set: -p main");
    }
    return sequence.getValue().stream()
        .map(each -> at(each, Rule.forAllJobs(), () -> rule(each)))
        .toList();
  }

  private Rule rule(Node node) {
    Map<String, Node> parts = entries(node);
    for (String key : parts.keySet()) {
      checkArgument(
          KEYS.contains(key), "a rule has no key '%s'; use %s", key, String.join(", ", KEYS));
    }
    checkArgument(
        parts.size() > (parts.containsKey("match") ? 1 : 0),
        "this rule changes nothing; add rename, unset, set or drop");
    Rule rule = Rule.forAllJobs();
    for (String key : KEYS) {
      Node value = parts.get(key);
      Rule before = rule;
      rule = value == null ? rule : at(value, rule, () -> with(before, key, value));
    }
    return rule;
  }

  private Rule with(Rule before, String key, Node value) {
    Rule rule = before;
    switch (key) {
      case "match", "rename" -> {
        for (Map.Entry<String, Node> entry : entries(value).entrySet()) {
          Rule last = rule;
          Node inner = entry.getValue();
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

  private static Rule rename(Rule rule, String key, Node pairs) {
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

  private static Map<String, Node> entries(Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw new IllegalArgumentException(
          "keys and values are expected here; write them as {key: value}");
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      String key = text(tuple.getKeyNode());
      checkArgument(
          entries.put(key, tuple.getValueNode()) == null, "%s is given twice; keep one", key);
    }
    return entries;
  }

  private static List<String> texts(Node node) {
    return node instanceof SequenceNode list
        ? list.getValue().stream().map(RulesReader::text).toList()
        : List.of(text(node));
  }

  private static String text(Node node) {
    if (!(node instanceof ScalarNode scalar)) {
      throw new IllegalArgumentException(
          "text is expected here; write sbatch options as on a command line, such as -p main");
    }
    return scalar.getTag().equals(Tag.NULL) ? "" : scalar.getValue();
  }

  /** Reads a part, or notes its fault and goes on with a stand-in. */
  private <T> T at(Node node, T standIn, Supplier<T> reading) {
    Origin origin = file.origin(node.getStartMark());
    try {
      return reading.get();
    } catch (CommandLineException e) {
      faults.add(Diagnostic.fatal("bad-rule", origin, String.valueOf(e.getMessage()), e.fix()));
    } catch (IllegalArgumentException e) {
      Diagnostic fault = Faults.describe(origin, e);
      faults.add(Diagnostic.fatal("bad-rule", origin, fault.message(), fault.fix()));
    }
    return standIn;
  }
}
