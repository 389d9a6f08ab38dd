package org.slurmtwin.simulator.controller.accounting;

import com.google.common.base.Ascii;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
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

  private final Table<String, String, Integer> gres = HashBasedTable.create();

  /** Takes a name in lower case, such as {@code gres/gpu:a100} or {@code license/matlab}. */
  public int of(String resource) {
    Integer index = indexes.get(resource);
    return index != null ? index : indexes.computeIfAbsent(resource, unused -> indexes.size());
  }

  /** The index of {@code gres/NAME:TYPE}, or of {@code gres/NAME} if the type is empty. */
  public int ofGres(String name, String type) {
    Integer index = gres.get(name, type);
    if (index == null) {
      index = of("gres/" + name + (type.isEmpty() ? "" : ":" + Ascii.toLowerCase(type)));
      gres.put(name, type, index);
    }
    return index;
  }
}
