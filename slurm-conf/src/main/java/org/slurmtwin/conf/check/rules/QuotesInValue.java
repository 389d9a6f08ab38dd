package org.slurmtwin.conf.check.rules;

import com.google.common.base.CharMatcher;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;

final class QuotesInValue implements Rule.OfConfig {
  private static final String NAME = "quotes-in-value";
  private static final CharMatcher QUOTES = CharMatcher.anyOf("'\"‘’“”");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Only a pair of straight double quotes is taken off a value. Single, curly and \
            unclosed quotes become part of it.\
            """)
        .bad("NodeName=n1 Features='fast'")
        .good("NodeName=n1 Features=fast")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Line line : config.lines()) {
      for (Pair pair : line.pairs()) {
        if (!pair.value().isEmpty()
            && QUOTES.matches(pair.value().charAt(0))
            && !line.comment().text().contains("\"")) {
          findings
              .warning(NAME, pair.valueSpan(), "the quotes are part of the value of " + pair.key())
              .fix("remove them, or use a pair of straight double quotes");
        }
      }
    }
  }
}
