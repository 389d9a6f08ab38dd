package org.slurmtwin.emulator.view;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Builds the views of nodes, and keeps what changes only with the configuration. */
final class NodeViews {
  private final NodeTable table;
  private final List<List<String>> partitions = new ArrayList<>();
  private final Map<String, List<String>> states = new HashMap<>();

  NodeViews(NodeTable table) {
    this.table = table;
    for (int node = 0; node < table.size(); node++) {
      partitions.add(new ArrayList<>(1));
    }
    for (Partition partition : table.cluster().partitions()) {
      for (int node : table.indexesOf(partition.nodes())) {
        partitions.get(node).add(partition.name());
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // each change of the configuration makes a new table
  boolean isOf(NodeTable present) {
    return table == present;
  }

  List<NodeView> all(ControllerRecords records, long epoch, long now) {
    Map<Integer, List<Gres>> gres = new HashMap<>();
    ListMultimap<Integer, Integer> gpus = ArrayListMultimap.create();
    int[] cpus = new int[table.size()];
    long[] memoryMb = new long[table.size()];
    // The controller's own counts leave out a node that one job fills.
    for (JobRecord job : records.jobs().all()) {
      if (job.status.state.holdsNodes()) {
        JobResources allocation = job.allocation();
        for (int k = 0; k < allocation.size(); k++) {
          int node = allocation.node(k);
          cpus[node] += job.status.state == JobState.SUSPENDED ? 0 : allocation.cpus(k);
          memoryMb[node] += allocation.memoryMb(k);
          if (!table.spec(node).gres().isEmpty()) {
            gres.computeIfAbsent(node, unused -> new ArrayList<>()).addAll(allocation.gres(k));
            gpus.putAll(node, allocation.gpuIndexes(k));
          }
        }
      }
    }
    NodeStates nodes = records.nodes();
    List<NodeView> all = new ArrayList<>(table.size());
    for (int node = 0; node < table.size(); node++) {
      if (table.exists(node)) {
        NodeSpec spec = table.spec(node);
        String reason = nodes.reason(node);
        long idleSince = nodes.idleSince(node);
        all.add(
            new NodeView(
                node,
                table.name(node),
                spec,
                states.computeIfAbsent(nodes.describe(node), Splitter.on('+')::splitToList),
                partitions.get(node),
                Math.min(cpus[node], spec.geometry().cpus()),
                memoryMb[node],
                used(spec.gres(), gres.getOrDefault(node, List.of())),
                List.copyOf(gpus.get(node)),
                reason,
                reason.isEmpty() ? 0 : epoch + nodes.reasonTime(node),
                !nodes.isIdle(node) ? now : idleSince == EventQueue.NEVER ? 0 : epoch + idleSince));
      }
    }
    return all;
  }

  private static List<Gres> used(List<Gres> configured, List<Gres> held) {
    List<Gres> used = new ArrayList<>(configured.size());
    for (Gres own : configured) {
      long count =
          held.stream()
              .filter(it -> it.name().equals(own.name()) && it.type().equals(own.type()))
              .mapToLong(Gres::count)
              .sum();
      used.add(Gres.of(own.name(), own.type(), count));
    }
    return used;
  }
}
