package org.slurmtwin.cloud.guard;

import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** What one pass leaves for the next, besides a {@link VmRecord} for each VM. */
public final class PassMemory {
  /** The policy's own. */
  public SortedMap<String, Long> notes = new TreeMap<>();

  /** Nodes that left the ordinary course, and have not finished powering down since. */
  public final Set<String> watched = new HashSet<>();

  /** The reasons that the policy has given nodes, which are therefore no person's. */
  public final Set<String> ownReasons = new TreeSet<>();
}
