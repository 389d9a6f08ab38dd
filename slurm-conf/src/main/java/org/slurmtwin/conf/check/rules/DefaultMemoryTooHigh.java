package org.slurmtwin.conf.check.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.setting.Setting;

final class DefaultMemoryTooHigh implements Rule.OfConfig {
  private static final String NAME = "default-memory-too-high";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The default memory for all of a node's CPUs is more than the node has, or than the \
            limit allows. A job for the whole node is refused, and small jobs leave CPUs idle.\
            """)
        .bad(
            """
            DefMemPerCPU=2048
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .good(
            """
            DefMemPerCPU=2000
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    Set<Setting> reported = new HashSet<>();
    for (PartitionLine partition :
        Sharing.countsMemory(config) ? config.partitions() : List.<PartitionLine>of()) {
      Optional<Setting> preset =
          memory("Def", partition, config).filter(setting -> !reported.contains(setting));
      if (preset.isPresent()
          && (isAboveLimit(preset.get(), partition, config, findings)
              || isAboveNode(preset.get(), partition, findings))) {
        reported.add(preset.get());
      }
    }
  }

  private static Optional<Setting> memory(String kind, PartitionLine partition, Config config) {
    return Stream.of(partition.fields(), config.fields())
        .flatMap(
            fields ->
                fields.get(kind + "MemPerNode").or(() -> fields.get(kind + "MemPerCPU")).stream())
        .findFirst()
        .filter(setting -> setting.number() > 0 && setting.number() < Integer.MAX_VALUE);
  }

  private static boolean isAboveLimit(
      Setting preset, PartitionLine partition, Config config, Findings findings) {
    Optional<Setting> max =
        memory("Max", partition, config)
            .filter(
                limit -> isPerCpu(limit) == isPerCpu(preset) && limit.number() < preset.number());
    max.ifPresent(
        limit ->
            findings
                .warning(NAME, preset.span(), preset + " is above " + limit)
                .fix("lower the default to the limit"));
    return max.isPresent();
  }

  private static boolean isAboveNode(Setting preset, PartitionLine partition, Findings findings) {
    for (NodeLine line : partition.nodeLines()) {
      long usable = line.spec().memoryMb() - line.spec().settings().number("MemSpecLimit", 0);
      long shares = isPerCpu(preset) ? line.spec().geometry().cpus() : 1;
      if (usable > 1 && preset.number() * shares > usable) {
        findings
            .warning(NAME, preset.span(), preset + " is more than " + line + " can give")
            .label(
                "a job for the whole node asks for "
                    + preset.number() * shares
                    + " of "
                    + usable
                    + " MB")
            .fix("lower it to " + usable / shares + ", for all or in partition " + partition);
        return true;
      }
    }
    return false;
  }

  private static boolean isPerCpu(Setting memory) {
    return memory.key().name().endsWith("CPU");
  }
}
