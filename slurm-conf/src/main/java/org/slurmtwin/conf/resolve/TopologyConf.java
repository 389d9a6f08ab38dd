package org.slurmtwin.conf.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.SyntaxFaults;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.FieldReader;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;

/** Reads topology.conf. */
final class TopologyConf {
  private TopologyConf() {}

  /** Returns the kind that a file's own lines suggest. */
  static TopologyDraft.Kind kindOf(List<Line> lines) {
    return lines.stream().anyMatch(line -> line.startsWith("BlockName"))
            && lines.stream().noneMatch(line -> line.startsWith("SwitchName"))
        ? TopologyDraft.Kind.BLOCK
        : TopologyDraft.Kind.TREE;
  }

  static TopologyDraft read(
      SourceText source, List<Line> lines, TopologyDraft.Kind kind, Findings findings) {
    boolean tree = kind == TopologyDraft.Kind.TREE;
    String head = tree ? "SwitchName" : "BlockName";
    var reader = new FieldReader(findings);
    List<TopologyDraft.Unit> units = new ArrayList<>();
    List<String> sizes = List.of();
    Span sizesSpan = source.span(0, 0);
    for (Line line : lines) {
      if (line.startsWith(head)) {
        Entry entry = reader.entry(line, 1, tree ? Section.SWITCH : Section.BLOCK, new Fields());
        units.add(unit(entry, findings));
      } else if (line.pairs().isEmpty()) {
        SyntaxFaults.reportRest(line, findings);
      } else if (!tree && line.startsWith("BlockSizes")) {
        sizes = Items.of(line.head().value());
        sizesSpan = line.head().valueSpan();
        SyntaxFaults.reportRest(line, findings);
      } else {
        String plugin = tree ? "topology/tree" : "topology/block";
        findings
            .fatal(
                "unknown-key",
                line.head().keySpan(),
                plugin + " has no " + Findings.brief(line.head().key()) + " lines")
            .fix("start the line with " + head + ", or change TopologyPlugin");
      }
    }
    return new TopologyDraft(
        Topology.DEFAULT_NAME, kind, source.span(0, 0), units, sizes, sizesSpan);
  }

  private static TopologyDraft.Unit unit(Entry entry, Findings findings) {
    Optional<Pair> nodes = entry.fields().get("Nodes").map(Setting::pair);
    Optional<Pair> children = entry.fields().get("Switches").map(Setting::pair);
    return new TopologyDraft.Unit(
        entry.name(),
        entry.nameSpan(),
        nodes.map(findings::hostlist).orElse(Hostlist.EMPTY),
        nodes.map(Pair::valueSpan).orElse(null),
        children.map(findings::hostlist).orElse(Hostlist.EMPTY).distinct().names(),
        children.map(Pair::valueSpan).orElse(null));
  }
}
