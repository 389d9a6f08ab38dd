package org.slurmtwin.study.report;

/**
 * Quantities that rise and fall in steps, kept as their means over equal slices of time. Steps may
 * come in any order, and the slices widen as the run grows, so memory stays fixed.
 */
final class Levels {
  private static final int USUAL_SLICES = 1024;

  private final int slices;

  /** By quantity and slice: the sum of its steps, and of each step times its second. */
  private final double[][] steps;

  private final double[][] moments;
  private int widthBits;

  Levels(int quantities) {
    this(quantities, USUAL_SLICES);
  }

  Levels(int quantities, int slices) {
    this.slices = slices;
    steps = new double[quantities][slices];
    moments = new double[quantities][slices];
  }

  void step(int quantity, long time, double change) {
    long second = Math.max(0, time);
    cover(second);
    int slice = (int) (second >> widthBits);
    steps[quantity][slice] += change;
    moments[quantity][slice] += change * (double) second;
  }

  void hold(int quantity, long from, long to, double amount) {
    if (from < to) {
      step(quantity, from, amount);
      step(quantity, to, -amount);
    }
  }

  private void cover(long second) {
    for (; second >> widthBits >= slices; widthBits++) {
      for (int quantity = 0; quantity < steps.length; quantity++) {
        halve(steps[quantity]);
        halve(moments[quantity]);
      }
    }
  }

  private void halve(double[] sums) {
    for (int i = 0; i < slices; i++) {
      sums[i] = 2 * i < slices ? sums[2 * i] + sums[2 * i + 1] : 0;
    }
  }

  /** The seconds in a slice, for a run that ends then. */
  long width(long end) {
    cover(end);
    return 1L << widthBits;
  }

  /** Returns the mean in each slice; the last one stops at the end. */
  double[] means(int quantity, long end) {
    long width = width(end);
    double[] means = new double[(int) Math.max(1, (end + width - 1) / width)];
    double level = 0;
    for (int i = 0; i < means.length; i++) {
      double stop = (double) Math.min(Math.max(1, end), (i + 1) * width);
      double late = steps[quantity][i] * stop - moments[quantity][i];
      means[i] = level + late / (stop - (double) (i * width));
      level += steps[quantity][i];
    }
    return means;
  }
}
