package org.slurmtwin.topology.placement.cluster;

/** Operations on the node sets that placement takes: bitsets by index, of equal length. */
public final class Bits {
  private static final long DE_BRUIJN = 0x03f79d71b4cb0a89L;
  private static final byte[] BIT_BY_PRODUCT = new byte[Long.SIZE];

  static {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      BIT_BY_PRODUCT[(int) ((DE_BRUIJN << bit) >>> 58)] = (byte) bit;
    }
  }

  private Bits() {}

  public static boolean has(long[] set, int node) {
    return (set[node >> 6] & (1L << node)) != 0;
  }

  public static void add(long[] set, int node) {
    set[node >> 6] |= 1L << node;
  }

  public static void remove(long[] set, int node) {
    set[node >> 6] &= ~(1L << node);
  }

  /** Returns the node for the lowest bit of a word. */
  public static int lowest(int word, long bits) {
    return (word << 6) + lowest(bits);
  }

  /**
   * Returns the lowest set bit; 0 if none is set. Short runs use only the JVM's quick compiler, in
   * which {@link Long#numberOfTrailingZeros} is a chain of branches.
   */
  public static int lowest(long bits) {
    return BIT_BY_PRODUCT[(int) (((bits & -bits) * DE_BRUIJN) >>> 58)];
  }

  /** Returns the first member at or after {@code from}, or -1. */
  public static int next(long[] set, int from) {
    int word = from >> 6;
    if (word >= set.length) {
      return -1;
    }
    long bits = set[word] & (-1L << from);
    while (bits == 0) {
      if (++word == set.length) {
        return -1;
      }
      bits = set[word];
    }
    return lowest(word, bits);
  }

  /** Returns the bits of a word that lie in a range, which must touch that word. */
  public static long within(int word, int from, int to) {
    long bits = word == from >> 6 ? -1L << from : -1L;
    return word == (to - 1) >> 6 ? bits & (-1L >>> -to) : bits;
  }

  public static void addRange(long[] set, int from, int to) {
    int first = from >> 6;
    int last = (to - 1) >> 6;
    if (first == last) {
      set[first] |= (-1L << from) & (-1L >>> -to);
      return;
    }
    set[first] |= -1L << from;
    for (int word = first + 1; word < last; word++) {
      set[word] = -1L;
    }
    set[last] |= -1L >>> -to;
  }

  /** Returns 1 if any bit is set, else 0. */
  static long any(long bits) {
    return (bits | -bits) >>> 63;
  }

  public static int[] toArray(long[] set) {
    int[] nodes = new int[count(set)];
    for (int word = 0, at = 0; at < nodes.length; word++) {
      for (long rest = set[word]; rest != 0; rest &= rest - 1) {
        nodes[at++] = lowest(word, rest);
      }
    }
    return nodes;
  }

  public static int count(long[] set) {
    int count = 0;
    for (long bits : set) {
      count += Long.bitCount(bits);
    }
    return count;
  }

  public static boolean containsAll(long[] set, long[] others) {
    for (int word = 0; word < set.length; word++) {
      if ((others[word] & ~set[word]) != 0) {
        return false;
      }
    }
    return true;
  }

  public static boolean overlap(long[] set, long[] others) {
    for (int word = 0; word < set.length; word++) {
      if ((others[word] & set[word]) != 0) {
        return true;
      }
    }
    return false;
  }

  public static void copy(long[] from, long[] to) {
    System.arraycopy(from, 0, to, 0, to.length);
  }

  public static void addAll(long[] set, long[] others) {
    for (int word = 0; word < set.length; word++) {
      set[word] |= others[word];
    }
  }

  public static void retainAll(long[] set, long[] others) {
    for (int word = 0; word < set.length; word++) {
      set[word] &= others[word];
    }
  }

  public static void removeAll(long[] set, long[] others) {
    for (int word = 0; word < set.length; word++) {
      set[word] &= ~others[word];
    }
  }

  public static void set(long[] set, int node, boolean member) {
    set[node >> 6] = member ? set[node >> 6] | 1L << node : set[node >> 6] & ~(1L << node);
  }

  public static boolean isEmpty(long[] set) {
    return next(set, 0) < 0;
  }
}
