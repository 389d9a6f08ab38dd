package org.slurmtwin.emulator.json;

import static java.util.Comparator.comparingInt;
import static org.slurmtwin.io.JsonWriter.object;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.Cluster;

/** The database's numbers for trackable resources. */
final class TresIds {
  private static final List<String> BUILT_IN =
      List.of("cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages");
  private static final int FIRST_ADDED = 1001;

  private final Map<String, Integer> ids = new LinkedHashMap<>();

  TresIds(Cluster cluster) {
    BUILT_IN.forEach(name -> ids.put(name, ids.size() + 1));
    Set<String> added = cluster.settings().options("AccountingStorageTRES").values().keySet();
    added.forEach(this::id);
    if (added.contains("gres/gpu")) {
      List.of("gres/gpumem", "gres/gpuutil").forEach(this::id);
    }
  }

  private int id(String name) {
    return ids.computeIfAbsent(name, unused -> FIRST_ADDED + ids.size() - BUILT_IN.size());
  }

  /** In the order of their ids. */
  List<String> names() {
    return List.copyOf(ids.keySet());
  }

  /** Takes amounts by names such as {@code cpu} and {@code gres/gpu}. */
  List<Map<String, Object>> list(Map<String, Long> amounts) {
    return amounts.keySet().stream()
        .sorted(comparingInt(this::id))
        .map(name -> item(name, amounts.getOrDefault(name, 0L)))
        .toList();
  }

  Map<String, Object> item(String name, long count) {
    String[] parts = name.split("/", 2);
    return object(
        "type", parts[0], "name", parts.length > 1 ? parts[1] : "", "id", id(name), "count", count);
  }
}
