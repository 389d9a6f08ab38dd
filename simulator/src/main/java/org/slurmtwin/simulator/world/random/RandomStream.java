package org.slurmtwin.simulator.world.random;

/**
 * Seeded chance with no state: a draw depends only on the seed, its subject, its source and its
 * number. So two variants of a scenario see the same boots and faults.
 */
public record RandomStream(long key) {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  /** Returns the stream of a node, a job or a source of chance. */
  public RandomStream of(String subject) {
    long hash = key;
    for (int i = 0; i < subject.length(); i++) {
      hash = mix(hash + GOLDEN * (subject.charAt(i) + 1));
    }
    return new RandomStream(hash);
  }

  /** Returns a number above 0 and below 1. */
  public double roll(Enum<?> source, long number) {
    return roll(number + ((long) source.name().hashCode() << 32));
  }

  public double roll(long number) {
    return ((mix(key + GOLDEN * (number + 1)) >>> 12) + 0.5) / (1L << 52);
  }

  /** The finalizer of SplitMix64 (Steele, Lea and Flood, 2014). */
  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
