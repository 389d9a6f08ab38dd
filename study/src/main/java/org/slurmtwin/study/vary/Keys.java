package org.slurmtwin.study.vary;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.sections.ScenarioKeys;

/** Edits the content of a scenario file. */
final class Keys {
  static final Tree EMPTY = record(Map.of(), Source.of("scenario", "").whole());

  private Keys() {}

  private static Tree record(Map<String, Tree> fields, Place place) {
    return new Tree(Tree.Kind.RECORD, "", fields, List.of(), place);
  }

  /**
   * Sets the value at a path of keys, and makes the records on the way; an empty one removes it.
   */
  static Tree with(Tree tree, List<String> path, String value, Place place) {
    Map<String, Tree> fields = new LinkedHashMap<>(tree.fields());
    String key =
        fields.keySet().stream()
            .filter(path.get(0)::equalsIgnoreCase)
            .findFirst()
            .orElse(path.get(0));
    if (path.size() > 1) {
      fields.put(key, with(tree.get(key), path.subList(1, path.size()), value, place));
    } else if (value.isEmpty()) {
      fields.remove(key);
    } else {
      Tree.Kind kind =
          value.matches("-?\\d+(\\.\\d+)?")
              ? Tree.Kind.NUMBER
              : value.matches("true|false") ? Tree.Kind.FLAG : Tree.Kind.TEXT;
      fields.put(key, new Tree(kind, value, Map.of(), List.of(), place));
    }
    return record(fields, tree.isPresent() ? tree.place() : place);
  }

  /** Whether the keys name a template or another description that takes parameters. */
  static boolean takeParameters(Tree top) {
    return ScenarioKeys.WITH_PARAMETERS.stream().anyMatch(key -> top.get(key).isPresent());
  }

  /** A parameter outranks those that the scenario gives. */
  static Tree withParameter(Tree top, String name, String value, Place place) {
    List<Tree> items = new ArrayList<>(top.get("parameters").oneOrMany());
    items.add(with(EMPTY, List.of(name), value, place));
    Map<String, Tree> fields = new LinkedHashMap<>(top.fields());
    fields.keySet().removeIf("parameters"::equalsIgnoreCase);
    fields.put("parameters", new Tree(Tree.Kind.LIST, "", Map.of(), items, place));
    return record(fields, top.place());
  }

  /** Returns a {@code -} and a {@code +} line for each value that differs. */
  static List<String> changes(Tree before, Tree after) {
    Map<String, String> old = new LinkedHashMap<>();
    Map<String, String> now = new LinkedHashMap<>();
    flatten("", before, old);
    flatten("", after, now);
    List<String> lines = new ArrayList<>();
    for (String key : Sets.union(old.keySet(), now.keySet())) {
      if (!Objects.equals(old.get(key), now.get(key))) {
        boolean secret = Source.mentionsSecret(key);
        Optional.ofNullable(old.get(key))
            .ifPresent(value -> lines.add("-" + key + ": " + (secret ? "(hidden)" : value)));
        Optional.ofNullable(now.get(key))
            .ifPresent(value -> lines.add("+" + key + ": " + (secret ? "(hidden)" : value)));
      }
    }
    return lines;
  }

  private static void flatten(String path, Tree tree, Map<String, String> values) {
    tree.fields()
        .forEach((key, value) -> flatten(path.isEmpty() ? key : path + "." + key, value, values));
    tree.items().stream()
        .filter(item -> item.kind() == Tree.Kind.RECORD)
        .forEach(item -> flatten(path, item, values));
    if (!tree.text().isEmpty() && !path.equals("parameters")) {
      values.put(path, tree.text());
    }
  }
}
