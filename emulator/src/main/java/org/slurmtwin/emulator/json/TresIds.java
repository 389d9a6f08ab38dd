package org.slurmtwin.emulator.json;

import static java.util.Comparator.comparingInt;
import static org.slurmtwin.io.JsonWriter.object;

import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.Cluster;

/** The database's numbers for trackable resources. */
final class TresIds {
  private final Map<String, Integer> ids;

  TresIds(Cluster cluster) {
    ids = TresAmounts.idsIn(cluster);
  }

  /** 0 for a resource that the database does not track. */
  private int id(String name) {
    return ids.getOrDefault(name, 0);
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
