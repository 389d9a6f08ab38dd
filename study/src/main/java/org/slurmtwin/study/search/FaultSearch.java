package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.study.Runner;

/**
 * Plays a scenario under one seeded schedule of faults after another, and shrinks each distinct
 * failure. The first trial is the scenario as it is. The same seed gives the same trials.
 */
public final class FaultSearch {
  /** Shrinking may overrun the time limit by this share of it. */
  private static final int OVERTIME_DIVISOR = 2;

  private static final int TRIALS_PER_THREAD = 8;

  /** What a search found, each distinct failure once. */
  public record Result(long trials, List<Finding> findings) {
    public Result {
      findings = List.copyOf(findings);
    }
  }

  private final Trial base;
  private List<Invariant> invariants = Invariants.all();
  private FaultMenu menu;
  private long trials = 1000;
  private Optional<Duration> limit = Optional.empty();
  private Consumer<Finding> onFinding = finding -> {};

  private FaultSearch(Trial base) {
    this.base = base;
    menu = FaultMenu.of(base);
  }

  /** By default 1,000 trials, with every kind of fault and every built-in invariant. */
  public static FaultSearch of(Trial base) {
    return new FaultSearch(base);
  }

  /** Takes the place of the built-in ones; {@link Invariants#all} adds yours to them. */
  @CanIgnoreReturnValue
  public FaultSearch invariants(List<Invariant> invariants) {
    this.invariants = List.copyOf(invariants);
    return this;
  }

  @CanIgnoreReturnValue
  public FaultSearch faults(FaultMenu menu) {
    this.menu = menu;
    return this;
  }

  @CanIgnoreReturnValue
  public FaultSearch trials(long trials) {
    checkArgument(trials > 0, "a search needs at least one trial");
    this.trials = trials;
    return this;
  }

  /** Starts no round of trials after this long, and stops shrinking after half as long again. */
  @CanIgnoreReturnValue
  public FaultSearch timeLimit(Duration limit) {
    this.limit = Optional.of(limit);
    return this;
  }

  @CanIgnoreReturnValue
  public FaultSearch onFinding(Consumer<Finding> onFinding) {
    this.onFinding = onFinding;
    return this;
  }

  /** Plays the trials one by one on this thread. An interrupt cancels the search. */
  public Result run() {
    return run(Runner.on(Runnable::run, 1));
  }

  /**
   * Plays the trials side by side, with the same findings. Invariants, autoscalers and policies of
   * your own must then be safe for several threads. A failure is shrunk on this thread.
   */
  public Result run(Runner runner) {
    Stopwatch clock = Stopwatch.createStarted();
    BooleanSupplier mayShrink =
        () -> isWithin(clock, limit.map(it -> it.plus(it.dividedBy(OVERTIME_DIVISOR))));
    Runner.Batch batch =
        runner.begin(
            trials,
            () ->
                limit
                    .map(it -> Comparators.max(Duration.ZERO, it.minus(clock.elapsed())))
                    .orElse(ChronoUnit.FOREVER.getDuration()));
    Map<String, Finding> findings = new LinkedHashMap<>();
    // A round waits for its slowest trial, so each of several threads gets a few.
    int perRound = 1 + TRIALS_PER_THREAD * (runner.threads() - 1);
    long played = 0;
    do {
      long end = Math.min(trials, played + perRound);
      List<Supplier<List<Finding>>> round =
          LongStream.range(played, end)
              .<Supplier<List<Finding>>>mapToObj(index -> () -> play(index))
              .toList();
      played = end;
      for (Finding found : Iterables.concat(batch.run(round))) {
        String signature = found.violation().signature();
        if (!findings.containsKey(signature)) {
          Finding finding = shrunk(found, mayShrink);
          findings.put(signature, finding);
          onFinding.accept(finding);
        }
      }
    } while (played < trials && isWithin(clock, limit));
    batch.end();
    return new Result(played, List.copyOf(findings.values()));
  }

  private List<Finding> play(long index) {
    Trial trial = index == 0 ? base : base.withRandomFaults(menu, base.seed() * 1_000_000 + index);
    return trial.check(invariants).stream()
        .map(violation -> new Finding(trial, violation, index + 1))
        .toList();
  }

  private static boolean isWithin(Stopwatch clock, Optional<Duration> span) {
    return span.isEmpty() || clock.elapsed().compareTo(span.get()) < 0;
  }

  private Finding shrunk(Finding found, BooleanSupplier mayShrink) {
    String signature = found.violation().signature();
    Function<Trial, Optional<Violation>> same =
        trial ->
            trial.check(invariants).stream()
                .filter(it -> it.signature().equals(signature))
                .findFirst();
    Trial small = Shrinker.shrink(found.trial(), trial -> same.apply(trial).isPresent(), mayShrink);
    return same.apply(small).map(it -> new Finding(small, it, found.foundAt())).orElse(found);
  }
}
