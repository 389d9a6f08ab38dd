package org.slurmtwin.conf.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.TopologyDraft.Unit;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.internal.Behavior;

/** Turns a draft into the model's topology, refusing what Slurm refuses. */
final class TopologyBuilder {
  private static final String RULE = "bad-topology";

  private final TopologyDraft draft;
  private final Findings findings;
  private final boolean takesEmptyUnits;
  private final Map<String, Unit> units = new LinkedHashMap<>();

  private TopologyBuilder(TopologyDraft draft, Findings findings) {
    this.draft = draft;
    this.findings = findings;
    this.takesEmptyUnits = findings.has(Behavior.TOPOLOGY_TAKES_EMPTY_UNITS);
  }

  static Topology build(TopologyDraft draft, Findings findings) {
    var builder = new TopologyBuilder(draft, findings);
    return switch (draft.kind()) {
      case TREE -> builder.index("switch") ? builder.tree() : new Topology.Flat(draft.name());
      case BLOCK -> builder.index("block") ? builder.blocks() : new Topology.Flat(draft.name());
      case FLAT -> new Topology.Flat(draft.name());
      case OTHER -> {
        findings
            .warning(
                "not-modelled", draft.span(), "slurmtwin neither checks nor models rings and tori")
            .fix("none is needed for Slurm")
            .workaround("taken as flat");
        yield new Topology.Flat(draft.name());
      }
    };
  }

  /** Returns whether there is any unit. */
  private boolean index(String noun) {
    for (Unit unit : draft.units()) {
      String name = noun + " " + brief(unit.name());
      Unit first = units.putIfAbsent(unit.name(), unit);
      if (first != null) {
        findings
            .fatal("defined-twice", unit.span(), name + " is defined twice")
            .label("also at " + first.span().place())
            .fix("merge the two, or rename one");
      } else if (unit.nodesSpan() != null && unit.childrenSpan() != null) {
        findings
            .fatal(RULE, unit.span(), name + " has both nodes and switches")
            .fix("put the nodes on a leaf switch of their own");
      } else if (unit.nodesSpan() == null && unit.childrenSpan() == null && !takesEmptyUnits) {
        findings
            .fatal(RULE, unit.span(), name + " is empty")
            .fix("give it nodes, or remove it")
            .workaround("kept");
      }
    }
    if (units.isEmpty()) {
      findings
          .add(takesEmptyUnits, RULE, draft.span(), "the topology has no " + noun)
          .fix("describe the network, or turn the topology off")
          .workaround("taken as flat");
    }
    return !units.isEmpty();
  }

  private Topology tree() {
    List<TreeTopology.Switch> switches = new ArrayList<>();
    for (Unit unit : units.values()) {
      List<String> children = unit.children().stream().filter(units::containsKey).toList();
      if (children.size() < unit.children().size()) {
        Hostlist unknown = Hostlist.of(unit.children()).minus(Hostlist.of(children));
        findings
            .fatal(RULE, unit.childrenOrName(), "there is no switch " + brief(unknown))
            .fix("define it, or take it out of this list");
      }
      Hostlist nodes = children.isEmpty() ? unit.nodes() : Hostlist.EMPTY;
      switches.add(new TreeTopology.Switch(unit.name(), nodes, children));
    }
    return hasCycle(switches)
        ? new Topology.Flat(draft.name())
        : new TreeTopology(draft.name(), switches);
  }

  /** Peels off the switches that have no parent left; what stays is on or below a cycle. */
  private boolean hasCycle(List<TreeTopology.Switch> switches) {
    Map<String, Integer> parents = new LinkedHashMap<>();
    switches.forEach(
        each -> each.children().forEach(child -> parents.merge(child, 1, Integer::sum)));
    Deque<String> free = new ArrayDeque<>(Sets.difference(units.keySet(), parents.keySet()));
    while (!free.isEmpty()) {
      for (String child : requireNonNull(units.get(free.pop())).children()) {
        if (parents.containsKey(child) && parents.merge(child, -1, Integer::sum) == 0) {
          parents.remove(child);
          free.push(child);
        }
      }
    }
    List<Unit> looped =
        units.values().stream()
            .filter(unit -> parents.containsKey(unit.name()) && !unit.children().isEmpty())
            .toList();
    if (!looped.isEmpty()) {
      String names = brief(looped.stream().map(Unit::name).collect(joining(", ")));
      findings
          .fatal(RULE, looped.get(0).childrenOrName(), "the switches form a loop, among " + names)
          .fix("list only the switches below each one");
    }
    return !looped.isEmpty();
  }

  private Topology blocks() {
    List<Integer> sizes = sizes();
    int base =
        sizes.isEmpty()
            ? units.values().stream()
                .mapToInt(unit -> unit.nodes().size())
                .filter(n -> n > 0)
                .findFirst()
                .orElse(0)
            : sizes.get(0);
    if (base == 0 && draft.sizes().isEmpty()) {
      findings
          .fatal(RULE, draft.span(), "no block has a node, and no size is given")
          .fix("set BlockSizes");
    }
    List<BlockTopology.Block> blocks = new ArrayList<>();
    for (Unit unit : units.values()) {
      if (unit.nodes().size() < base && unit.nodesSpan() != null && !takesEmptyUnits) {
        findings
            .fatal(
                RULE,
                unit.nodesOrName(),
                "block " + brief(unit.name()) + " has fewer than " + base + " nodes")
            .fix("fill the block, or lower the first of BlockSizes")
            .workaround("kept");
      }
      blocks.add(new BlockTopology.Block(unit.name(), unit.nodes()));
    }
    return new BlockTopology(draft.name(), blocks, sizes);
  }

  private List<Integer> sizes() {
    List<Integer> sizes = new ArrayList<>();
    for (String text : draft.sizes()) {
      int size = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
      int base = sizes.isEmpty() ? size : sizes.get(0);
      if (size == 0 || size % base != 0 || Integer.bitCount(size / base) != 1) {
        findings
            .fatal(RULE, draft.sizesSpan(), Findings.quote(text) + " is no valid block size")
            .fix("start with the nodes in a block, then that times powers of two, as in 18,36,72");
        return List.of();
      }
      sizes.add(size);
    }
    return sizes.stream().distinct().sorted().toList();
  }
}
