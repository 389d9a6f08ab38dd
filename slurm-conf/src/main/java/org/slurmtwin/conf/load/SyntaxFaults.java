package org.slurmtwin.conf.load;

import java.util.Locale;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;

/** Names the likely cause of text that Slurm cannot read. */
public final class SyntaxFaults {
  private static final Pattern WORD = Pattern.compile("\\w+");

  private SyntaxFaults() {}

  public static void reportRest(Line line, Findings findings) {
    Span rest = line.rest();
    if (rest == null) {
      return;
    }
    String text = rest.text();
    Pair before = line.pairs().isEmpty() ? null : line.pairs().get(line.pairs().size() - 1);
    if (line.emptyPair().isPresent()) {
      Pair empty = line.emptyPair().get();
      findings
          .fatal("empty-value", rest, Findings.brief(empty.key()) + " has no value")
          .safeFix("leave the key out", empty.removal())
          .workaround("left out");
      return;
    }
    boolean secret = SourceText.holdsSecret(line.span().text());
    Finding finding =
        findings.fatal(
            "syntax", rest, "cannot read " + (secret ? "this line" : Findings.quote(text)));
    String lower = text.toLowerCase(Locale.ROOT);
    if (text.contains("\u00a0")) {
      finding.safeFix(
          "replace the no-break space by a plain one",
          rest.replaceWith(text.replace('\u00a0', ' ')));
    } else if (line.isInclude()) {
      finding.fix("write one Include for each file");
    } else if (before == null && lower.startsWith("include ")) {
      Span indent = rest.source().span(line.span().start(), rest.start());
      finding.safeFix("start Include in the first column", indent.replaceWith(""));
    } else if (text.startsWith(";") || text.startsWith("//")) {
      finding.unsafeFix("only # starts a comment", rest.insertBefore("#"));
    } else if (before == null) {
      finding.fix(
          WORD.matcher(text).matches() && !secret
              ? "give it a value, as in "
                  + Findings.brief(text)
                  + "=YES, or make it a comment with #"
              : "write Key=Value, or make the line a comment with #");
    } else if (before.value().endsWith(",") || text.startsWith(",") || text.startsWith("(")) {
      joinUp(before, rest, finding);
    } else if (before.value().startsWith("'") || before.value().startsWith("\"")) {
      finding.fix("put a value with blanks in double quotes, and write # inside it as \\#");
    } else {
      finding.fix(
          "a value ends at the first blank: remove this, or put the value in double quotes");
    }
  }

  /** Reports a second pair on a line that takes one. */
  public static void reportSecondKey(Line line, Findings findings) {
    Pair first = line.head();
    Pair second = line.pairs().get(1);
    Finding finding = findings.fatal("syntax", second.span(), "a line takes only one such key");
    if (first.value().endsWith(",")) {
      joinUp(first, second.span(), finding);
    } else {
      Span gap = first.span().gapTo(second.span());
      finding.unsafeFix("give it a line of its own", gap.replaceWith(first.source().newline()));
    }
  }

  private static void joinUp(Pair before, Span after, Finding finding) {
    Span gap = before.span().gapTo(after);
    String advice = "remove the blank: a value ends at the first one";
    if (gap.text().isBlank()) {
      finding.safeFix(advice, gap.replaceWith(""));
    } else {
      finding.fix(advice + ", and a continued line keeps its indentation");
    }
  }
}
