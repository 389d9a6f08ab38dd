package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.Hostlist;

/** gres.conf, which each slurmd reads for itself, and slurmctld for cloud nodes. */
public record GresFile(SourceText source, List<GresLine> lines) {
  /**
   * Nodes of one NodeName line to which the same lines of gres.conf apply.
   *
   * @param lines in the file's order
   * @param certain false if these nodes may well have another gres.conf than this one
   */
  public record Group(
      NodeLine nodeLine, List<String> names, List<GresLine> lines, boolean certain) {
    /** Returns the line that turns AutoDetect on. The node's own outranks the last global one. */
    public Optional<GresLine> detection() {
      return lines.stream()
          .filter(line -> !line.autoDetect().isEmpty())
          .reduce((earlier, later) -> earlier.nodes().isPresent() ? earlier : later)
          .filter(line -> !line.autoDetect().equals("off"));
    }

    public boolean detectsDevices() {
      return detection().isPresent();
    }

    /** Whether the lines name all devices that the nodes will have. */
    public boolean listsAllDevices() {
      return certain && !detectsDevices();
    }

    /** Returns the lines of one resource as Slurm uses them: those without a NodeName first. */
    public List<GresLine> linesOf(String name) {
      return lines.stream()
          .filter(line -> line.name().equals(name))
          .sorted(Comparator.comparing(line -> line.nodes().isPresent()))
          .toList();
    }

    @Override
    public String toString() {
      return brief(Hostlist.of(names));
    }
  }

  /** Returns the nodes that have a Gres or are in the cloud, in groups. */
  public List<Group> groups(Nodes nodes) {
    return groups(nodes, line -> line.isCloud() || !line.spec().gres().isEmpty());
  }

  List<Group> groups(Nodes nodes, Predicate<NodeLine> wanted) {
    List<Integer> common = new ArrayList<>();
    Map<String, List<Integer>> own = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).nodes().isEmpty()) {
        common.add(i);
      }
      for (String name : lines.get(i).nodes().orElse(Hostlist.EMPTY).distinct().names()) {
        if (nodes.has(name)) {
          own.computeIfAbsent(name, unused -> new ArrayList<>()).add(i);
        }
      }
    }
    // Where nodes differ, a file that names no node is one node's own copy.
    boolean forAll = common.size() < lines.size() || areAlike(nodes);
    List<Group> groups = new ArrayList<>();
    for (NodeLine line : nodes.lines()) {
      Map<List<Integer>, List<String>> alike = new LinkedHashMap<>();
      for (String name : wanted.test(line) ? line.names().names() : List.<String>of()) {
        alike
            .computeIfAbsent(own.getOrDefault(name, List.of()), key -> new ArrayList<>())
            .add(name);
      }
      alike.forEach(
          (indexes, names) -> {
            Stream<Integer> all = Stream.concat(common.stream(), indexes.stream()).sorted();
            groups.add(
                new Group(line, names, all.map(lines::get).toList(), forAll || line.isCloud()));
          });
    }
    return groups;
  }

  private static boolean areAlike(Nodes nodes) {
    return nodes.lines().stream()
            .map(line -> line.spec().gres())
            .filter(gres -> !gres.isEmpty())
            .distinct()
            .count()
        <= 1;
  }
}
