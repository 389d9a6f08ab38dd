package org.slurmtwin.simulator.controller.state;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The partitions of the present configuration. */
public final class Partitions {
  private final Map<String, PartitionRecord> byName = new LinkedHashMap<>();
  private final List<String> byDefault;

  public Partitions(NodeTable table, PreemptConfig preempt) {
    for (Partition partition : table.cluster().partitions()) {
      byName.put(partition.name(), new PartitionRecord(table, partition, byName.size(), preempt));
    }
    byDefault = table.cluster().defaultPartition().map(Partition::name).stream().toList();
  }

  public int size() {
    return byName.size();
  }

  public Collection<PartitionRecord> all() {
    return byName.values();
  }

  public @Nullable PartitionRecord named(String name) {
    return byName.get(name);
  }

  public List<String> askedBy(JobRequest request) {
    return request.partitions().isEmpty() ? byDefault : request.partitions();
  }
}
