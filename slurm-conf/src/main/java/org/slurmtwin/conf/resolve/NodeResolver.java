package org.slurmtwin.conf.resolve;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.NodeSpec.InitialState;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.NaturalOrder;

/** Turns NodeName and DownNodes lines into nodes. */
final class NodeResolver {
  private static final Set<String> IN_THE_SPEC =
      Set.of(
          "CPUs Procs Boards Sockets SocketsPerBoard CoresPerSocket ThreadsPerCore RealMemory Weight Features Gres State"
              .split(" ", -1));
  private static final long HEAVIEST = 4_294_967_294L;

  private final Findings findings;
  private final GresLists gres;
  private final NodeAddresses addresses;
  private final List<NodeLine> lines = new ArrayList<>();
  private final Map<String, NodeLine> byName = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, List<String>> features = new HashMap<>();
  private long listed;

  NodeResolver(Globals globals, Findings findings) {
    this.findings = findings;
    this.gres = new GresLists(globals, findings);
    this.addresses = new NodeAddresses(findings);
  }

  Nodes resolve(List<Entry> nodeEntries, List<Entry> downEntries) {
    // Building a million nodes would take seconds before the refusal.
    boolean tooMany = nodeEntries.stream().mapToLong(this::leastCount).sum() > Findings.MAX_NODES;
    for (Entry entry : nodeEntries) {
      if (entry.isDefaults()) {
        addresses.refuseAsDefaults(entry);
      } else if (listed <= Findings.MAX_NODES) {
        define(entry, tooMany);
      }
    }
    nodes.sort((a, b) -> NaturalOrder.INSTANCE.compare(a.name(), b.name()));
    var all = new Nodes(lines, nodes, byName, addresses.byKey());
    takeDown(downEntries, all);
    return all;
  }

  /** After {@link #resolve}: whether the nodes were only counted, and so are all absent. */
  boolean foundTooMany() {
    return listed > Findings.MAX_NODES;
  }

  /** A list that is faulty or too large by itself is reported when its line is read. */
  private long leastCount(Entry entry) {
    try {
      int size =
          entry.name().contains("[") ? Hostlist.parse(entry.name(), findings.version()).size() : 0;
      return size > Findings.MAX_NODES ? 0 : size;
    } catch (IllegalArgumentException e) {
      return 0;
    }
  }

  private void define(Entry entry, boolean onlyCount) {
    Hostlist names = findings.hostlist(entry.line().head());
    listed += names.size();
    if (listed > Findings.MAX_NODES) {
      findings.tooManyNodes(entry.nameSpan());
      return;
    }
    if (onlyCount) {
      return;
    }
    if (entry.name().isBlank() || entry.name().equalsIgnoreCase("ALL")) {
      findings
          .fatal(
              "bad-value",
              entry.nameSpan(),
              "a node cannot be named " + Findings.quote(entry.name()))
          .fix("choose another name");
      return;
    }
    var line = new NodeLine(entry, names, spec(entry, names));
    lines.add(line);
    List<String> repeated = new ArrayList<>();
    for (String name : names.names()) {
      if (byName.putIfAbsent(name, line) == null) {
        nodes.add(new Node(name, line.spec()));
      } else {
        repeated.add(name);
      }
    }
    if (!repeated.isEmpty()) {
      findings
          .fatal(
              "defined-twice",
              entry.nameSpan(),
              "node " + brief(Hostlist.of(repeated)) + " is defined twice")
          .label(
              "also at " + requireNonNull(byName.get(repeated.get(0))).entry().nameSpan().place())
          .fix("give each node one NodeName line");
    }
    addresses.pairUp(line);
  }

  private NodeSpec spec(Entry entry, Hostlist names) {
    Fields fields = entry.fields();
    var shape = new NodeLayout(entry, findings);
    Geometry geometry = shape.geometry();
    Map<String, String> settings = new HashMap<>();
    for (Setting setting : fields.all()) {
      if (!IN_THE_SPEC.contains(setting.key().name())) {
        settings.put(setting.key().name(), setting.value());
      }
    }
    if (!settings.isEmpty()) {
      shape.reserveForSystem(geometry, settings);
      NodeAddresses.putInOrderOfNodes(settings, names);
    }
    return new NodeSpec(
        geometry,
        fields.number("RealMemory", 1),
        Math.min(fields.number("Weight", 1), HEAVIEST),
        features.computeIfAbsent(fields.text("Features", ""), text -> List.copyOf(Items.of(text))),
        fields.get("Gres").map(gres::read).orElse(List.of()),
        state(fields.text("State", "UNKNOWN")),
        lines.size(),
        settings.isEmpty() ? Settings.NONE : Settings.of(settings),
        List.of());
  }

  private static InitialState state(String name) {
    return switch (name) {
      case "ALLOCATED", "MIXED" -> InitialState.IDLE;
      case "EXTERNAL" -> InitialState.FUTURE;
      default -> InitialState.valueOf(name);
    };
  }

  private void takeDown(List<Entry> entries, Nodes all) {
    Map<String, NodeSpec> changed = new HashMap<>();
    for (Entry entry : entries) {
      Hostlist names = findings.hostlist(entry.name(), entry.nameSpan(), false);
      Hostlist unknown = all.unknown(names);
      if (!unknown.isEmpty()) {
        findings
            .warning(
                "unknown-node",
                entry.nameSpan(),
                "DownNodes names " + brief(unknown) + ", which no line defines")
            .fix(all.adviceFor(unknown, findings));
      }
      if (entry.line().pair("State").isPresent() && !entry.fields().has("State")) {
        continue;
      }
      Map<NodeLine, NodeSpec> specs = new HashMap<>();
      for (String name : names.names()) {
        all.lineOf(name)
            .ifPresent(
                line -> changed.put(name, specs.computeIfAbsent(line, l -> down(l.spec(), entry))));
      }
    }
    if (!changed.isEmpty()) {
      nodes.replaceAll(
          node -> new Node(node.name(), changed.getOrDefault(node.name(), node.spec())));
    }
  }

  private static NodeSpec down(NodeSpec spec, Entry entry) {
    return spec.withState(state(entry.fields().text("State", "DOWN")))
        .withSettings(
            spec.settings().with("Reason", entry.fields().text("Reason", "Set in slurm.conf")));
  }
}
