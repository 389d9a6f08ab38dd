package org.slurmtwin.conf.resolve;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;

/**
 * A PartitionName line.
 *
 * @param nodeLines the lines that define its nodes
 * @param nodeSets the sets that it names
 */
public record PartitionLine(
    Entry entry, Partition partition, List<NodeLine> nodeLines, List<String> nodeSets) {
  public Fields fields() {
    return entry.fields();
  }

  public Settings settings() {
    return partition.settings();
  }

  @Override
  public String toString() {
    return Findings.brief(partition.name());
  }
}
