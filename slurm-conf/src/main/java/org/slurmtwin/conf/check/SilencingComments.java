package org.slurmtwin.conf.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.check.rules.RuleBook;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;

/**
 * Reads {@code # slurmtwin: ignore RULE, ...}, which holds for its own line or, standing alone, for
 * the next; and {@code # slurmtwin: ignore-file RULE, ...}.
 */
final class SilencingComments {
  private static final String MARK = "slurmtwin:";
  private static final Pattern FORM =
      Pattern.compile(
          "#[ \\t]*slurmtwin:[ \\t]*ignore(-file)?[ \\t]+([-a-z]++(?:,[ \\t]*[-a-z]++)*+)");

  private final Set<String> known = RuleBook.names(doc -> true);

  /** By file and rule: the characters for which the rule is silent. */
  private final Map<List<String>, BitSet> silent = new HashMap<>();

  SilencingComments(List<ConfFile> files, Findings findings) {
    for (ConfFile file : files) {
      if (file.source().text().contains(MARK)) {
        read(file, findings);
      }
    }
  }

  boolean covers(Finding finding) {
    BitSet characters = silent.get(List.of(finding.span().source().name(), finding.rule()));
    return characters != null && characters.get(finding.span().start());
  }

  private void read(ConfFile file, Findings findings) {
    SourceText source = file.source();
    List<String> waiting = new ArrayList<>();
    for (Line line : file.lines()) {
      Span span = line.span();
      Matcher comment = FORM.matcher(source.text()).region(span.start(), span.end());
      while (comment.find()) {
        for (String rule : comment.group(2).split(",\\s*", -1)) {
          if (!known.contains(rule)) {
            findings
                .warning(
                    "unknown-rule",
                    source.span(comment.start(2), comment.end(2)),
                    "there is no rule " + Findings.quote(rule))
                .fix(
                    findings
                        .guess(rule, known)
                        .map(meant -> "write " + meant)
                        .orElse("see check --list-rules"));
          } else if (comment.group(1) != null) {
            silence(rule, source.span(0, source.text().length()));
          } else {
            waiting.add(rule);
          }
        }
      }
      if (!line.isBlank()) {
        waiting.forEach(rule -> silence(rule, span));
        waiting.clear();
      }
    }
  }

  private void silence(String rule, Span span) {
    silent
        .computeIfAbsent(List.of(span.source().name(), rule), key -> new BitSet())
        .set(span.start(), span.end());
  }
}
