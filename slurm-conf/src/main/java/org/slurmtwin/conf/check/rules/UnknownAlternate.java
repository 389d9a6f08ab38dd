package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.quote;

import com.google.common.collect.Lists;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.model.Partition;

final class UnknownAlternate implements Rule.OfConfig {
  private static final String NAME = "unknown-alternate";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Jobs sent to a drained or inactive partition go to its Alternate. If there is none \
            of that name, they are refused.\
            """)
        .bad(
            """
            PartitionName=old Alternate=mian
            PartitionName=main
            """)
        .good(
            """
            PartitionName=old Alternate=main
            PartitionName=main
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    Set<String> names =
        new TreeSet<>(Lists.transform(config.cluster().partitions(), Partition::name));
    for (PartitionLine line : config.partitions()) {
      line.fields()
          .get("Alternate")
          .filter(other -> !names.contains(other.value()))
          .ifPresent(
              other ->
                  findings
                      .warning(NAME, other.span(), "there is no partition " + quote(other.value()))
                      .fix(
                          findings
                              .guess(other.value(), names)
                              .map(meant -> "write " + meant)
                              .orElse("name one that exists")));
    }
  }
}
