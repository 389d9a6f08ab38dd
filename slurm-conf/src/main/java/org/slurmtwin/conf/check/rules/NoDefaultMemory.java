package org.slurmtwin.conf.check.rules;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

final class NoDefaultMemory implements Rule.OfConfig {
  private static final String NAME = "no-default-memory";
  private static final List<String> KEYS = List.of("DefMemPerCPU", "DefMemPerNode");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Where memory is shared out and no default is set, a job that gives no --mem takes \
            all of a node's, and the next job waits although CPUs are free.\
            """)
        .bad(
            """
            SelectTypeParameters=CR_Core_Memory
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .good(
            """
            SelectTypeParameters=CR_Core_Memory
            DefMemPerCPU=2000
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (!Sharing.countsMemory(config) || KEYS.stream().anyMatch(config.fields()::has)) {
      return;
    }
    List<PartitionLine> open =
        Sharing.partitions(config)
            .filter(line -> KEYS.stream().noneMatch(line.settings()::has))
            .toList();
    if (!open.isEmpty()) {
      long perCpu =
          open.stream()
              .flatMap(line -> line.nodeLines().stream())
              .map(NodeLine::spec)
              .filter(spec -> spec.memoryMb() > 1)
              .mapToLong(spec -> spec.memoryMb() / spec.geometry().cpus())
              .min()
              .orElse(1);
      Span at =
          config
              .fields()
              .get("SelectTypeParameters")
              .map(Setting::span)
              .orElse(open.get(0).entry().nameSpan());
      findings
          .warning(
              NAME,
              at,
              "a job without --mem takes a node's whole memory in "
                  + brief(open.stream().map(String::valueOf).collect(joining(", "))))
          .fix("set a default, such as DefMemPerCPU=" + perCpu);
    }
  }
}
