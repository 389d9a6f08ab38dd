package org.slurmtwin.emulator.view;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.state.PartitionRecord;

/** Adds resources up, and keeps those that AccountingStorageTRES tracks. */
final class TrackedTres {
  private final Settings tracked;
  private final Map<String, Long> amounts = new HashMap<>();

  TrackedTres(Cluster cluster) {
    tracked = cluster.settings().options("AccountingStorageTRES");
  }

  void add(String name, long amount) {
    amounts.merge(name, amount, Long::sum);
  }

  void add(Gres gres, long times) {
    add("gres/" + gres.name(), gres.count() * times);
    if (!gres.type().isEmpty()) {
      add("gres/" + gres.name() + ":" + Ascii.toLowerCase(gres.type()), gres.count() * times);
    }
  }

  void add(NodeSpec node) {
    add("cpu", node.geometry().cpus());
    add("mem", node.memoryMb());
    node.gres().forEach(gres -> add(gres, 1));
  }

  long get(String name) {
    return amounts.getOrDefault(name, 0L);
  }

  long billedIn(@Nullable PartitionRecord partition) {
    return partition == null ? get("cpu") : partition.billing.of(this::get);
  }

  TresAmounts total() {
    return new TresAmounts(
        Maps.filterKeys(amounts, name -> !name.contains("/") || tracked.has(name)));
  }
}
