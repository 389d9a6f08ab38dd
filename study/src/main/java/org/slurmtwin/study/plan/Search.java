package org.slurmtwin.study.plan;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.Space;

/**
 * Chooses the variants to play. After a spread over the ranges, each is the one with the greatest
 * expected improvement times its chance of meeting the goals (Gardner and others, Bayesian
 * Optimization with Inequality Constraints, 2014). The last few are steps from the best so far.
 */
final class Search {
  private static final int MOST_CANDIDATES = 10_000;

  /** A figure that is far past its limit says no more than one that is some way past it. */
  private static final double FURTHEST = 2;

  private final Space space;
  private final Ranking ranking;
  private final Function<List<List<Integer>>, List<Sample>> player;
  private final List<List<Integer>> candidates;
  private final Surrogate surrogate;
  private final Map<List<Integer>, Sample> played = new LinkedHashMap<>();

  Search(Space space, Ranking ranking, Function<List<List<Integer>>, List<Sample>> player) {
    this.space = space;
    this.ranking = ranking;
    this.player = player;
    candidates = candidates(space);
    surrogate = new Surrogate(space, candidates);
  }

  /** All points, or of a large grid some at random, with the ends of each range well among them. */
  private static List<List<Integer>> candidates(Space space) {
    if (space.size() <= MOST_CANDIDATES) {
      return IntStream.range(0, (int) space.size()).mapToObj(space::point).toList();
    }
    var random = new Random(1);
    Supplier<List<Integer>> draw =
        () ->
            IntStream.range(0, space.axes().size())
                .map(space::length)
                .mapToObj(
                    length ->
                        Ints.constrainToRange(
                            (int) (length * (1.1 * random.nextDouble() - 0.05)), 0, length - 1))
                .toList();
    return Stream.generate(draw).limit(MOST_CANDIDATES).distinct().toList();
  }

  /** Plays at most that many variants, and returns them, the best first. */
  List<Sample> run(int budget) {
    if (budget >= space.size()) {
      play(LongStream.range(0, (long) space.size()).mapToObj(space::point).toList());
    } else {
      spread(Math.min(budget, Math.max(2, Math.min(budget / 3, 2 * space.axes().size() + 1))));
      int guided =
          Math.min(candidates.size(), budget - budget / (space.size() > MOST_CANDIDATES ? 3 : 8));
      while (played.size() < guided) {
        int next = unplayedWithMost(promise());
        surrogate.add(next);
        play(List.of(candidates.get(next)));
      }
      polish(budget);
    }
    return played.values().stream().sorted(ranking.order()).toList();
  }

  private void play(List<List<Integer>> points) {
    Iterator<Sample> samples = player.apply(points).iterator();
    points.forEach(point -> played.put(point, samples.next()));
  }

  private void spread(int count) {
    List<List<Integer>> points = new ArrayList<>();
    for (int next = candidates.size() - 1;
        points.size() < count;
        next = unplayedWithMost(surrogate::novelty)) {
      surrogate.add(next);
      points.add(candidates.get(next));
    }
    play(points);
  }

  private int unplayedWithMost(IntToDoubleFunction merit) {
    int best = -1;
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < candidates.size(); i++) {
      double value = merit.applyAsDouble(i);
      if ((best < 0 || value > most) && !played.containsKey(candidates.get(i))) {
        best = i;
        most = value;
      }
    }
    return best;
  }

  private IntToDoubleFunction promise() {
    List<Surrogate.Guess> excesses = new ArrayList<>();
    excesses.add(guess(sample -> ranking.doesAllJobs(sample) ? -1 : 1));
    for (Goal goal : ranking.goals()) {
      excesses.add(guess(sample -> Math.min(FURTHEST, goal.excess(sample, ranking.baseline()))));
    }
    double worst =
        played.values().stream().mapToDouble(this::level).filter(Double::isFinite).max().orElse(0);
    Surrogate.Guess level = guess(sample -> Double.isFinite(level(sample)) ? level(sample) : worst);
    OptionalDouble best =
        played.values().stream().filter(ranking::accepts).mapToDouble(this::level).min();
    return i -> {
      double promise = 1;
      if (best.isPresent()) {
        double lead = (best.getAsDouble() - level.mean[i]) / level.deviation(i);
        promise = level.deviation(i) * softPlus(lead);
      }
      for (Surrogate.Guess excess : excesses) {
        promise *= chanceBelow(-excess.mean[i] / excess.deviation(i));
      }
      return promise;
    };
  }

  private Surrogate.Guess guess(ToDoubleFunction<Sample> figure) {
    return surrogate.guess(played.values().stream().mapToDouble(figure).toArray());
  }

  private double level(Sample sample) {
    double cushion = Math.abs(ranking.baseline().mean(ranking.objective())) / 100 + 1e-6;
    return StrictMath.log(sample.mean(ranking.objective()) + cushion);
  }

  /** A logistic curve stands in for the normal one; its heavier tails forgive a wrong guess. */
  private static double chanceBelow(double deviations) {
    return 1 / (1 + StrictMath.exp(-1.7 * deviations));
  }

  /** The integral of {@link #chanceBelow}: the expected improvement, in deviations. */
  private static double softPlus(double lead) {
    return lead > 20 ? lead : StrictMath.log1p(StrictMath.exp(1.7 * lead)) / 1.7;
  }

  /** Steps along each axis from the best point: by ever shorter strides, then by longer ones. */
  private void polish(int budget) {
    int longest = IntStream.range(0, space.axes().size()).map(space::length).max().orElse(1);
    int first = space.size() > MOST_CANDIDATES ? Math.max(1, longest / 16) : 1;
    while (played.size() < budget) {
      List<Integer> best =
          Collections.min(played.entrySet(), Map.Entry.comparingByValue(ranking.order())).getKey();
      IntStream strides =
          IntStream.concat(
              IntStream.iterate(first, stride -> stride > 0, stride -> stride / 2),
              IntStream.range(2, longest));
      Optional<List<Integer>> next =
          strides
              .boxed()
              .flatMap(stride -> neighbours(best, (double) stride / longest))
              .filter(point -> !played.containsKey(point))
              .findFirst();
      if (next.isEmpty()) {
        return;
      }
      play(List.of(next.get()));
    }
  }

  private Stream<List<Integer>> neighbours(List<Integer> point, double share) {
    Stream.Builder<List<Integer>> neighbours = Stream.builder();
    for (int direction : new int[] {-1, 1}) {
      for (int axis = 0; axis < point.size(); axis++) {
        int step = direction * (int) Math.max(1, Math.round(share * space.length(axis)));
        List<Integer> moved = new ArrayList<>(point);
        moved.set(axis, Ints.constrainToRange(point.get(axis) + step, 0, space.length(axis) - 1));
        neighbours.add(moved);
      }
    }
    return neighbours.build();
  }
}
