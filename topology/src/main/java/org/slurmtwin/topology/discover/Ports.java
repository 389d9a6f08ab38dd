package org.slurmtwin.topology.discover;

import java.util.Arrays;

/**
 * The hosts' ends of a fabric's cables, numbered as they are met, with an index by GUID.
 *
 * <p>A large fabric has a million ports. With an object and a map entry for each, the garbage
 * collector's copying grew faster than the fabric, so they are kept in arrays.
 */
final class Ports {
  /** In place of a port's, a host's or a leaf's number. */
  static final int NONE = -1;

  private static final int FIRST_CAPACITY = 64;

  private long[] guids = new long[FIRST_CAPACITY];
  private int[] hosts = new int[FIRST_CAPACITY];
  private int[] leaves = new int[FIRST_CAPACITY];
  private int count;

  /** Open addressing, at most half full. A slot holds a port's number plus one. */
  private int[] slots = new int[2 * FIRST_CAPACITY];

  int count() {
    return count;
  }

  long guid(int port) {
    return guids[port];
  }

  int host(int port) {
    return hosts[port];
  }

  int leaf(int port) {
    return leaves[port];
  }

  void plug(int port, int leaf) {
    leaves[port] = leaf;
  }

  /** Returns the port with this GUID, or {@link #NONE}. */
  int find(long guid) {
    return slots[slotOf(guid)] - 1;
  }

  /** Adds a port that is on no leaf yet. One whose GUID is {@link Guids#NONE} cannot be found. */
  int add(long guid, int host) {
    if (count == guids.length) {
      grow();
    }
    guids[count] = guid;
    hosts[count] = host;
    leaves[count] = NONE;
    index(count);
    return count++;
  }

  private void grow() {
    guids = Arrays.copyOf(guids, 2 * count);
    hosts = Arrays.copyOf(hosts, 2 * count);
    leaves = Arrays.copyOf(leaves, 2 * count);
    slots = new int[4 * count];
    for (int port = 0; port < count; port++) {
      index(port);
    }
  }

  private void index(int port) {
    if (guids[port] != Guids.NONE) {
      slots[slotOf(guids[port])] = port + 1;
    }
  }

  private int slotOf(long guid) {
    // Fibonacci hashing. A host's GUIDs often differ only in their last three bits, and leaving
    // those out of the product keeps them in one cache line.
    long mixed = (guid >>> 3) * 0x9E3779B97F4A7C15L;
    int mask = slots.length - 1;
    int slot = (int) ((mixed >>> 32) + (guid & 7)) & mask;
    while (slots[slot] != 0 && guids[slots[slot] - 1] != guid) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
