package org.slurmtwin.conf.topology;

import java.util.List;
import java.util.function.BiFunction;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.TopologyResolver;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;

/** Reads topology files that stand alone, with no slurm.conf to say which nodes exist. */
final class TopologyFiles {
  private TopologyFiles() {}

  /**
   * Reads a topology.conf, whose lines tell whether it is a tree or blocks.
   *
   * @throws InputException with all that the release refuses in it
   */
  static Topology parseConf(String fileName, String text, SlurmVersion version) {
    return parse(fileName, text, version, TopologyResolver::readConf);
  }

  /**
   * Reads a topology.yaml, and returns the cluster's default first.
   *
   * @throws InputException with all that the release refuses in it
   */
  static List<Topology> parseYaml(String fileName, String text, SlurmVersion version) {
    return parse(fileName, text, version, TopologyResolver::readYaml);
  }

  private static <T> T parse(
      String fileName,
      String text,
      SlurmVersion version,
      BiFunction<SourceText, Findings, T> read) {
    var findings = new Findings(version);
    T result = read.apply(SourceText.of(fileName, text), findings);
    InputException.throwIfFatal(findings.all().stream().map(Finding::diagnostic).toList());
    return result;
  }
}
