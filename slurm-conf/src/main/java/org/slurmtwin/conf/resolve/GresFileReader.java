package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.FileLoader;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.FieldReader;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.internal.Behavior;

/** Reads gres.conf. What stops slurmd is fatal only where slurmctld meets it for a cloud node. */
final class GresFileReader {
  private final Globals globals;
  private final Findings findings;

  GresFileReader(Globals globals, Findings findings) {
    this.globals = globals;
    this.findings = findings;
  }

  /** Some faults are in the node lines, so they are looked for even if there is no file. */
  Optional<GresFile> read(FileLoader loader, Nodes nodes, SourceText main) {
    boolean hasGresTypes = globals.fields().has("GresTypes");
    boolean controllerReads = hasGresTypes && nodes.lines().stream().anyMatch(NodeLine::isCloud);
    Optional<GresFile> file =
        loader
            .beside("gres.conf")
            .map(
                source -> {
                  Supplier<List<GresLine>> parse =
                      () -> loader.lines(source).stream().map(this::line).toList();
                  return new GresFile(
                      source, controllerReads ? parse.get() : findings.notFatal(parse));
                });
    if (hasGresTypes && loader.isWhole()) {
      var refusals = new GresRefusals(globals, file.isPresent(), findings);
      Predicate<NodeLine> wanted = line -> file.isPresent() || !line.spec().gres().isEmpty();
      // A fault is reported once, so cloud nodes, for which it is fatal, go first.
      file.orElse(new GresFile(main, List.of())).groups(nodes, wanted).stream()
          .sorted(Comparator.comparing(group -> !group.nodeLine().isCloud()))
          .forEach(refusals::check);
    }
    return file;
  }

  private GresLine line(Line line) {
    Entry entry = new FieldReader(findings).entry(line, 0, Section.GRES, new Fields());
    Fields fields = entry.fields();
    if (!line.pairs().isEmpty()) {
      checkOrder(line, fields);
    }
    // A bad list of files stops only the nodes that the line is for; GresRefusals reports it.
    var unreported = new Findings(findings.version());
    List<String> devices =
        fields
            .get("File")
            .or(() -> fields.get("Files"))
            .map(files -> unreported.hostlist(files.pair()).names())
            .orElseGet(() -> fields.get("MultipleFiles").map(Setting::value).stream().toList());
    long count = count(fields).orElse(Math.max(1, devices.size()));
    Optional<Hostlist> nodes =
        fields
            .get("NodeName")
            .map(names -> findings.hostlist(names.value(), names.pair().valueSpan(), false));
    String autoDetect = fields.get("AutoDetect").map(mode -> autoDetect(mode, line)).orElse("");
    return new GresLine(entry, nodes, devices, count, autoDetect);
  }

  static OptionalLong count(Fields fields) {
    return GresLists.count(fields.text("Count", "").replaceFirst("^\\+", ""));
  }

  private void checkOrder(Line line, Fields fields) {
    Pair head = line.head();
    if (line.startsWith("NodeName") || Section.GRES.find(head.key()).isEmpty()) {
      return;
    }
    boolean valid =
        line.startsWith("AutoDetect")
            ? line.pairs().size() == 1
            : line.startsWith("Name") && !fields.has("NodeName");
    if (!valid) {
      findings
          .fatal(GresRefusals.RULE, head.keySpan(), "this line cannot start with " + head.key())
          .fix("put NodeName first, or else Name; AutoDetect for all nodes stands alone");
    }
  }

  private String autoDetect(Setting setting, Line line) {
    List<String> modes = new ArrayList<>(List.of("nvml", "rsmi", "oneapi"));
    Map.of(
            "nrt",
            Behavior.DETECTS_NRT,
            "nvidia",
            Behavior.DETECTS_NVIDIA,
            "full",
            Behavior.DETECTS_ANY_VENDOR)
        .forEach(
            (mode, behavior) -> {
              if (findings.has(behavior)) {
                modes.add(mode);
              }
            });
    Collections.sort(modes);
    String written = Ascii.toLowerCase(setting.value());
    String mode =
        written.equals("off")
            ? written
            : modes.stream().filter(written::contains).findFirst().orElse("");
    if (line.startsWith("Name")) {
      findings
          .warning("value-not-used", setting.span(), "AutoDetect has no effect on a Name line")
          .fix("put it on a line of its own, or start this one with NodeName");
      return "";
    } else if (mode.isEmpty()) {
      findings
          .warning(
              "value-not-used",
              setting.span(),
              "Slurm " + findings.version() + " has no AutoDetect=" + brief(setting.value()))
          .label("ignored")
          .fix("write off, or one of " + String.join(", ", modes));
    }
    return mode;
  }
}
