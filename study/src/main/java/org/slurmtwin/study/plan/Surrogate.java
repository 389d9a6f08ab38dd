package org.slurmtwin.study.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.slurmtwin.study.Space;

/**
 * A guess at any figure of every candidate, from the candidates that were played: a Gaussian
 * process with a Matérn 3/2 kernel (Rasmussen and Williams, Gaussian Processes for Machine
 * Learning, algorithm 2.1). The Cholesky factor grows by a row with each point.
 */
final class Surrogate {
  /** How far a figure is taken to stay alike, where an axis is 1 long. */
  private static final double REACH = 1.2;

  private static final double NOISE = 1e-4;

  private final List<List<Integer>> candidates;
  private final int[] lengths;
  private final boolean[] ordered;
  private final List<Integer> played = new ArrayList<>();
  private final List<Double> diagonal = new ArrayList<>();

  /** For each point played: its column of the factor, carried on over all candidates. */
  private final List<double[]> columns = new ArrayList<>();

  private final double[] variance;

  /** A guess for each candidate, and the factor that turns its variance into the figure's own. */
  final class Guess {
    final double[] mean = new double[candidates.size()];
    private double scale;

    double deviation(int candidate) {
      return Math.sqrt(scale * Math.max(0, variance[candidate])) + 1e-9;
    }
  }

  Surrogate(Space space, List<List<Integer>> candidates) {
    this.candidates = candidates;
    lengths = IntStream.range(0, space.axes().size()).map(space::length).toArray();
    ordered = new boolean[lengths.length];
    for (int i = 0; i < ordered.length; i++) {
      ordered[i] =
          space.axes().get(i).values().stream().allMatch(value -> value.matches("-?\\d.*"));
    }
    variance = new double[candidates.size()];
    Arrays.fill(variance, 1);
  }

  private double likeness(List<Integer> a, List<Integer> b) {
    double squares = 0;
    for (int i = 0; i < lengths.length; i++) {
      int steps = a.get(i) - b.get(i);
      double apart = steps == 0 ? 0 : ordered[i] ? steps / (lengths[i] - 1.0) : REACH;
      squares += apart * apart;
    }
    double distance = Math.sqrt(3 * squares) / REACH;
    return (1 + distance) * StrictMath.exp(-distance);
  }

  void add(int candidate) {
    double pivot = Math.sqrt(Math.max(0, variance[candidate]) + NOISE);
    double[] column = new double[variance.length];
    Arrays.setAll(column, i -> likeness(candidates.get(i), candidates.get(candidate)));
    for (double[] earlier : columns) {
      double weight = earlier[candidate];
      for (int i = 0; i < column.length; i++) {
        column[i] -= weight * earlier[i];
      }
    }
    for (int i = 0; i < column.length; i++) {
      column[i] /= pivot;
      variance[i] -= column[i] * column[i];
    }
    columns.add(column);
    diagonal.add(pivot);
    played.add(candidate);
  }

  /** From 0 for a candidate that was played to 1 for one that is like none of them. */
  double novelty(int candidate) {
    return variance[candidate];
  }

  /** Takes the figure's value at each point played, in the order in which they were added. */
  Guess guess(double[] values) {
    var guess = new Guess();
    Arrays.fill(guess.mean, Arrays.stream(values).average().orElse(0));
    for (int k = 0; k < values.length; k++) {
      double surprise = (values[k] - guess.mean[played.get(k)]) / diagonal.get(k);
      double[] column = columns.get(k);
      for (int i = 0; i < column.length; i++) {
        guess.mean[i] += surprise * column[i];
      }
      guess.scale += surprise * surprise / values.length;
    }
    return guess;
  }
}
