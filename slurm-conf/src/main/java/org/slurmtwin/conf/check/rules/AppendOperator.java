package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;

final class AppendOperator implements Rule.OfConfig {
  private static final String NAME = "append-operator";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Slurm reads += and -= as a plain =, so the earlier or inherited value is replaced.\
            """)
        .bad(
            """
            NodeName=DEFAULT Features=ib
            NodeName=n1 Features+=gpu
            """)
        .good(
            """
            NodeName=DEFAULT Features=ib
            NodeName=n1 Features=ib,gpu
            """)
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Line line : config.lines()) {
      for (Pair pair : line.pairs()) {
        String text = pair.source().text();
        for (int at = pair.keySpan().end(); at < pair.valueStart(); at++) {
          if ("+-*/".indexOf(text.charAt(at)) >= 0 && text.charAt(at + 1) == '=') {
            findings
                .warning(
                    NAME,
                    pair.source().span(at, at + 2),
                    text.charAt(at) + "= replaces the value of " + pair.key())
                .fix("write the whole value, with =");
          }
        }
      }
    }
  }
}
