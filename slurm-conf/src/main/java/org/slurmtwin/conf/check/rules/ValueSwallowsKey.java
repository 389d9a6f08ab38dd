package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;

final class ValueSwallowsKey implements Rule.OfConfig {
  private static final String NAME = "value-swallows-key";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Blanks may follow =, so a key that was left empty takes the next pair as its value.\
            """)
        .bad("NodeName=n1 Features= CPUs=4")
        .good("NodeName=n1 CPUs=4")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Line line : config.lines()) {
      if (!line.pairs().isEmpty()
          && line.head().value().indexOf('=') >= 0
          && line.head().valueSpan().text().startsWith("\"")
          && Section.openedBy(line.head().key()) != Section.GLOBAL) {
        findings
            .warning(NAME, line.head().valueSpan(), "the quotes make all of this the name")
            .fix("remove them");
      }
      for (Pair pair : line.pairs()) {
        if (Character.isWhitespace(pair.source().text().charAt(pair.valueStart() - 1))
            && pair.value().contains("=")
            && Section.openedBy(line.head().key()).find(Items.name(pair.value())).isPresent()) {
          findings
              .warning(
                  NAME,
                  pair.valueSpan(),
                  pair.key() + " has no value, and takes the next pair as one")
              .unsafeFix(
                  "give " + pair.key() + " a value, or remove it",
                  pair.source().span(pair.start(), pair.valueStart()).replaceWith(""));
        }
      }
    }
  }
}
