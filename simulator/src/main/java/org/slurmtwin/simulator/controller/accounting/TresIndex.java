package org.slurmtwin.simulator.controller.accounting;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.Map;

/** Numbers the trackable resources by name, so that amounts can be kept in arrays. */
public final class TresIndex {
  public static final int CPU = 0;
  public static final int MEM = 1;
  public static final int NODE = 2;
  public static final int BILLING = 3;

  private final Map<String, Integer> indexes =
      new HashMap<>(Map.of("cpu", CPU, "mem", MEM, "node", NODE, "billing", BILLING));

  /** By name, then type. */
  private final Map<String, Map<String, Integer>> gres = new HashMap<>();

  /** Takes a name in lower case, such as {@code gres/gpu:a100} or {@code license/matlab}. */
  public int of(String resource) {
    Integer index = indexes.get(resource);
    return index != null ? index : indexes.computeIfAbsent(resource, unused -> indexes.size());
  }

  /** The index of {@code gres/NAME:TYPE}, or of {@code gres/NAME} if the type is empty. */
  public int ofGres(String name, String type) {
    Map<String, Integer> byType = gres.computeIfAbsent(name, unused -> new HashMap<>());
    Integer index = byType.get(type);
    if (index == null) {
      index = of("gres/" + name + (type.isEmpty() ? "" : ":" + Ascii.toLowerCase(type)));
      byType.put(type, index);
    }
    return index;
  }
}
