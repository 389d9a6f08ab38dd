package org.slurmtwin.topology.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.NaturalOrder;

/** The commands that take a running controller from one set of topologies to another. */
public final class ScontrolUpdate {
  private ScontrolUpdate() {}

  /**
   * Returns lines for a shell: none if nothing changed, {@code scontrol update} lines where those
   * can do it, and otherwise {@code scontrol reconfigure}, after a comment that says why.
   */
  public static List<String> between(
      List<Topology> before, List<Topology> after, SlurmVersion version) {
    if (before.equals(after)) {
      return List.of();
    }
    Optional<String> obstacle = obstacle(before, after, version);
    if (obstacle.isPresent()) {
      return List.of(
          "# " + obstacle.get() + ": install the new file first", "scontrol reconfigure");
    }
    // Topology= replaces a node's place in every topology, so each line gives all of them.
    Map<String, String> places = new TreeMap<>(NaturalOrder.INSTANCE);
    List<Hostlist> moved = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      moved.add(newcomers(before.get(i), after.get(i)));
      moved.add(newcomers(after.get(i), before.get(i)));
    }
    Hostlist changed = Hostlist.concat(moved);
    changed.names().forEach(node -> places.put(node, ""));
    for (int i = 0; i < after.size(); i++) {
      for (var path : paths(before.get(i), after.get(i)).entrySet()) {
        for (String node : path.getValue().intersect(changed).names()) {
          places.merge(node, path.getKey(), (all, one) -> all.isEmpty() ? one : all + "," + one);
        }
      }
    }
    Map<String, List<String>> byPlace = new LinkedHashMap<>();
    places.forEach((node, at) -> byPlace.computeIfAbsent(at, first -> new ArrayList<>()).add(node));
    List<String> lines = new ArrayList<>();
    byPlace.forEach(
        (place, nodes) ->
            lines.add(
                "scontrol update NodeName="
                    + Shell.quote(Hostlist.of(nodes).toString())
                    + " Topology="
                    + (place.isEmpty() ? "" : Shell.quote(place))));
    return lines;
  }

  private static Optional<String> obstacle(
      List<Topology> before, List<Topology> after, SlurmVersion version) {
    if (!version.has(Behavior.NODES_MOVE_WITHOUT_RECONFIGURE)) {
      return Optional.of("Slurm " + version + " cannot move nodes while it runs");
    }
    if (!kinds(before).equals(kinds(after))) {
      return Optional.of("scontrol cannot add or replace a topology");
    }
    for (int i = 0; i < after.size(); i++) {
      if (overlaps(before.get(i)) || overlaps(after.get(i))) {
        return Optional.of("scontrol cannot put a node on two leaves");
      }
      if (before.get(i) instanceof BlockTopology old
          && after.get(i) instanceof BlockTopology fresh
          && !sameBlocks(old, fresh)) {
        return Optional.of("scontrol cannot change the list of blocks or their sizes");
      }
      if (before.get(i) instanceof TreeTopology old
          && after.get(i) instanceof TreeTopology fresh
          && !onlyBranchesOut(old, fresh)) {
        return Optional.of("scontrol cannot add a root or move a switch");
      }
    }
    return Optional.empty();
  }

  private static List<String> kinds(List<Topology> topologies) {
    return topologies.stream().map(each -> each.getClass() + " " + each.name()).toList();
  }

  private static boolean overlaps(Topology topology) {
    Hostlist all = Hostlist.concat(topology.units().values());
    return all.distinct().size() < all.size();
  }

  /** A block that goes stays behind, empty, which matters only if it shifts the larger sizes. */
  private static boolean sameBlocks(BlockTopology old, BlockTopology fresh) {
    List<Integer> sizes = old.effectiveSizes();
    List<String> had = List.copyOf(old.units().keySet());
    List<String> has = List.copyOf(fresh.units().keySet());
    return sizes.equals(fresh.effectiveSizes())
        && (sizes.size() == 1
            ? old.units().keySet().containsAll(has)
            : had.size() >= has.size() && had.subList(0, has.size()).equals(has));
  }

  private static boolean onlyBranchesOut(TreeTopology old, TreeTopology fresh) {
    Map<String, List<String>> oldParents = Parents.of(old);
    Map<String, List<String>> freshParents = Parents.of(fresh);
    Set<String> known = names(old);
    Set<String> oldLeaves = old.units().keySet();
    for (Switch each : fresh.switches()) {
      List<String> parents = freshParents.getOrDefault(each.name(), List.of());
      boolean fits =
          known.contains(each.name())
              ? parents.equals(oldParents.getOrDefault(each.name(), List.of()))
                  && each.isLeaf() == oldLeaves.contains(each.name())
              : parents.size() == 1;
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  /** Returns the nodes that a unit has in {@code to} and did not have in {@code from}. */
  private static Hostlist newcomers(Topology from, Topology to) {
    Map<String, Hostlist> had = from.units();
    return Hostlist.concat(
        to.units().entrySet().stream()
            .map(unit -> unit.getValue().minus(had.getOrDefault(unit.getKey(), Hostlist.EMPTY)))
            .toList());
  }

  /** Returns each unit's nodes by its address; a new leaf's begins at a switch that exists. */
  private static Map<String, Hostlist> paths(Topology before, Topology after) {
    Map<String, List<String>> parents =
        after instanceof TreeTopology tree ? Parents.of(tree) : Map.of();
    Set<String> known = before instanceof TreeTopology tree ? names(tree) : Set.of();
    Map<String, Hostlist> paths = new LinkedHashMap<>();
    for (var unit : after.units().entrySet()) {
      Deque<String> path = new ArrayDeque<>(List.of(unit.getKey()));
      List<String> above;
      while (!known.contains(path.getFirst()) && (above = parents.get(path.getFirst())) != null) {
        path.addFirst(above.get(0));
      }
      paths.put(after.name() + ":" + String.join(":", path), unit.getValue());
    }
    return paths;
  }

  private static Set<String> names(TreeTopology tree) {
    return new HashSet<>(tree.switches().stream().map(Switch::name).toList());
  }
}
