package org.slurmtwin.simulator.controller.accounting;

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

  /** Takes a name in lower case, such as {@code gres/gpu:a100} or {@code license/matlab}. */
  public int of(String resource) {
    return indexes.computeIfAbsent(resource, unused -> indexes.size());
  }
}
