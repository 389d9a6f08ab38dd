package org.slurmtwin.conf.diff;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.conf.canonical.CanonicalConfig;
import org.slurmtwin.conf.diff.Change.Kind;
import org.slurmtwin.conf.diff.Change.Needs;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;

/** What really changes between two configurations. Get one from {@code SlurmConf.diff}. */
public final class ConfDiff {
  private static final List<String> SIZE_KEYS = List.of("CPUs", "RealMemory", "Gres", "Features");

  private final Config old;
  private final Config now;
  private final Restarts restarts;
  private final List<Change> changes = new ArrayList<>();

  @Internal
  @SuppressWarnings("exports")
  public ConfDiff(Config old, Config now) {
    this.old = old;
    this.now = now;
    this.restarts = new Restarts(now.version());
    compareFiles("slurm.conf", Section.GLOBAL, CanonicalConfig::ofGlobals, restarts::ofGlobal);
    compareNodes();
    compareNamed("partition ", CanonicalConfig::ofPartitions);
    comparePartitionNodes();
    compareNamed("", CanonicalConfig::ofGroups);
    compareFiles(
        "cgroup.conf",
        Section.CGROUP,
        config -> CanonicalConfig.ofFile(Section.CGROUP, config.cgroup(), config.version()),
        key -> Needs.RECONFIGURE);
    compareFiles(
        "slurmdbd.conf",
        Section.DBD,
        config -> CanonicalConfig.ofFile(Section.DBD, config.dbd(), config.version()),
        key -> Needs.RESTART_SLURMDBD);
  }

  public List<Change> changes() {
    return Collections.unmodifiableList(changes);
  }

  /** Returns what must be done for all changes to take effect; a restart also reconfigures. */
  Set<Needs> needs() {
    Set<Needs> needs = EnumSet.noneOf(Needs.class);
    changes.forEach(change -> needs.add(change.needs()));
    if (needs.contains(Needs.RESTART)) {
      needs.remove(Needs.RECONFIGURE);
    }
    return needs;
  }

  /** Returns a line for each change, and one that says how to apply them. */
  @Override
  public String toString() {
    if (changes.isEmpty()) {
      return "Nothing changes for Slurm " + now.version() + ".\n";
    }
    return changes.stream().map(change -> change + "\n").collect(joining())
        + "\nSlurm "
        + now.version()
        + " needs "
        + needs().stream().map(Needs::action).collect(joining(" and "))
        + ".\n";
  }

  public void writeJson(Writer out) throws IOException {
    var rows =
        changes.stream()
            .map(
                change ->
                    object(
                        "kind",
                        lower(change.kind()),
                        "subject",
                        change.subject(),
                        "key",
                        change.key(),
                        "before",
                        change.before(),
                        "after",
                        change.after(),
                        "needs",
                        lower(change.needs()),
                        "caution",
                        change.caution()));
    JsonWriter.write(
        object("version", 1, "needs", needs().stream().map(ConfDiff::lower), "changes", rows), out);
  }

  private static String lower(Enum<?> value) {
    return Ascii.toLowerCase(value.name());
  }

  private record Difference(String key, String before, String after) {}

  private static List<Difference> differences(
      Map<String, String> before, Map<String, String> after) {
    return Sets.union(before.keySet(), after.keySet()).stream()
        .map(key -> new Difference(key, before.getOrDefault(key, ""), after.getOrDefault(key, "")))
        .filter(difference -> !difference.before().equals(difference.after()))
        .toList();
  }

  private void add(String subject, Difference change, Needs needs, String caution) {
    changes.add(
        new Change(
            Kind.CHANGED, subject, change.key(), change.before(), change.after(), needs, caution));
  }

  private void compareFiles(
      String file,
      Section section,
      Function<Config, Map<String, String>> meaning,
      Function<String, Needs> needs) {
    for (Difference change : differences(meaning.apply(old), meaning.apply(now))) {
      Key key = section.key(change.key());
      // A key that only one of two releases has, and that neither file sets, changes nothing.
      if (key.worksIn(old.version()) != key.worksIn(now.version())
          && (change.before() + change.after())
              .equals(
                  CanonicalConfig.ofDefault(
                      key, key.worksIn(old.version()) ? old.version() : now.version()))) {
        continue;
      }
      boolean secret =
          key.type() == Key.Type.SECRET
              || SourceText.holdsSecret(change.before() + " " + change.after());
      add(
          file,
          secret ? new Difference(change.key(), "(hidden)", "(another)") : change,
          needs.apply(change.key()),
          section == Section.GLOBAL ? Restarts.caution(change.key()) : "");
    }
  }

  private void compareNodes() {
    Map<String, NodeSpec> before = new LinkedHashMap<>();
    old.cluster().nodes().forEach(node -> before.put(node.name(), node.spec()));
    Map<String, String> oldDevices = CanonicalConfig.ofDevices(old);
    Map<String, String> newDevices = CanonicalConfig.ofDevices(now);
    Map<List<NodeSpec>, List<Difference>> ofSpecs = new HashMap<>();
    Map<Difference, List<String>> changed = new LinkedHashMap<>();
    Map<String, List<String>> added = new LinkedHashMap<>();
    for (Node node : now.cluster().nodes()) {
      String name = node.name();
      NodeSpec was = before.remove(name);
      if (was == null) {
        added.computeIfAbsent(size(node.spec()), size -> new ArrayList<>()).add(name);
        continue;
      }
      Stream.of(
              ofSpecs.computeIfAbsent(
                  List.of(was, node.spec()),
                  pair ->
                      differences(
                          CanonicalConfig.ofSpec(was), CanonicalConfig.ofSpec(node.spec()))),
              differences(
                  CanonicalConfig.ofAddresses(name, old), CanonicalConfig.ofAddresses(name, now)),
              differences(
                  Map.of("gres.conf", oldDevices.getOrDefault(name, "")),
                  Map.of("gres.conf", newDevices.getOrDefault(name, ""))))
          .flatMap(List::stream)
          .forEach(
              change -> changed.computeIfAbsent(change, unused -> new ArrayList<>()).add(name));
    }
    if (!before.isEmpty()) {
      changes.add(
          new Change(
              Kind.REMOVED,
              nodes(List.copyOf(before.keySet())),
              "",
              "",
              "",
              restarts.ofNode(""),
              "drain them first"));
    }
    added.forEach(
        (size, names) ->
            changes.add(
                new Change(Kind.ADDED, nodes(names), "", "", size, restarts.ofNode(""), "")));
    changed.forEach(
        (change, names) -> add(nodes(names), change, restarts.ofNode(change.key()), ""));
  }

  private static String size(NodeSpec spec) {
    Map<String, String> values = CanonicalConfig.ofSpec(spec);
    return SIZE_KEYS.stream()
        .filter(key -> !"".equals(values.get(key)))
        .map(key -> key + "=" + values.get(key))
        .collect(joining(" "));
  }

  private static String nodes(List<String> names) {
    return "node " + Hostlist.of(names);
  }

  private void compareNamed(
      String noun, Function<Config, Map<String, Map<String, String>>> meaning) {
    Map<String, Map<String, String>> before = meaning.apply(old);
    Map<String, Map<String, String>> after = meaning.apply(now);
    for (String name : Sets.union(before.keySet(), after.keySet())) {
      Map<String, String> was = before.get(name);
      Map<String, String> is = after.get(name);
      if (was != null && is != null) {
        differences(was, is).forEach(change -> add(noun + name, change, Needs.RECONFIGURE, ""));
      } else {
        String caution = is == null && !noun.isEmpty() ? "let its jobs end first" : "";
        changes.add(
            new Change(
                is == null ? Kind.REMOVED : Kind.ADDED,
                noun + name,
                "",
                "",
                "",
                Needs.RECONFIGURE,
                caution));
      }
    }
  }

  private void comparePartitionNodes() {
    Map<String, Hostlist> before = new HashMap<>();
    old.cluster()
        .partitions()
        .forEach(partition -> before.put(partition.name(), partition.nodes()));
    for (Partition partition : now.cluster().partitions()) {
      Hostlist was = before.getOrDefault(partition.name(), Hostlist.EMPTY);
      if (!was.equals(partition.nodes())) {
        add(
            "partition " + partition.name(),
            new Difference("Nodes", was.toString(), partition.nodes().toString()),
            Needs.RECONFIGURE,
            "");
      }
    }
  }
}
