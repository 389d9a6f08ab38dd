package org.slurmtwin.benchmarks.sites;

import org.apache.commons.math3.random.MersenneTwister;

/**
 * The numbers that Python's {@code random.Random(seed)} draws. The times of release 0.1, which
 * tools/speed compares with, were measured on jobs drawn from that sequence.
 */
final class PythonRandom {
  private final MersenneTwister twister;

  PythonRandom(int seed) {
    twister = new MersenneTwister(new int[] {seed});
  }

  /** Returns a number from 0 up to 1, of 53 random bits. */
  double next() {
    return (((long) bits(27) << 26) + bits(26)) * 0x1p-53;
  }

  double uniform(double least, double most) {
    return least + (most - least) * next();
  }

  int below(int bound) {
    int drawn;
    do {
      drawn = bits(Integer.SIZE - Integer.numberOfLeadingZeros(bound));
    } while (drawn >= bound);
    return drawn;
  }

  int oneOf(int... values) {
    return values[below(values.length)];
  }

  /** Draws the normal variate by Kinderman and Monahan's ratio of uniforms. */
  double logNormal(double median, double sigma) {
    while (true) {
      double u = next();
      double v = 1 - next();
      double normal = Math.sqrt(8 / Math.E) * (u - 0.5) / v;
      if (normal * normal / 4 <= -Math.log(v)) {
        return Math.exp(Math.log(median) + normal * sigma);
      }
    }
  }

  private int bits(int count) {
    return twister.nextInt() >>> (Integer.SIZE - count);
  }
}
