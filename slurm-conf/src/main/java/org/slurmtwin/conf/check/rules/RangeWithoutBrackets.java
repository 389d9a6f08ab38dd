package org.slurmtwin.conf.check.rules;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;

final class RangeWithoutBrackets implements Rule.OfConfig {
  private static final String NAME = "range-without-brackets";
  private static final Pattern RANGE = Pattern.compile("([a-zA-Z]+)(\\d{1,9})-(\\d{1,9})");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why("A range needs brackets. Without them, n1-4 is one node of that name.")
        .bad("NodeName=n1-4")
        .good("NodeName=n[1-4]")
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    List<NodeLine> dashed =
        config.nodes().lines().stream()
            .filter(line -> line.entry().name().indexOf('-') > 0)
            .limit(2)
            .toList();
    // Several names with a dash are a naming scheme, such as rack and slot.
    for (NodeLine line : dashed.size() == 1 ? dashed : List.<NodeLine>of()) {
      Matcher form = RANGE.matcher(line.entry().name());
      if (form.matches() && Long.parseLong(form.group(2)) < Long.parseLong(form.group(3))) {
        String meant = form.group(1) + "[" + form.group(2) + "-" + form.group(3) + "]";
        findings
            .warning(NAME, line.entry().nameSpan(), line + " is one node")
            .fix("for a range, write " + meant);
      }
    }
  }
}
