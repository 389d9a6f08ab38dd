package org.slurmtwin.conf.check.rules;

import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Span;

final class CommentCutsValue implements Rule.OfConfig {
  private static final String NAME = "comment-cuts-value";
  private static final Pattern GLUED = Pattern.compile("#[^\\s#]");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A # starts a comment even in the middle of a value or inside quotes, and the rest of \
            the line is lost.\
            """)
        .bad("NodeName=n1 Features=a#b RealMemory=8000")
        .good("NodeName=n1 Features=a\\#b RealMemory=8000")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Line line : config.lines()) {
      if (line.pairs().isEmpty()) {
        continue;
      }
      Pair last = line.pairs().get(line.pairs().size() - 1);
      if (!last.value().startsWith("\"") && !last.source().text().startsWith("#", last.end())) {
        continue;
      }
      Span comment = line.comment();
      boolean glued = comment.start() == last.end() && GLUED.matcher(comment.text()).lookingAt();
      boolean inQuotes = last.value().startsWith("\"") && comment.text().contains("\"");
      if (glued || inQuotes) {
        findings
            .warning(
                NAME,
                comment,
                "# ends the value of " + last.key() + ", and the rest of the line is a comment")
            .unsafeFix(
                "write \\# for a # in a value, or put a blank before a comment",
                comment.insertBefore("\\"));
      }
    }
  }
}
