package org.slurmtwin.conf.check;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.slurmtwin.conf.check.rules.Fixes;
import org.slurmtwin.conf.edit.FileChanges;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.Diagnostic;

/** What a check found, in the order of files and lines. */
public final class Report {
  private static final int MOST_SHOWN_OF_A_RULE = 20;

  private final Checker checker;
  private final Sources sources;
  private final List<Finding> findings;

  Report(Checker checker, Sources sources, List<Finding> findings) {
    this.checker = checker;
    this.sources = sources;
    this.findings = findings;
  }

  /**
   * The outcome of fixing.
   *
   * @param changes not yet written
   * @param remaining what is still wrong after them
   */
  public record Fixed(FileChanges changes, Report remaining) {}

  public List<Diagnostic> diagnostics() {
    return findings.stream().map(Finding::diagnostic).toList();
  }

  /** Whether slurmctld would not start. */
  public boolean hasFatal() {
    return findings.stream().anyMatch(Finding::isFatal);
  }

  public boolean isClean() {
    return findings.isEmpty();
  }

  /** Works out the fixes that keep what the files were meant to do. */
  public Fixed withSafeFixes() {
    return fix(Finding::isSafe);
  }

  /** Also works out those that change what the cluster does, or rest on a guess. */
  public Fixed withAllFixes() {
    return fix(finding -> true);
  }

  private Fixed fix(Predicate<Finding> wanted) {
    Fixes.Settled fixed = Fixes.settle(sources, findings, checker::findings, wanted);
    return new Fixed(
        FileChanges.between(sources, fixed.sources()),
        new Report(checker, fixed.sources(), fixed.findings()));
  }

  /** Returns the findings for people, with at most 20 of any one warning. */
  public String text() {
    var text = new StringBuilder();
    Map<String, Integer> counts = new TreeMap<>();
    for (Finding finding : findings) {
      if (finding.isFatal()
          || counts.merge(finding.rule(), 1, Integer::sum) <= MOST_SHOWN_OF_A_RULE) {
        text.append(finding.diagnostic())
            .append(finding.isSafe() ? " (--fix does this)" : "")
            .append("\n\n");
      }
    }
    counts.forEach(
        (rule, count) -> {
          if (count > MOST_SHOWN_OF_A_RULE) {
            text.append(count - MOST_SHOWN_OF_A_RULE)
                .append(" more of ")
                .append(rule)
                .append(" are not shown; --format json has all.\n\n");
          }
        });
    return text.toString();
  }

  /** Returns one line with the counts. */
  public String summary() {
    long fatal = findings.stream().filter(Finding::isFatal).count();
    long safe = findings.stream().filter(Finding::isSafe).count();
    long warnings = findings.size() - fatal;
    return "Slurm "
        + checker.version()
        + (fatal > 0 ? " would not start: " + fatal + " fatal, " : " would start: ")
        + warnings
        + (warnings == 1 ? " warning" : " warnings")
        + (safe > 0 ? "; --fix fixes " + safe : "")
        + ".";
  }

  public void writeJson(Writer out) throws IOException {
    ReportFormats.json(checker.version(), findings, out);
  }

  /** Writes SARIF 2.1.0, which code hosts show beside the lines. */
  public void writeSarif(Writer out) throws IOException {
    ReportFormats.sarif(findings, out);
  }
}
