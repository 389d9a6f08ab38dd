package org.slurmtwin.conf.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private static final int MOST_PASSES = 21;
  private static final int MOST_BLOCKS_IN_A_SIZE = 1 << 15;
  static final int LARGEST_RING = 16;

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
      case RING -> {
        builder.checkRings();
        yield builder.flat("slurmtwin does not model rings");
      }
      case OTHER -> builder.flat("slurmtwin neither checks nor models tori");
    };
  }

  private Topology flat(String why) {
    findings
        .warning("not-modelled", draft.span(), why)
        .fix("none is needed for Slurm")
        .workaround("taken as flat");
    return new Topology.Flat(draft.name());
  }

  private void checkRings() {
    index("ring");
    for (Unit ring : units.values()) {
      if (ring.nodes().size() > LARGEST_RING) {
        findings
            .fatal(RULE, ring.nodesOrName(), "a ring holds at most " + LARGEST_RING + " nodes")
            .fix("split it");
      }
    }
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
      } else if (unit.childrenSpan() != null && unit.children().isEmpty()) {
        findings
            .fatal(RULE, unit.childrenOrName(), name + " has an empty list of switches")
            .label("slurmctld crashes on this")
            .fix("name them, or remove the key");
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
    if (hasCycle(switches)) {
      return new Topology.Flat(draft.name());
    }
    checkDepth(switches);
    return new TreeTopology(draft.name(), switches);
  }

  /** Slurm works out levels in a limited number of passes over the file, from its first line on. */
  private void checkDepth(List<TreeTopology.Switch> switches) {
    Set<String> placed = new HashSet<>();
    switches.stream()
        .filter(one -> one.children().isEmpty())
        .forEach(leaf -> placed.add(leaf.name()));
    for (int pass = 0; pass < MOST_PASSES && placed.size() < switches.size(); pass++) {
      for (TreeTopology.Switch one : switches) {
        if (placed.containsAll(one.children())) {
          placed.add(one.name());
        }
      }
    }
    if (placed.size() < switches.size()) {
      findings
          .fatal(RULE, draft.span(), "the tree is too deep to be read in this order")
          .fix("put each switch after those below it")
          .workaround("kept");
    }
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
      if (units.size() > 1 && sizes.size() != 1) {
        // Slurm names a larger block by the hostlist of its parts' names.
        findings.hostlist(unit.name(), unit.span(), true);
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
      if (size == 0
          || size % base != 0
          || Integer.bitCount(size / base) != 1
          || size / base > MOST_BLOCKS_IN_A_SIZE) {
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
