package org.slurmtwin.conf.resolve;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.FileLoader;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.FieldReader;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Overrides;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** One reading of a configuration, step by step. */
final class Resolver {
  private static final int MOST_NODES_IN_SLURM = 65_536;

  private static final Set<String> COMPANIONS =
      Set.of("gres.conf", "topology.conf", "topology.yaml", "cgroup.conf", "slurmdbd.conf");

  private final Sources sources;
  private final Findings findings;
  private final FileLoader loader;
  private final FieldReader reader;
  private final Map<Section, List<Entry>> records = new EnumMap<>(Section.class);

  Resolver(Sources sources, SlurmVersion version) {
    this.sources = sources;
    this.findings = new Findings(version);
    this.loader = new FileLoader(sources, findings);
    this.reader = new FieldReader(findings);
  }

  Config resolve(Map<String, String> overrides) {
    SourceText main = sources.readMain();
    if (COMPANIONS.contains(String.valueOf(sources.main().getFileName()))) {
      throw new InputException(
          Diagnostic.fatal(
              "not-a-config",
              Origin.ofFile(main.name()),
              "this file is read with the slurm.conf beside it",
              "give that, or the folder"));
    }
    List<Line> lines = loader.lines(main);
    Globals globals = reader.file(readRecords(lines), Section.GLOBAL);
    Overrides.apply(overrides, globals, findings);
    GlobalLimits.apply(globals, findings);
    // A value that was refused leaves its key at the default, which must not count as a conflict.
    boolean sound = loader.isWhole() && !isAnyRefused(lines, globals);
    if (sound) {
      GlobalConflicts.check(globals, findings);
    }

    var nodeResolver = new NodeResolver(globals, findings);
    Nodes nodes = nodeResolver.resolve(entries(Section.NODE), entries(Section.DOWN_NODES));
    boolean allRead = loader.isWhole() && !nodeResolver.foundTooMany();
    boolean allNodes = allRead && nodes.lines().stream().noneMatch(line -> line.names().isEmpty());
    var members = new PartitionNodes(nodes, entries(Section.NODE_SET), allNodes, findings);
    List<PartitionLine> partitions =
        new PartitionResolver(globals, members, findings).resolve(entries(Section.PARTITION));
    if (allRead) {
      Controllers.requireNames(globals, main.span(0, 0), findings);
      checkCounts(globals, nodes, partitions, main.span(0, 0));
      findings.tolerating(() -> checkWeightsAndActions(globals));
    }

    List<TopologyDraft> drafts =
        new TopologyResolver(globals, nodes, loader, findings).resolve(partitions);
    Optional<GresFile> gres =
        findings.tolerated(() -> new GresFileReader(globals, findings).read(loader, nodes, main));
    var cluster =
        new Cluster(
            globals.fields().text("ClusterName", Controllers.ASSUMED_CLUSTER),
            findings.version(),
            globals.settings(),
            Controllers.hosts(globals, findings),
            gres.map(file -> GpuDevices.addTo(nodes, file)).orElse(nodes.sorted()),
            members.nodeSets(),
            Lists.transform(partitions, PartitionLine::partition),
            drafts.stream().map(draft -> TopologyBuilder.build(draft, findings)).toList());
    boolean whole = loader.isWhole() && allNodes;

    Optional<Globals> cgroup =
        findings.marking(Finding::leaveToChecker, () -> flatFile("cgroup.conf", Section.CGROUP));
    cgroup.ifPresent(file -> GlobalConflicts.checkMemoryEnforcement(globals, file, findings));
    Optional<Globals> dbd =
        findings.marking(
            Finding::blameDatabaseDaemon, () -> flatFile("slurmdbd.conf", Section.DBD));
    return new Config(
        sources,
        loader.files(),
        lines,
        globals,
        records,
        nodes,
        partitions,
        gres,
        cgroup,
        dbd,
        drafts,
        cluster,
        whole,
        findings.all());
  }

  /** Reads the lines that define something, and returns the others. */
  private List<Line> readRecords(List<Line> lines) {
    List<Line> others = new ArrayList<>();
    Map<Section, Fields> defaults = new EnumMap<>(Section.class);

    for (Line line : lines) {
      Section section =
          line.pairs().isEmpty() ? Section.GLOBAL : Section.openedBy(line.head().key());
      if (section == Section.GLOBAL
          || !Section.GLOBAL.key(line.head().key()).worksIn(findings.version())) {
        others.add(line);
        continue;
      }
      Fields inherited = defaults.get(section);
      var fields = inherited == null ? new Fields() : new Fields(inherited);
      Entry entry =
          section == Section.DOWN_NODES
              ? readDownNodes(line, fields)
              : reader.entry(line, 1, section, fields);
      if (section == Section.NODE) {
        fields.rename("Feature", section.key("Features"));
      }
      if (entry.isDefaults() && (section == Section.NODE || section == Section.PARTITION)) {
        Fields passedOn = fields.merged();
        PartitionResolver.NOT_INHERITED.forEach(passedOn::remove);
        defaults.put(section, passedOn);
      }
      records.computeIfAbsent(section, unused -> new ArrayList<>()).add(entry);
    }
    return others;
  }

  /** A bad state is only logged here. */
  private Entry readDownNodes(Line line, Fields fields) {
    int before = findings.all().size();
    Entry entry = reader.entry(line, 1, Section.DOWN_NODES, fields);
    findings.all().stream()
        .skip(before)
        .filter(finding -> finding.rule().equals("bad-value"))
        .forEach(Finding::downgrade);
    return entry;
  }

  private boolean isAnyRefused(List<Line> lines, Globals globals) {
    return findings.all().stream()
            .anyMatch(finding -> finding.isFatal() && !finding.hasWorkaround())
        && Stream.of("SelectType", "SelectTypeParameters", "PreemptType", "PreemptMode")
            .anyMatch(
                key ->
                    !globals.fields().has(key)
                        && lines.stream().anyMatch(line -> line.startsWith(key)));
  }

  private void checkCounts(
      Globals globals, Nodes nodes, List<PartitionLine> partitions, Span file) {
    int count = nodes.sorted().size();
    for (Setting max : globals.each("MaxNodeCount")) {
      boolean capped = findings.has(Behavior.NODE_COUNT_IS_CAPPED);
      if (max.number() < count && (capped || max.number() > 0)) {
        findings
            .fatal(
                "bad-value", max.span(), max + " is below the " + count + " nodes that are defined")
            .fix("raise it");
      } else if (max.number() > (capped ? MOST_NODES_IN_SLURM : Integer.MAX_VALUE)) {
        findings
            .fatal("bad-value", max.span(), max + " is above Slurm's limit")
            .fix("lower it to " + MOST_NODES_IN_SLURM)
            .workaround("kept");
      }
    }
    if (findings.has(Behavior.EMPTY_CLUSTER_STARTS)) {
      return;
    }
    if (nodes.lines().isEmpty() && !globals.fields().has("MaxNodeCount")) {
      findings
          .fatal("missing-key", file, "no node is defined")
          .fix("add a NodeName line, or set MaxNodeCount");
    }
    if (partitions.isEmpty()) {
      findings
          .fatal("missing-key", file, "no partition is defined")
          .fix("add a PartitionName line");
    }
  }

  private void checkWeightsAndActions(Globals globals) {
    var tracked = new TrackedResources(globals, findings);
    tracked.checkGlobals();
    nodeAndPartitionFields()
        .forEach(
            fields -> {
              fields.get("TRESBillingWeights").ifPresent(tracked::checkWeights);
              fields.get("TRESWeights").ifPresent(tracked::checkWeights);
            });
    for (Entry action : entries(Section.POWER_ACTION)) {
      if (action.line().pair("Location").isEmpty()) {
        findings
            .fatal("missing-key", action.nameSpan(), "a PowerAction needs a Location")
            .fix("add Location=slurmctld or Location=slurmd");
      }
    }
  }

  private Stream<Fields> nodeAndPartitionFields() {
    return Stream.concat(entries(Section.NODE).stream(), entries(Section.PARTITION).stream())
        .filter(entry -> !entry.isDefaults())
        .map(Entry::fields);
  }

  private Optional<Globals> flatFile(String name, Section section) {
    return loader.beside(name).map(file -> reader.file(loader.lines(file), section));
  }

  private List<Entry> entries(Section section) {
    return records.getOrDefault(section, List.of());
  }
}
