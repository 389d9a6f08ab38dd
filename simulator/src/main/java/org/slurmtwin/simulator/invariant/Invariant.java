package org.slurmtwin.simulator.invariant;

import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.result.Summary;

/**
 * Something that must hold in a run. {@link Invariants} has the built-in ones.
 *
 * @param checks makes a fresh check for each run
 */
public record Invariant(String name, Function<Scenario, Check> checks) {
  /** Must hold after every event. */
  public static Invariant always(String name, Predicate<RunState> holds) {
    Check check =
        (event, state) -> {
          if (!holds.test(state)) {
            throw new Breach("", "it stopped holding");
          }
        };
    return new Invariant(name, scenario -> check);
  }

  /** Must hold of the finished run's figures. */
  public static Invariant atEnd(String name, Predicate<Summary> holds) {
    Check check =
        Check.atEnd(
            (summary, state) -> {
              if (!holds.test(summary)) {
                throw new Breach("", "it does not hold of the finished run");
              }
            });
    return new Invariant(name, scenario -> check);
  }

  /**
   * Reads a bound on one of summary.json's figures, such as {@code p95_wait_s < 10m}.
   *
   * @throws IllegalArgumentException if the text is no such bound
   */
  public static Invariant goal(String text) {
    Check check = Check.atEnd(Goal.parse(text)::judge);
    return new Invariant(text.strip(), scenario -> check);
  }
}
