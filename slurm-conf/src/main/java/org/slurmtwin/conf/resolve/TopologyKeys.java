package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.TopologyDraft.Unit;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;

/**
 * Applies the Topology keys of node and partition lines.
 *
 * <p>A node's key outranks the file: the node is then only where the key puts it, and in no other
 * topology. Nodes take their places in order of name, so one can use a switch that an earlier one
 * added.
 */
final class TopologyKeys {
  private static final String RULE = "bad-topology";

  private final List<TopologyDraft> drafts;
  private final Findings findings;
  private final Map<String, Places> byName = new LinkedHashMap<>();

  TopologyKeys(List<TopologyDraft> drafts, Findings findings) {
    this.drafts = drafts;
    this.findings = findings;
  }

  List<TopologyDraft> apply(Nodes nodes, List<PartitionLine> partitions) {
    partitions.stream()
        .flatMap(line -> line.entry().fields().get("Topology").stream())
        .filter(key -> !key.value().isEmpty())
        .distinct()
        .forEach(key -> requireTopology(key.value(), key));
    if (nodes.lines().stream().noneMatch(line -> line.fields().has("Topology"))) {
      return drafts;
    }
    drafts.forEach(draft -> byName.putIfAbsent(draft.name(), new Places(draft)));
    Set<String> moved = new HashSet<>();
    for (NodeLine line :
        nodes.sorted().stream()
            .flatMap(node -> nodes.lineOf(node.name()).stream())
            .distinct()
            .toList()) {
      for (Setting key : line.fields().get("Topology").stream().toList()) {
        for (String item : key.items()) {
          moved.addAll(line.names().names());
          List<String> parts = Splitter.on(':').limit(2).splitToList(item);
          requireTopology(parts.get(0), key);
          Places places = byName.get(parts.get(0));
          if (places != null) {
            places.join(line.names(), parts.size() > 1 ? parts.get(1) : "", key);
          }
        }
      }
    }
    List<TopologyDraft> changed = new ArrayList<>();
    for (TopologyDraft draft : drafts) {
      Places places = byName.remove(draft.name());
      changed.add(places == null ? draft : places.after(moved));
    }
    return changed;
  }

  private void requireTopology(String name, Setting key) {
    List<String> names =
        drafts.isEmpty()
            ? List.of(Topology.DEFAULT_NAME)
            : drafts.stream().map(TopologyDraft::name).toList();
    if (!names.contains(name)) {
      findings
          .fatal(RULE, key.span(), "there is no topology " + Findings.quote(name))
          .fix("define it in topology.yaml, or choose from " + brief(String.join(", ", names)));
    }
  }

  /** One topology while nodes join it. */
  private final class Places {
    private final TopologyDraft draft;
    private final Map<String, Unit> units = new LinkedHashMap<>();
    private final Map<String, List<String>> addedChildren = new HashMap<>();
    private final Map<String, String> unitOfNode = new LinkedHashMap<>();
    private final Set<String> joined = new HashSet<>();

    Places(TopologyDraft draft) {
      this.draft = draft;
      draft.units().forEach(unit -> units.putIfAbsent(unit.name(), unit));
    }

    void join(Hostlist nodes, String place, Setting key) {
      Optional<String> unit =
          switch (draft.kind()) {
            case TREE -> leaf(Splitter.on(':').omitEmptyStrings().splitToList(place), key);
            case BLOCK -> block(place, key);
            case RING -> ring(place, key);
            case FLAT, OTHER -> Optional.empty();
          };
      unit.ifPresent(joined::add);
      unit.ifPresent(name -> nodes.names().forEach(node -> unitOfNode.put(node, name)));
    }

    /** A path goes down from a switch that exists, and adds those below it that do not. */
    private Optional<String> leaf(List<String> path, Setting key) {
      Unit current = null;
      for (String name : path) {
        if (!units.containsKey(name)) {
          if (current == null) {
            return refuse(
                key,
                "there is no switch " + brief(name),
                "define it, or name its parent before it, as in TOPOLOGY:spine:leaf");
          } else if (!current.nodes().isEmpty() || joined.contains(current.name())) {
            return refuse(
                key,
                "switch " + brief(current.name()) + " has nodes, so no switch can be below it",
                "name a switch above it as the parent");
          }
          addedChildren.computeIfAbsent(current.name(), parent -> new ArrayList<>()).add(name);
          add(name, key);
        }
        current = units.get(name);
      }
      if (current != null
          && (!current.children().isEmpty() || addedChildren.containsKey(current.name()))) {
        return refuse(
            key, "switch " + brief(current.name()) + " is no leaf", "name a switch below it");
      }
      return Optional.ofNullable(current).map(Unit::name);
    }

    private Optional<String> block(String name, Setting key) {
      if (!units.containsKey(name)) {
        return refuse(
            key,
            "there is no block " + Findings.quote(name),
            "write TOPOLOGY:BLOCK, with a block that the topology defines");
      } else if (draft.sizes().isEmpty()
          && joined.isEmpty()
          && draft.units().stream().allMatch(unit -> unit.nodes().isEmpty())) {
        findings
            .fatal(RULE, draft.span(), "only Topology keys fill the blocks, and no size is given")
            .fix("set BlockSizes");
      }
      return Optional.of(name);
    }

    private Optional<String> ring(String place, Setting key) {
      List<String> parts = Splitter.on(':').limit(2).splitToList(place);
      Integer position = parts.size() < 2 ? null : Ints.tryParse(parts.get(1));
      if (position == null || position < 0 || position >= TopologyBuilder.LARGEST_RING) {
        return refuse(
            key, "this is no place in a ring", "write TOPOLOGY:RING:POSITION, counting from 0");
      } else if (!units.containsKey(parts.get(0))) {
        if (position > 0) {
          return refuse(key, "there is no ring " + brief(parts.get(0)), "start it at position 0");
        }
        add(parts.get(0), key);
      }
      return Optional.of(parts.get(0));
    }

    private void add(String name, Setting key) {
      units.put(name, new Unit(name, key.span(), Hostlist.EMPTY, null, List.of(), null));
    }

    private Optional<String> refuse(Setting key, String fault, String fix) {
      findings.fatal(RULE, key.span(), fault).fix(fix).workaround("the key is left out");
      return Optional.empty();
    }

    TopologyDraft after(Set<String> moved) {
      Map<String, List<String>> members = new HashMap<>();
      unitOfNode.forEach(
          (node, unit) -> members.computeIfAbsent(unit, name -> new ArrayList<>()).add(node));
      // The draft's own units come first and stay as written, so that a repeated one is reported.
      Set<Unit> all = new LinkedHashSet<>(draft.units());
      all.addAll(units.values());
      List<Unit> changed = new ArrayList<>();
      for (Unit unit : all) {
        List<String> nodes = new ArrayList<>(unit.nodes().names());
        nodes.removeIf(moved::contains);
        nodes.addAll(members.getOrDefault(unit.name(), List.of()));
        List<String> children = new ArrayList<>(unit.children());
        children.addAll(addedChildren.getOrDefault(unit.name(), List.of()));
        changed.add(unit.withNodes(Hostlist.of(nodes)).withChildren(List.copyOf(children)));
      }
      return draft.withUnits(changed);
    }
  }
}
