package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.FileLoader;
import org.slurmtwin.conf.resolve.TopologyDraft.Kind;
import org.slurmtwin.conf.resolve.TopologyDraft.Unit;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;

/** Finds the topology file that counts, and fits it to the cluster's nodes. */
public final class TopologyResolver {
  private final Globals globals;
  private final Nodes nodes;
  private final FileLoader loader;
  private final Findings findings;

  TopologyResolver(Globals globals, Nodes nodes, FileLoader loader, Findings findings) {
    this.globals = globals;
    this.nodes = nodes;
    this.loader = loader;
    this.findings = findings;
  }

  /** Reads a topology.conf on its own; its lines tell whether it is a tree or blocks. */
  public static Topology readConf(SourceText source, Findings findings) {
    var loader = new FileLoader(Sources.inMemory(Map.of()), findings);
    List<Line> lines = loader.lines(source);
    if (!loader.isWhole()) {
      return new Topology.Flat(Topology.DEFAULT_NAME);
    }
    Kind kind = TopologyConf.kindOf(lines);
    if (kind == Kind.BLOCK
        && !Section.GLOBAL
            .key("TopologyPlugin")
            .wordsIn(findings.version())
            .contains("topology/block")) {
      findings
          .fatal("too-new", source.span(0, 0), "Slurm " + findings.version() + " has no blocks")
          .fix("use a tree, or Slurm 23.11 or later");
    }
    return TopologyBuilder.build(TopologyConf.read(source, lines, kind, findings), findings);
  }

  /** Reads a topology.yaml on its own. */
  public static List<Topology> readYaml(SourceText source, Findings findings) {
    if (!findings.has(Behavior.TOPOLOGY_YAML)) {
      findings
          .fatal(
              "too-new",
              source.span(0, 0),
              "Slurm " + findings.version() + " reads no topology.yaml")
          .fix("use topology.conf, or Slurm 25.05 or later");
    }
    return TopologyYaml.read(source, findings).stream()
        .map(draft -> TopologyBuilder.build(draft, findings))
        .toList();
  }

  /** Returns the topologies with the nodes that they really have, the cluster's default first. */
  List<TopologyDraft> resolve(List<PartitionLine> partitions) {
    refuseLinearTree();
    List<TopologyDraft> drafts = drafts().stream().map(this::withoutUnknownNodes).toList();
    return new TopologyKeys(drafts, findings).apply(nodes, partitions);
  }

  private List<TopologyDraft> drafts() {
    Optional<SourceText> yaml =
        findings.has(Behavior.TOPOLOGY_YAML) ? loader.beside("topology.yaml") : Optional.empty();
    if (yaml.isPresent()) {
      loader.remember(yaml.get());
      return TopologyYaml.read(yaml.get(), findings);
    }
    return globals.fields().get("TopologyPlugin").flatMap(this::fromConf).stream().toList();
  }

  private Optional<TopologyDraft> fromConf(Setting plugin) {
    Kind kind =
        switch (plugin.value()) {
          case "topology/tree" -> Kind.TREE;
          case "topology/block" -> Kind.BLOCK;
          case "topology/ring" -> Kind.RING;
          case "topology/none", "topology/default", "topology/flat" -> Kind.FLAT;
          default -> Kind.OTHER;
        };
    if (kind == Kind.FLAT) {
      return Optional.empty();
    } else if (kind == Kind.OTHER) {
      Span at = plugin.span();
      return Optional.of(
          new TopologyDraft(Topology.DEFAULT_NAME, kind, at, List.of(), List.of(), at));
    }
    Optional<SourceText> file = loader.beside("topology.conf");
    if (file.isEmpty() && loader.exists("topology.conf")) {
      return Optional.empty();
    } else if (file.isEmpty()) {
      findings
          .fatal(
              "missing-file",
              plugin.span(),
              plugin.value() + " needs topology.conf, which does not exist")
          .label("slurmctld waits a minute for it, then stops")
          .fix("put the file beside slurm.conf, or remove TopologyPlugin")
          .workaround("nodes are placed without a topology");
      return Optional.empty();
    }
    List<Line> lines = loader.lines(file.get());
    return lines.isEmpty() && !loader.isWhole()
        ? Optional.empty()
        : Optional.of(TopologyConf.read(file.get(), lines, kind, findings));
  }

  /** It is the plugin that counts: a tree in topology.yaml passes. */
  private void refuseLinearTree() {
    if (globals.fields().text("TopologyPlugin", "").equals("topology/tree")
        && globals.isLinear()
        && findings.has(Behavior.TREE_NEEDS_CONS_TRES)) {
      Fields fields = globals.fields();
      findings
          .fatal(
              "conflicting-settings",
              fields.get("SelectType").or(() -> fields.get("TopologyPlugin")).orElseThrow().span(),
              "Slurm " + findings.version() + " refuses select/linear with a tree")
          .fix("use select/cons_tres, with OverSubscribe=EXCLUSIVE on partitions for whole nodes")
          .workaround("both are kept");
    }
  }

  private TopologyDraft withoutUnknownNodes(TopologyDraft draft) {
    List<Unit> units = new ArrayList<>();
    for (Unit unit : draft.units()) {
      Hostlist unknown = nodes.unknown(unit.nodes());
      if (!unknown.isEmpty() && loader.isWhole()) {
        findings
            .warning(
                "unknown-node", unit.nodesOrName(), "no NodeName line defines " + brief(unknown))
            .fix(nodes.adviceFor(unknown, findings));
      }
      units.add(unit.withNodes(unit.nodes().minus(unknown).distinct()));
    }
    return draft.withUnits(units);
  }
}
