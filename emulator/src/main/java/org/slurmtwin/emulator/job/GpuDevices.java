package org.slurmtwin.emulator.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Numbers a job's GPUs where the scheduler only counts them: the lowest that are free. */
final class GpuDevices {
  private final Map<String, BitSet> taken = new HashMap<>();

  List<Integer> take(String node, JobResources allocation, int position) {
    List<Integer> indexes = new ArrayList<>(allocation.gpuIndexes(position));
    while (indexes.size() < allocation.gpus(position)) {
      BitSet used = taken.computeIfAbsent(node, name -> new BitSet());
      int free = used.nextClearBit(0);
      used.set(free);
      indexes.add(free);
    }
    return indexes;
  }

  void release(List<StepNode> nodes) {
    for (StepNode node : nodes) {
      BitSet used = taken.get(node.name());
      if (used != null) {
        node.gpus().forEach(used::clear);
      }
    }
  }
}
