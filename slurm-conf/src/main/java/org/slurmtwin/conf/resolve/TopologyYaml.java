package org.slurmtwin.conf.resolve;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.TopologyDraft.Kind;
import org.slurmtwin.conf.setting.Values;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Reads topology.yaml. */
final class TopologyYaml {
  private static final String RULE = "bad-topology";
  private static final List<String> KINDS = List.of("tree", "block", "flat", "ring", "torus3d");

  private final Findings findings;

  private final SourceText source;

  private TopologyYaml(SourceText source, Findings findings) {
    this.source = source;
    this.findings = findings;
  }

  /** Returns the cluster's default first. */
  static List<TopologyDraft> read(SourceText source, Findings findings) {
    try {
      return new TopologyYaml(source, findings)
          .drafts(Tree.slurmYaml(Source.of(source.name(), source.text())));
    } catch (InputException e) {
      Diagnostic fault = e.diagnostics().get(0);
      Origin at = requireNonNull(fault.origin());
      findings
          .fatal(fault.rule(), source.span(at.line(), at.column(), at.length()), fault.message())
          .fix(fault.fix());
      return List.of();
    }
  }

  private List<TopologyDraft> drafts(Tree root) {
    List<Tree> entries = new ArrayList<>(root.fields().isEmpty() ? root.items() : List.of(root));
    if (entries.isEmpty()) {
      findings
          .fatal(RULE, span(root), "the file lists no topology")
          .fix("add one, starting with \"- topology: name\", or delete the file");
    }
    for (int i = 0; i < entries.size(); i++) {
      if (Values.isYes(text(entries.get(i), "cluster_default"))) {
        entries.add(0, entries.remove(i));
        break;
      }
    }
    return entries.stream().map(this::draft).toList();
  }

  private TopologyDraft draft(Tree entry) {
    List<String> known = new ArrayList<>(List.of("topology", "cluster_default"));
    known.addAll(KINDS);
    allowOnly(entry, known);
    List<String> kinds =
        KINDS.stream()
            .filter(kind -> field(entry, kind).isPresent())
            .filter(kind -> !kind.equals("flat") || !text(entry, kind).matches("(?i)false|no"))
            .toList();
    if (kinds.size() != 1) {
      findings
          .fatal(
              RULE, span(entry), "a topology needs exactly one kind, and this has " + kinds.size())
          .fix("give it one of tree:, block: and flat: true");
    }
    String kind = kinds.isEmpty() ? "flat" : kinds.get(0);
    Tree body = field(entry, kind).orElse(entry);
    List<TopologyDraft.Unit> units = List.of();
    if (!kind.equals("flat") && body.kind() != Tree.Kind.RECORD) {
      findings
          .fatal(RULE, span(body), kind + " needs keys below it")
          .fix("indent switches:, blocks: or the like below it, and the list below that");
      kind = "flat";
    } else if (kind.equals("tree")) {
      allowOnly(body, List.of("switches"));
      units = units(body, "switches", "switch");
    } else if (kind.equals("block")) {
      allowOnly(body, List.of("blocks", "block_sizes"));
      units = units(body, "blocks", "block");
    } else if (kind.equals("ring")) {
      allowOnly(body, List.of("rings"));
      units = units(body, "rings", "ring");
    }
    return new TopologyDraft(
        text(entry, "topology"),
        kind.equals("torus3d") ? Kind.OTHER : Kind.valueOf(Ascii.toUpperCase(kind)),
        span(entry.fields().getOrDefault("topology", entry)),
        units,
        items(body, "block_sizes").stream().map(Tree::text).toList(),
        span(body.fields().getOrDefault("block_sizes", entry)));
  }

  private List<TopologyDraft.Unit> units(Tree body, String key, String noun) {
    return items(body, key).stream().map(unit -> unit(unit, noun)).toList();
  }

  private TopologyDraft.Unit unit(Tree unit, String noun) {
    boolean isSwitch = noun.equals("switch");
    allowOnly(unit, isSwitch ? List.of(noun, "nodes", "children") : List.of(noun, "nodes"));
    if (text(unit, noun).isEmpty()) {
      findings.fatal(RULE, span(unit), "a " + noun + " needs a name").fix("add " + noun + ": name");
    }
    Optional<Tree> nodes =
        field(unit, "nodes").filter(list -> !isScalar(list) || !list.text().isEmpty());
    Optional<Tree> children = field(unit, "children").filter(list -> isSwitch);
    if (nodes.isPresent() && children.isPresent()) {
      findings
          .warning(RULE, span(children.get()), "Slurm ignores the children of a switch with nodes")
          .fix("put the nodes on a leaf switch of their own");
      children = Optional.empty();
    }
    return new TopologyDraft.Unit(
        text(unit, noun),
        span(unit.fields().getOrDefault(noun, unit)),
        nodes.map(this::hostlist).orElse(Hostlist.EMPTY),
        nodes.map(this::span).orElse(null),
        children.map(this::hostlist).orElse(Hostlist.EMPTY).distinct().names(),
        children.map(this::span).orElse(null));
  }

  private Hostlist hostlist(Tree list) {
    if (!isScalar(list)) {
      findings
          .fatal(RULE, span(list), "this must be one text, not a YAML list")
          .fix("write n1,n2 or n[1-2]");
      return Hostlist.EMPTY;
    }
    return findings.hostlist(list.text(), span(list), true);
  }

  private void allowOnly(Tree mapping, List<String> keys) {
    mapping
        .fields()
        .forEach(
            (key, value) -> {
              if (!keys.contains(key)) {
                findings
                    .warning(
                        "unknown-option",
                        span(value),
                        "Slurm ignores the key " + Findings.quote(key))
                    .fix(
                        findings
                            .guess(key, keys)
                            .map(meant -> "write " + meant)
                            .orElse("remove it"));
              }
            });
  }

  /** Slurm's keys are in lower case only, whereas {@link Tree#get} takes any. */
  private static Optional<Tree> field(Tree mapping, String key) {
    return Optional.ofNullable(mapping.fields().get(key));
  }

  private static String text(Tree mapping, String key) {
    return field(mapping, key).map(Tree::text).orElse("");
  }

  /** Slurm takes a single value for a list of one. */
  private static List<Tree> items(Tree mapping, String key) {
    return field(mapping, key)
        .filter(value -> !isScalar(value) || !value.text().isEmpty())
        .map(value -> value.kind() == Tree.Kind.LIST ? value.items() : List.of(value))
        .orElse(List.of());
  }

  private static boolean isScalar(Tree value) {
    return value.kind() != Tree.Kind.LIST && value.kind() != Tree.Kind.RECORD;
  }

  private Span span(Tree value) {
    Place at = value.place();
    int mark = at.line() == 1 && source.hasByteOrderMark() ? 1 : 0;
    return source.span(at.line(), at.column() + mark, at.length());
  }
}
