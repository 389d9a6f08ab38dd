package org.slurmtwin.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.AbstractAssert;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.study.search.FaultSearch;
import org.slurmtwin.study.search.Finding;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.replay.ReplayableFailure;

/**
 * Plays a trial. A failure has the seed, the last events and a saved scenario, in any framework.
 */
public final class TrialAssert extends AbstractAssert<TrialAssert, Trial> {
  TrialAssert(Trial trial) {
    super(trial, TrialAssert.class);
  }

  /** The built-in invariants and these hold in a run of the trial as it is. */
  @CanIgnoreReturnValue
  public TrialAssert keepsInvariants(Invariant... own) {
    return keepsOnly(Invariants.all(own));
  }

  @CanIgnoreReturnValue
  public TrialAssert keepsOnly(List<Invariant> invariants) {
    List<Violation> violations = actual.check(invariants);
    if (!violations.isEmpty()) {
      throw ReplayableFailure.of(violations, actual);
    }
    return this;
  }

  /** Each goal bounds a figure of summary.json, as in {@code p95_wait_s < 10m}. */
  @CanIgnoreReturnValue
  public TrialAssert meets(String... goals) {
    return keepsInvariants(Arrays.stream(goals).map(Invariant::goal).toArray(Invariant[]::new));
  }

  /**
   * The same as {@link #keepsInvariants} under that many schedules of faults. Failures are shrunk.
   */
  @CanIgnoreReturnValue
  public TrialAssert survivesFaults(int trials, Invariant... own) {
    List<Finding> findings =
        FaultSearch.of(actual).invariants(Invariants.all(own)).trials(trials).run().findings();
    if (!findings.isEmpty()) {
      throw ReplayableFailure.of(
          findings.stream()
              .map(it -> new ReplayableFailure.Case(it.toString(), it.trial()))
              .toList(),
          null);
    }
    return this;
  }
}
