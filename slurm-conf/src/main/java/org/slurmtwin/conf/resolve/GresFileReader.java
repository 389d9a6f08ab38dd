package org.slurmtwin.conf.resolve;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.FileLoader;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.FieldReader;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.internal.Behavior;

/** Reads gres.conf. What stops slurmd is fatal only where slurmctld meets it for a cloud node. */
final class GresFileReader {
  private static final String RULE = "bad-gres-conf";

  private final boolean hasGresTypes;
  private final Findings findings;
  private final Set<Span> reported = new HashSet<>();

  GresFileReader(Globals globals, Findings findings) {
    this.hasGresTypes = globals.fields().has("GresTypes");
    this.findings = findings;
  }

  GresFile read(SourceText source, FileLoader loader, Nodes nodes) {
    Supplier<List<GresLine>> parse = () -> loader.lines(source).stream().map(this::line).toList();
    boolean controllerReads = hasGresTypes && nodes.lines().stream().anyMatch(NodeLine::isCloud);
    var file = new GresFile(source, controllerReads ? parse.get() : findings.notFatal(parse));
    List<GresFile.Group> groups = hasGresTypes ? file.groups(nodes) : List.of();
    groups.stream().filter(group -> group.nodeLine().isCloud()).forEach(this::check);
    groups.stream().filter(group -> !group.nodeLine().isCloud()).forEach(this::check);
    return file;
  }

  private GresLine line(Line line) {
    Entry entry = new FieldReader(findings).entry(line, 0, Section.GRES, new Fields());
    Fields fields = entry.fields();
    if (!line.pairs().isEmpty()
        && Stream.of("Name", "NodeName", "AutoDetect").noneMatch(line::startsWith)
        && Section.GRES.find(line.head().key()).isPresent()) {
      findings
          .fatal(
              RULE,
              line.head().keySpan(),
              "a line of gres.conf cannot start with " + line.head().key())
          .fix("put NodeName or Name first");
    }
    List<String> devices =
        fields
            .get("File")
            .or(() -> fields.get("Files"))
            .map(files -> findings.hostlist(files.pair()).names())
            .orElseGet(() -> fields.get("MultipleFiles").map(Setting::value).stream().toList());
    long count = GresLists.count(fields.text("Count", "")).orElse(Math.max(1, devices.size()));
    Optional<Hostlist> nodes = fields.get("NodeName").map(names -> findings.hostlist(names.pair()));
    return new GresLine(entry, nodes, devices, count);
  }

  private void check(GresFile.Group group) {
    Set<String> devices = new HashSet<>();
    Map<String, Boolean> hasFiles = new HashMap<>();
    for (GresLine line : group.lines()) {
      Fields fields = line.entry().fields();
      boolean shared = line.name().equals("mps") || line.name().equals("shard");
      boolean files = !line.devices().isEmpty();
      if (fields.has("AutoDetect")
          && group.detectsDevices()
          && group.nodeLine().isCloud()
          && !group.nodeLine().spec().gres().isEmpty()) {
        reportAutoDetect(line, group);
      }
      if (line.name().isEmpty()) {
        continue;
      }
      if (fields.has("Count") && GresLists.count(fields.text("Count", "")).isEmpty()) {
        refuse(
            group,
            line.entry().spanOf("Count"),
            "Count is no number",
            "write one, such as 4 or 2G");
      } else if (files && !shared && fields.has("File") && line.count() != line.devices().size()) {
        String fault = "Count is " + line.count() + ", but File names " + line.devices().size();
        refuse(group, line.entry().spanOf("Count"), fault, "drop Count, which File implies");
      }
      if (hasFiles.computeIfAbsent(line.name(), name -> files) != files) {
        refuse(
            group,
            line.span(),
            "only some lines of " + line.name() + " have a File",
            "give File on all");
      }
      if (!files && !devices.add(line.name() + ":" + line.type())) {
        refuse(
            group,
            line.span(),
            line.name() + " is listed twice",
            "write one line, with File or Count");
      }
      String cores = fields.text("Cores", "");
      Geometry shape = group.nodeLine().spec().geometry();
      // slurmd counts the machine's own cores, which the node's line need not give.
      if (group.nodeLine().isCloud()
          && cores.matches("[-,\\d]+")
          && shape.coresOfCpus(cores).isEmpty()) {
        refuse(
            group,
            line.entry().spanOf("Cores"),
            "the node has only " + shape.cpus() + " CPUs",
            "count cores from 0");
      }
      for (String device : line.devices()) {
        if (!devices.add(line.name() + device) && !fields.has("MultipleFiles")) {
          refuse(
              group,
              line.span(),
              Findings.brief(device) + " is listed twice",
              "list each device once");
        }
      }
    }
  }

  private void reportAutoDetect(GresLine line, GresFile.Group group) {
    Span at = line.entry().spanOf("AutoDetect");
    if (reported.add(at)) {
      findings
          .add(
              !findings.has(Behavior.CLOUD_AUTODETECT_IS_LOGGED),
              RULE,
              at,
              "the controller cannot detect the devices of cloud node " + group)
          .fix("list them with NodeName=, AutoDetect=off and File=");
    }
  }

  private void refuse(GresFile.Group group, Span at, String fault, String fix) {
    if (reported.add(at)) {
      boolean cloud = group.nodeLine().isCloud();
      findings
          .add(cloud, RULE, at, fault)
          .label(cloud ? "slurmctld reads this for " + group : "slurmd stops on " + group)
          .fix(fix);
    }
  }
}
