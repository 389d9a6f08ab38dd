package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.GlobalKeyRules;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/** Settings of slurm.conf, and the options within them. */
final class ConfParameters {
  private static final Set<Key.Type> LISTS =
      Set.of(Key.Type.OPTIONS, Key.Type.FLAGS, Key.Type.LAX_FLAGS);
  private static final GlobalKeyRules KEY_RULES = GlobalKeyRules.find();

  private ConfParameters() {}

  /** A global key, and one of its options unless the whole key is meant. */
  record Target(Key key, Optional<Word> option) {}

  static boolean isGlobalKey(String name) {
    return Section.GLOBAL.find(name).isPresent();
  }

  static void global(Draft draft, Target target, String value) {
    if (target.option().isPresent()) {
      option(draft, target.key(), target.option().get(), value);
      return;
    }
    String key = target.key().name();
    // The editor would write what Slurm passes over in silence, such as a misspelt option.
    var unused = KEY_RULES.set(Settings.NONE, draft.cluster().version(), key, value);
    draft.stage(conf -> value.isEmpty() ? conf.remove(key) : conf.set(key, value));
    reachNodes(draft, key, value);
  }

  /** Changes the own values that must follow a global key, and names those that override it. */
  private static void reachNodes(Draft draft, String key, String value) {
    Cluster cluster = draft.cluster();
    List<String> reached = new ArrayList<>();
    List<String> overriding = new ArrayList<>();
    for (Partition partition : cluster.partitions()) {
      if (!value.isEmpty() && Precedence.follows(partition.settings(), key)) {
        draft.stage(conf -> conf.setPartition(partition.name(), key, value));
        reached.add("partition " + partition.name());
      } else if (Precedence.overridingKey(partition, key).isPresent()
          || (Precedence.isPowerKey(key) && partition.settings().has(key))) {
        overriding.add(partition.name());
      }
    }
    Hostlist nodes =
        Hostlist.of(
            cluster.nodes().stream()
                .filter(node -> !value.isEmpty() && Precedence.follows(node.spec().settings(), key))
                .map(Node::name)
                .toList());
    if (!nodes.isEmpty()) {
      draft.stage(conf -> conf.setNodes(nodes.toString(), key, value));
      reached.add(nodes.toString());
    }
    if (!reached.isEmpty()) {
      draft.assume(key + " also replaces the own value of " + Words.and(reached));
    }
    if (!overriding.isEmpty()) {
      draft.assume(
          key + " does not reach these partitions, which keep their own: " + Words.and(overriding));
    }
  }

  /** {@code name} is a key, a key and its option, or an option that only one key has. */
  static Target find(String name, List<String> otherNames) {
    Optional<Key> key = Section.GLOBAL.find(name);
    if (key.isPresent()) {
      return new Target(key.get(), Optional.empty());
    }
    String[] parts = name.split("\\.", 2);
    String option = parts[parts.length - 1];
    List<Key> lists =
        Section.GLOBAL.keys().stream()
            .filter(one -> LISTS.contains(one.type()))
            .filter(one -> parts.length == 1 || one.name().equalsIgnoreCase(parts[0]))
            .toList();
    List<Key> homes = lists.stream().filter(one -> one.word(option).isPresent()).toList();
    if (homes.isEmpty()) {
      List<String> known = new ArrayList<>(otherNames);
      Section.GLOBAL.keys().forEach(one -> known.add(one.name()));
      boolean inList = parts.length > 1 && !lists.isEmpty();
      List<String> words =
          lists.stream().flatMap(one -> one.words().stream()).map(Word::name).toList();
      known.addAll(words);
      throw new IllegalArgumentException(
          "there is no setting "
              + name
              + "; "
              + (inList ? Refusals.nearest(option, words) : Refusals.nearest(parts[0], known)));
    }
    checkArgument(
        homes.size() == 1,
        "%s is an option of several keys; write it as %s.%s",
        option,
        homes.get(0),
        option);
    return new Target(homes.get(0), homes.get(0).word(option));
  }

  /** Slurm takes any text for this key, and would read {@code 5m} as 5 seconds. */
  private static void checkSeconds(String key, String value) {
    checkArgument(
        !key.equalsIgnoreCase("SuspendTime") || value.matches("(?i)-?\\d+|INFINITE|UNLIMITED|NONE"),
        "Slurm would not read %s as meant; give seconds with no unit, or INFINITE",
        value);
  }

  private static void option(Draft draft, Key key, Word word, String value) {
    SlurmVersion version = draft.cluster().version();
    checkArgument(
        word.existsIn(version),
        "Slurm %s has no %s; name another release with --slurm-version",
        version,
        word.name());
    checkArgument(value.matches("[^,\\s]+"), "'%s' is no value of an option; give one word", value);
    draft.stage(
        conf ->
            switch (Ascii.toLowerCase(value)) {
              case "no", "false", "off" -> conf.removeItem(key.name(), word.name());
              case "yes", "true", "on" -> conf.addItem(key.name(), word.name());
              default -> {
                checkArgument(
                    !key.name().equals("SchedulerParameters")
                        || !word.name().startsWith("bf_")
                        || value.matches("-?\\d+"),
                    "Slurm would not read %s as meant; give a whole number with no unit, or yes or no",
                    value);
                yield conf.addItem(key.name(), word.name() + "=" + value);
              }
            });
  }

  /** Sets a key of a partition, or of a group of nodes. */
  static void onLine(Draft draft, Parameter parameter) {
    String name = parameter.subject();
    String key = parameter.key();
    String value = parameter.value();
    checkSeconds(key, value);
    if (parameter.head().equals("node")
        && key.equalsIgnoreCase("CPUs")
        && value.matches("[1-9]\\d{0,4}")) {
      NodeParameters.fitLayout(draft, name, Integer.parseInt(value));
    }
    draft.stage(
        conf ->
            parameter.head().equals("node")
                ? conf.setNodes(NodeParameters.group(draft, name).toString(), key, value)
                : conf.setPartition(name, key, value));
  }
}
