package org.slurmtwin.study;

import java.util.Arrays;
import org.slurmtwin.study.internal.Words;

/**
 * A mean over replicates.
 *
 * @param margin half the width of its 95% confidence interval; infinite with one replicate
 */
public record Estimate(double mean, double margin) {
  private static final double Z = 1.959964;

  /** Student's t for 95%, by degrees of freedom from 1. */
  private static final double[] T = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};

  static Estimate of(double... values) {
    int count = values.length;
    double mean = Arrays.stream(values).average().orElse(Double.NaN);
    if (count < 2) {
      return new Estimate(mean, Double.POSITIVE_INFINITY);
    } else if (Arrays.stream(values).allMatch(value -> value == values[0])) {
      return new Estimate(values[0], 0);
    }
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    return new Estimate(mean, t(count - 1) * Math.sqrt(squares / (count - 1) / count));
  }

  /** Past the table, three terms of the expansion in Abramowitz and Stegun, 26.7.5. */
  private static double t(int freedom) {
    if (freedom <= T.length) {
      return T[freedom - 1];
    }
    double square = Z * Z;
    double first = (square + 1) / 4;
    double second = ((5 * square + 16) * square + 3) / 96;
    double third = (((3 * square + 19) * square + 17) * square - 15) / 384;
    return Z * (1 + (first + (second + third / freedom) / freedom) / freedom);
  }

  /** Whether there were replicates enough for an interval. One seed tests nothing. */
  public boolean isTested() {
    return Double.isFinite(margin);
  }

  /** Whether the interval holds zero, so that a difference may be no more than noise. */
  public boolean includesZero() {
    return !(Math.abs(mean) > margin);
  }

  /** Returns text such as {@code 12.5 min ± 40 s}, in the unit of the named figure. */
  public String toString(String figure) {
    boolean spread =
        Double.isFinite(margin) && !Words.value(figure, margin).equals(Words.value(figure, 0));
    return Words.value(figure, mean) + (spread ? " ± " + Words.value(figure, margin) : "");
  }
}
