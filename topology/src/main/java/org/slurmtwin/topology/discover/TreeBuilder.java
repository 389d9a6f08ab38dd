package org.slurmtwin.topology.discover;

import com.google.common.base.Strings;
import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.model.internal.NaturalOrder;
import org.slurmtwin.topology.discover.Wiring.Host;

/** Turns a fabric's graph into a tree, from the hosts up, a tier at a time. */
final class TreeBuilder {
  private static final int SHOWN = 20;
  private static final int MAX_TIERS = 16; // a longer chain of switches is no hierarchy
  private static final Comparator<Host> BY_NAME =
      Comparator.comparing(Host::name, NaturalOrder.INSTANCE);

  /** A switch of the tree that has no parent yet, and the real switches that it stands for. */
  private record Top(String name, Set<Integer> switches) {}

  private final Wiring wiring;
  private final List<Diagnostic> warnings;
  private final List<Switch> tree = new ArrayList<>();
  private final List<String> miscabled = new ArrayList<>();

  /** A union-find forest: each switch points towards the one that stands for its island. */
  private final int[] islands;

  TreeBuilder(Wiring wiring, List<Diagnostic> warnings) {
    this.wiring = wiring;
    this.warnings = new ArrayList<>(warnings);
    this.islands = switches().toArray();
    switches().forEach(one -> wiring.neighbours(one).forEach(other -> join(one, other)));
  }

  Discovered<TreeTopology> build(String name, List<Host> unordered) {
    List<Top> tops = leaves(ordered(unordered));
    var below = (BitSet) wiring.leaves.clone();
    for (int tier = 1; tier < MAX_TIERS && tops.size() > 1; tier++) {
      List<int[]> uplinks = tops.stream().map(top -> uplinks(top, below)).toList();
      if (uplinks.stream().allMatch(switches -> switches.length == 0)) {
        break;
      }
      uplinks.forEach(switches -> Arrays.stream(switches).forEach(below::set));
      tops = parents(tops, new Tier(uplinks));
    }
    reportMiscabled();
    addRoots(tops);
    return new Discovered<>(new TreeTopology(name, tree), warnings);
  }

  /**
   * Puts hosts with the same leaves together, and orders these runs by their first names. That is
   * all the order that {@link Tier} needs to break ties by name. One sort of all hosts would cost
   * more, and scatter each leaf's hosts over the processor's cache.
   */
  private static List<Host> ordered(List<Host> hosts) {
    Map<ImmutableIntArray, List<Host>> byLeaves = new LinkedHashMap<>();
    hosts.forEach(
        host -> byLeaves.computeIfAbsent(host.leaves(), first -> new ArrayList<>()).add(host));
    List<List<Host>> runs = new ArrayList<>(byLeaves.values());
    runs.forEach(run -> run.sort(BY_NAME));
    runs.sort(Comparator.comparing(run -> run.get(0), BY_NAME));
    return runs.stream().flatMap(List::stream).toList();
  }

  private List<Top> leaves(List<Host> hosts) {
    var tier =
        new Tier(hosts.stream().map(host -> ascendingOnce(host.leaves().toArray())).toList());
    List<Top> leaves = new ArrayList<>();
    for (Tier.Group group : tier.groups) {
      for (List<String> nodes : byFirstRail(group, hosts)) {
        leaves.add(top(add(Hostlist.of(nodes), List.of()), group.switches()));
      }
    }
    for (Tier.Stray stray : tier.strays) {
      Host host = hosts.get(stray.member());
      String other = hosts.get(stray.other().members().get(0)).name();
      for (int port : host.ports().toArray()) {
        if (wiring.ports.leaf(port) == stray.toSwitch()) {
          long guid = wiring.ports.guid(port);
          String which = guid == Guids.NONE ? "a port" : "port " + Guids.format(guid);
          noteStray(which + " of " + host.name(), stray.toSwitch(), other);
        }
      }
    }
    return leaves;
  }

  /**
   * Sets apart the hosts whose port on the group's first rail is down, as azslurm does. First is by
   * the switches' names, so that the order of the lines still does not matter.
   */
  private Collection<List<String>> byFirstRail(Tier.Group group, List<Host> hosts) {
    Comparator<Integer> byName = Comparator.comparing(wiring::label, NaturalOrder.INSTANCE);
    Integer first = Collections.min(group.switches(), byName);
    Map<Integer, List<String>> parts = new LinkedHashMap<>();
    for (Host host : group.members().stream().map(hosts::get).sorted(BY_NAME).toList()) {
      Integer rail =
          host.isFullyCabled()
              ? first
              : host.leaves().stream()
                  .boxed()
                  .filter(group.switches()::contains)
                  .min(byName)
                  .orElse(first);
      parts.computeIfAbsent(rail, unused -> new ArrayList<>()).add(host.name());
    }
    return parts.values();
  }

  private List<Top> parents(List<Top> tops, Tier tier) {
    List<String> names = tops.stream().map(Top::name).toList();
    for (Tier.Stray stray : tier.strays) {
      String other = names.get(stray.other().members().get(0));
      noteStray("an uplink of " + names.get(stray.member()), stray.toSwitch(), other);
    }
    // A tier that joins nothing new, such as one that only links rails, tells Slurm nothing.
    boolean joins = tier.groups.size() < tops.size();
    List<Top> parents = new ArrayList<>();
    for (Tier.Group group : tier.groups) {
      Top first = tops.get(group.members().get(0));
      if (group.switches().isEmpty()) {
        parents.add(first);
      } else {
        List<String> children = group.members().stream().map(names::get).toList();
        parents.add(top(joins ? add(Hostlist.EMPTY, children) : first.name, group.switches()));
      }
    }
    return parents;
  }

  /** Puts a root over the tops that cables join in some other way, and reports the rest. */
  private void addRoots(List<Top> tops) {
    boolean linksKnown = switches().anyMatch(s -> !wiring.neighbours(s).isEmpty());
    Map<Integer, List<String>> byIsland = new LinkedHashMap<>();
    for (Top top : tops) {
      int island = linksKnown ? islandOf(top.switches.iterator().next()) : 0;
      byIsland.computeIfAbsent(island, first -> new ArrayList<>()).add(top.name);
    }
    List<String> roots = new ArrayList<>();
    for (List<String> joined : byIsland.values()) {
      roots.add(joined.size() == 1 ? joined.get(0) : add(Hostlist.EMPTY, joined));
    }
    if (roots.size() > 1) {
      Hosts.warn(
          warnings,
          "islands",
          null,
          "the fabric is " + roots.size() + " islands, and no job will span two; their roots are",
          roots,
          "if they should be joined, check the links between them");
    } else if (!linksKnown && tops.size() > 1) {
      warnings.add(
          Diagnostic.warning(
              "islands",
              null,
              "the data has no link between its leaves; " + roots.get(0) + " is assumed above them",
              "if they are not joined, remove that switch"));
    }
  }

  private int[] uplinks(Top top, BitSet below) {
    return ascendingOnce(
        top.switches.stream()
            .flatMapToInt(s -> wiring.neighbours(s).stream())
            .filter(s -> !below.get(s))
            .toArray());
  }

  /** A group's rails are one way to the same hosts, though no cable may join them. */
  private Top top(String name, Set<Integer> switches) {
    int first = switches.iterator().next();
    switches.forEach(s -> join(first, s));
    return new Top(name, switches);
  }

  private IntStream switches() {
    return IntStream.range(0, wiring.switchCount());
  }

  private void join(int one, int other) {
    int root = islandOf(other);
    islands[islandOf(one)] = root;
  }

  private int islandOf(int number) {
    int at = number;
    while (islands[at] != at) {
      islands[at] = islands[islands[at]];
      at = islands[at];
    }
    return at;
  }

  private String add(Hostlist nodes, List<String> children) {
    String name = "sw" + Strings.padStart(Integer.toString(tree.size()), 2, '0');
    tree.add(new Switch(name, nodes, children));
    return name;
  }

  private void noteStray(String cable, int toSwitch, String other) {
    miscabled.add(cable + " is on " + wiring.label(toSwitch) + ", with " + other + "'s group");
  }

  private void reportMiscabled() {
    miscabled.sort(NaturalOrder.INSTANCE);
    String fix =
        "check the cable; the tree follows most of the cables, and on a tie the first node";
    for (String finding : miscabled.subList(0, Math.min(SHOWN, miscabled.size()))) {
      warnings.add(Diagnostic.warning("miscabled-port", null, finding, fix));
    }
    if (miscabled.size() > SHOWN) {
      String more = (miscabled.size() - SHOWN) + " more cables lead to another group's switch";
      warnings.add(Diagnostic.warning("miscabled-port", null, more, ""));
    }
  }

  private static int[] ascendingOnce(int[] values) {
    Arrays.sort(values);
    int count = 0;
    for (int value : values) {
      if (count == 0 || values[count - 1] != value) {
        values[count++] = value;
      }
    }
    return count == values.length ? values : Arrays.copyOf(values, count);
  }
}
