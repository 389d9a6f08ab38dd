package org.slurmtwin.conf.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.Hostlist;

/** gres.conf, which each slurmd reads for itself, and slurmctld for cloud nodes. */
public record GresFile(SourceText source, List<GresLine> lines) {
  /** Nodes of one NodeName line to which the same lines of gres.conf apply. */
  public record Group(NodeLine nodeLine, List<String> names, List<GresLine> lines) {
    public boolean detectsDevices() {
      String mode = "off";
      for (GresLine line : lines) {
        mode = line.entry().fields().text("AutoDetect", mode);
      }
      return !mode.equalsIgnoreCase("off");
    }

    @Override
    public String toString() {
      return Findings.brief(Hostlist.of(names));
    }
  }

  /** Returns the nodes that have a Gres or are in the cloud, in groups. */
  public List<Group> groups(Nodes nodes) {
    List<Integer> common = new ArrayList<>();
    Map<String, List<Integer>> own = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).nodes().isEmpty()) {
        common.add(i);
      }
      for (String name : lines.get(i).nodes().orElse(Hostlist.EMPTY).names()) {
        if (nodes.has(name)) {
          own.computeIfAbsent(name, unused -> new ArrayList<>()).add(i);
        }
      }
    }
    List<Group> groups = new ArrayList<>();
    for (NodeLine line : nodes.lines()) {
      Map<List<Integer>, List<String>> alike = new LinkedHashMap<>();
      boolean reads = line.isCloud() || !line.spec().gres().isEmpty();
      for (String name : reads ? line.names().names() : List.<String>of()) {
        alike
            .computeIfAbsent(own.getOrDefault(name, List.of()), key -> new ArrayList<>())
            .add(name);
      }
      alike.forEach(
          (indexes, names) -> {
            Stream<Integer> all = Stream.concat(common.stream(), indexes.stream());
            groups.add(new Group(line, names, all.map(lines::get).toList()));
          });
    }
    return groups;
  }
}
