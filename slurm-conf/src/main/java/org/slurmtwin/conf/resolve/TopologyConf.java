package org.slurmtwin.conf.resolve;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.SyntaxFaults;
import org.slurmtwin.conf.resolve.TopologyDraft.Kind;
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
  private static final int LONGEST_SWITCH_NAME = 64;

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
    Section section =
        kind == Kind.TREE ? Section.SWITCH : kind == Kind.RING ? Section.RING : Section.BLOCK;
    String head = kind == Kind.TREE ? "SwitchName" : kind == Kind.RING ? "RingName" : "BlockName";
    var reader = new FieldReader(findings);
    List<TopologyDraft.Unit> units = new ArrayList<>();
    List<String> sizes = List.of();
    Span sizesSpan = source.span(0, 0);
    for (Line line : lines) {
      if (line.startsWith(head)) {
        Entry entry = reader.entry(line, 1, section, new Fields());
        units.add(unit(entry, findings));
        if (kind == Kind.TREE && entry.name().length() > LONGEST_SWITCH_NAME) {
          findings
              .fatal("bad-topology", entry.nameSpan(), "the switch's name is too long")
              .fix("use at most " + LONGEST_SWITCH_NAME + " characters");
        }
      } else if (line.pairs().isEmpty()) {
        SyntaxFaults.reportRest(line, findings);
      } else if (kind == Kind.BLOCK && line.startsWith("BlockSizes")) {
        // Slurm reads the number that each begins with, and refuses an empty list.
        sizes =
            line.head().value().isEmpty()
                ? List.of("")
                : Items.of(line.head().value()).stream()
                    .map(size -> size.replaceFirst("^(\\d+).*", "$1"))
                    .toList();
        sizesSpan = line.head().valueSpan();
        SyntaxFaults.reportRest(line, findings);
      } else {
        String plugin = "topology/" + Ascii.toLowerCase(kind.name());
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
