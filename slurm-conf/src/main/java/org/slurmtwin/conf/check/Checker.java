package org.slurmtwin.conf.check;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.conf.check.rules.Host;
import org.slurmtwin.conf.check.rules.Machine;
import org.slurmtwin.conf.check.rules.Rule;
import org.slurmtwin.conf.check.rules.RuleBook;
import org.slurmtwin.conf.check.rules.RuleDoc;
import org.slurmtwin.conf.check.rules.RuleDoc.Trait;
import org.slurmtwin.conf.check.rules.Rules;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.SlurmVersion;

/**
 * Checks a slurm.conf and the files beside it. Immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * Report report = Checker.of(SlurmVersion.V26_05).ignoring("no-real-memory").check(path);
 * }</pre>
 */
public final class Checker {
  private final SlurmVersion version;
  private final Set<String> enabled;
  private final boolean onHost;
  private final List<Machine> machines;

  private Checker(
      SlurmVersion version, Set<String> enabled, boolean onHost, List<Machine> machines) {
    this.version = version;
    this.enabled = enabled;
    this.onHost = onHost;
    this.machines = machines;
  }

  /** Returns a checker with the rules that are on by default. */
  public static Checker of(SlurmVersion version) {
    return new Checker(
        version, RuleBook.names(doc -> !doc.has(Trait.OFF_BY_DEFAULT)), false, List.of());
  }

  /** Throws {@link IllegalArgumentException} if there is no such rule. */
  public Checker ignoring(String rule) {
    return withRules(Sets.difference(enabled, Set.of(RuleBook.doc(rule).name())));
  }

  /** Turns on a rule that is off by default, or with {@code all} each of them. */
  public Checker enabling(String rule) {
    return withRules(
        rule.equals("all")
            ? RuleBook.names(doc -> true)
            : Sets.union(enabled, Set.of(RuleBook.doc(rule).name())));
  }

  private Checker withRules(Set<String> rules) {
    return new Checker(version, Set.copyOf(rules), onHost, machines);
  }

  /** Also checks programs, folders, users and key files, taking this machine for the controller. */
  public Checker onThisHost() {
    return new Checker(version, enabled, true, machines);
  }

  /** Also checks nodes against the lines that {@code slurmd -C} printed on their machines. */
  public Checker withHardware(Path slurmdLines) {
    try {
      return withHardware(
          SourceText.of(
              slurmdLines.toString(), TextFiles.read(slurmdLines, InputFiles.MOST_BYTES)));
    } catch (IOException e) {
      throw TextFiles.unreadable(slurmdLines.toString(), e);
    }
  }

  Checker withHardware(String slurmdLines) {
    return withHardware(SourceText.of("slurmd -C", slurmdLines));
  }

  private Checker withHardware(SourceText source) {
    return new Checker(version, enabled, onHost, Machine.parse(source));
  }

  /** Takes a file, or the folder that holds slurm.conf. */
  public Report check(Path slurmConf) {
    return check(Sources.onDisk(slurmConf));
  }

  /** Takes texts by their file names, starting with {@code slurm.conf}. */
  public Report check(Map<String, String> filesByName) {
    return check(Sources.inMemory(filesByName));
  }

  SlurmVersion version() {
    return version;
  }

  Report check(Sources sources) {
    return new Report(this, sources, findings(sources));
  }

  List<Finding> findings(Sources sources) {
    return findings(Config.read(sources, version));
  }

  /** Returns the warnings that bear on a simulation; call {@code SlurmConf.simulationWarnings}. */
  @Internal
  @SuppressWarnings("exports")
  public static Stream<Finding> bearingOnSimulation(Config config) {
    return of(config.version())
        .withRules(RuleBook.names(doc -> doc.has(Trait.BEARS_ON_SIMULATION)))
        .findings(config)
        .stream()
        .filter(finding -> !finding.isFatal() && finding.concernsCluster());
  }

  /** Returns the faults of gres.conf for which Slurm loses a node, and a simulation does not. */
  @Internal
  @SuppressWarnings("exports")
  public static Stream<Finding> unsimulatedLosses(Config config) {
    return of(config.version())
        .withRules(Set.of("bad-gres", "bad-gres-affinity", "bad-gres-conf", "gres-count-mismatch"))
        .findings(config)
        .stream()
        .filter(Finding::isUnsimulatedLoss);
  }

  /** Returns what is wrong with a configuration, with the edits that fix it. */
  @Internal
  @SuppressWarnings("exports")
  public List<Finding> findings(Config config) {
    var found = new Findings(version);
    Map<NodeLine, List<Machine>> hardware = Hardware.match(machines, config, found);
    for (Rule rule : Rules.all()) {
      RuleDoc doc = rule.doc();
      if (!enabled.contains(doc.name())
          || !(config.whole() || doc.has(Trait.NEEDS_NO_OTHER_FILE))) {
        continue;
      }
      if (rule instanceof Rule.OfConfig ofConfig) {
        ofConfig.check(config, found);
      } else if (rule instanceof Rule.OfHost ofHost && onHost) {
        ofHost.check(config, new Host(), found);
      } else if (rule instanceof Rule.OfHardware ofHardware) {
        hardware.forEach(
            (line, all) -> all.forEach(machine -> ofHardware.check(line, machine, config, found)));
      }
    }
    var silence = new SilencingComments(config.files(), found);
    return config.ordered(
        Stream.concat(config.findings().stream(), found.all().stream())
            .filter(finding -> enabled.contains(finding.rule()) && !silence.covers(finding)));
  }
}
