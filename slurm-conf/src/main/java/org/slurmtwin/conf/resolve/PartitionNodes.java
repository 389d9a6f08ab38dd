package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.NaturalOrder;

/** Works out which nodes a partition's Nodes means, through ALL and node sets. */
final class PartitionNodes {
  /** Nodes in Slurm's order for lists, the lines that define them, and the sets that were named. */
  record Found(Hostlist nodes, List<NodeLine> lines, List<String> sets) {}

  private final Nodes nodes;
  private final boolean whole;
  private final Findings findings;
  private final Map<String, Entry> sets = new LinkedHashMap<>();
  private final Map<String, List<String>> setMembers = new HashMap<>();
  private final Map<String, Found> known = new HashMap<>();

  /** Unless the configuration is {@code whole}, a node that is not found is no fault. */
  PartitionNodes(Nodes nodes, List<Entry> setEntries, boolean whole, Findings findings) {
    this.nodes = nodes;
    this.whole = whole;
    this.findings = findings;
    for (Entry set : setEntries) {
      Entry first = sets.putIfAbsent(set.name(), set);
      String name = "node set " + brief(set.name());
      if (first != null) {
        findings
            .warning(
                "defined-twice", set.nameSpan(), name + " is defined twice, and the first counts")
            .label("also at " + first.nameSpan().place())
            .fix("merge the two lines");
      } else if (nodes.has(set.name()) && findings.has(Behavior.NODE_SETS_ARE_CHECKED)) {
        findings
            .fatal("defined-twice", set.nameSpan(), name + " has the name of a node")
            .fix("rename the set")
            .workaround("the name means the set");
      }
    }
  }

  Found of(Optional<Setting> list) {
    return list.isEmpty()
        ? new Found(Hostlist.EMPTY, List.of(), List.of())
        : known.computeIfAbsent(list.get().value(), text -> find(list.get()));
  }

  /** Returns the model's sets. Call it last: a fault in a set that is not used is not fatal. */
  List<NodeSet> nodeSets() {
    List<NodeSet> all = new ArrayList<>();
    for (Entry set : sets.values()) {
      var quiet = setMembers.containsKey(set.name()) ? new Findings(findings.version()) : findings;
      List<String> listed = quiet.notFatal(() -> listed(set, quiet));
      all.add(new NodeSet(set.name(), Hostlist.of(listed), set.fields().text("Feature", "")));
    }
    return all;
  }

  private Found find(Setting list) {
    if (list.value().equalsIgnoreCase("ALL")) {
      return new Found(Hostlist.of(allNames()).sorted(), nodes.lines(), List.of("ALL"));
    }
    Set<String> members = new LinkedHashSet<>();
    List<String> named = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    for (String name : findings.hostlist(list.pair()).names()) {
      Entry set = sets.get(name);
      if (set == null) {
        plain.add(name);
      } else {
        named.add(name);
        members.addAll(setMembers.computeIfAbsent(name, unused -> membersOf(set)));
      }
    }
    members.addAll(existing(plain, list, findings));
    var used = new BitSet();
    members.forEach(name -> used.set(nodes.lineOf(name).orElseThrow().spec().line()));
    List<String> ordered = new ArrayList<>(members);
    ordered.sort(NaturalOrder.INSTANCE);
    return new Found(
        Hostlist.of(ordered).sorted(), used.stream().mapToObj(nodes.lines()::get).toList(), named);
  }

  private List<String> membersOf(Entry set) {
    List<String> members = new ArrayList<>(listed(set, findings));
    String feature = set.fields().text("Feature", "");
    for (NodeLine line : feature.isEmpty() ? List.<NodeLine>of() : nodes.lines()) {
      if (line.spec().features().contains(feature)) {
        members.addAll(line.names().names());
      }
    }
    return members;
  }

  private List<String> listed(Entry set, Findings report) {
    Optional<Setting> list = set.fields().get("Nodes");
    if (list.isEmpty()) {
      return List.of();
    }
    return list.get().value().equalsIgnoreCase("ALL") && report.has(Behavior.NODE_SETS_ARE_CHECKED)
        ? allNames()
        : existing(report.hostlist(list.get().pair()).names(), list.get(), report);
  }

  private List<String> existing(List<String> names, Setting list, Findings report) {
    List<String> found = names.stream().filter(nodes::has).toList();
    if (found.size() < names.size() && whole) {
      Hostlist unknown = nodes.unknown(Hostlist.of(names));
      report
          .fatal("unknown-node", list.span(), "no NodeName line defines " + brief(unknown))
          .fix(
              sets.containsKey(unknown.names().get(0))
                  ? "a node set cannot hold another: list its nodes"
                  : nodes.adviceFor(unknown, report));
    }
    return found;
  }

  private List<String> allNames() {
    return Lists.transform(nodes.sorted(), Node::name);
  }
}
