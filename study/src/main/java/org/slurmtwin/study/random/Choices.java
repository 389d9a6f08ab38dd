package org.slurmtwin.study.random;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Where a generator gets its decisions. A lower answer always gives the simpler thing, so whoever
 * shrinks the answers shrinks what is made of them.
 */
@FunctionalInterface
public interface Choices {
  /** Returns a number from 0 to {@code bound - 1}. */
  int below(int bound);

  static Choices seeded(long seed) {
    return new SplittableRandom(seed).split()::nextInt;
  }

  /** Both ends are included. */
  default int between(int least, int most) {
    return least + below(Math.max(0, most - least) + 1);
  }

  /** True about once in {@code times}. */
  default boolean onceIn(int times) {
    return below(times) == times - 1;
  }

  default <T> T among(List<T> options) {
    return options.get(below(options.size()));
  }

  default String among(String... options) {
    return options[below(options.length)];
  }
}
