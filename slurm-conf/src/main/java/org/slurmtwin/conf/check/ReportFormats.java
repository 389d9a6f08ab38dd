package org.slurmtwin.conf.check;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.net.PercentEscaper;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.check.rules.RuleBook;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;

/** Findings for other programs. */
final class ReportFormats {
  private static final PercentEscaper URI_PATH = new PercentEscaper("-._~/", false);

  private ReportFormats() {}

  static void json(SlurmVersion version, List<Finding> findings, Writer out) throws IOException {
    JsonWriter.write(
        object(
            "version",
            1,
            "slurm",
            version,
            "starts",
            findings.stream().noneMatch(Finding::isFatal),
            "findings",
            findings.stream().map(ReportFormats::finding)),
        out);
  }

  private static Map<String, Object> finding(Finding finding) {
    Diagnostic diagnostic = finding.diagnostic();
    Origin origin = requireNonNull(diagnostic.origin());
    return object(
        "severity", finding.isFatal() ? "fatal" : "warning",
        "rule", finding.rule(),
        "message", diagnostic.message(),
        "file", origin.file(),
        "line", origin.line(),
        "column", origin.column(),
        "length", origin.length(),
        "source", origin.lineText(),
        "label", diagnostic.label(),
        "fix", diagnostic.fix(),
        "fixable", finding.edits().isEmpty() ? "no" : finding.isSafe() ? "safe" : "unsafe");
  }

  static void sarif(List<Finding> findings, Writer out) throws IOException {
    List<Map<String, Object>> rules =
        findings.stream()
            .map(Finding::rule)
            .distinct()
            .sorted()
            .map(ReportFormats::sarifRule)
            .toList();
    var tool = object("driver", object("name", "slurmtwin", "rules", rules));
    var run = object("tool", tool, "results", findings.stream().map(ReportFormats::sarifResult));
    String schema = "https://json.schemastore.org/sarif-2.1.0.json";
    JsonWriter.write(object("$schema", schema, "version", "2.1.0", "runs", List.of(run)), out);
  }

  private static Map<String, Object> sarifRule(String name) {
    return object(
        "id", name,
        "fullDescription", object("text", RuleBook.doc(name).why()),
        "help", object("text", RuleBook.explain(name)));
  }

  private static Map<String, Object> sarifResult(Finding finding) {
    Diagnostic diagnostic = finding.diagnostic();
    Origin origin = requireNonNull(diagnostic.origin());
    String uri = (origin.file().startsWith("/") ? "file://" : "") + URI_PATH.escape(origin.file());
    Map<String, Object> region =
        origin.line() == 0
            ? object("startLine", 1)
            : object(
                "startLine",
                origin.line(),
                "startColumn",
                origin.column(),
                "endColumn",
                origin.column() + origin.length());
    String label = diagnostic.label().isEmpty() ? "" : " (" + diagnostic.label() + ")";
    return object(
        "ruleId", finding.rule(),
        "level", finding.isFatal() ? "error" : "warning",
        "message",
            object("text", diagnostic.message() + label + ". Fix: " + diagnostic.fix() + "."),
        "locations",
            List.of(
                object(
                    "physicalLocation",
                    object("artifactLocation", object("uri", uri), "region", region))));
  }
}
