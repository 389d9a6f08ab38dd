package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.setting.Setting;

final class MemoryWithoutMargin implements Rule.OfConfig {
  private static final String NAME = "memory-without-margin";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The kernel keeps some of a machine's memory, so a node that is declared with all of \
            it registers less and is drained. A cloud node may fall 10% short by default, but \
            its jobs are then promised memory that is not there.\
            """)
        .bad("NodeName=n1 RealMemory=65536")
        .good("NodeName=n1 RealMemory=62000")
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.fields().lists("SlurmdParameters", "config_overrides")) {
      return;
    }
    for (NodeLine line : config.nodes().lines()) {
      long gib = line.spec().memoryMb() / 1024;
      // Machines come with a power of two, or three or seven times one.
      long odd = gib >> Long.numberOfTrailingZeros(gib);
      if (line.spec().memoryMb() % 1024 == 0 && gib >= 4 && (odd == 1 || odd == 3 || odd == 7)) {
        String lower = Long.toString(line.spec().memoryMb() / 100 * 95);
        Setting memory = line.fields().get("RealMemory").orElseThrow();
        findings
            .warning(NAME, memory.span(), memory + " is exactly " + gib + " GiB")
            .label("a machine of that size reports less")
            .unsafeFix(
                "if that is its size, declare about 5% less: " + lower,
                memory.pair().withValue(lower));
      }
    }
  }
}
