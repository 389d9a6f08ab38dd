package org.slurmtwin.simulator.invariant;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The built-in invariants. */
public final class Invariants {
  public static final Invariant NOTHING_OVER_ALLOCATED =
      new Invariant("nothing-over-allocated", scenario -> new NothingOverAllocated());
  public static final Invariant NO_JOB_LOST = new Invariant("no-job-lost", NoJobLost::new);
  public static final Invariant LEGAL_NODE_STATES =
      new Invariant("legal-node-states", scenario -> new LegalNodeStates());
  public static final Invariant QUOTA_KEPT =
      new Invariant("quota-kept", scenario -> new QuotaKept());
  public static final Invariant BILL_ADDS_UP = new Invariant("bill-adds-up", BillAddsUp::new);
  public static final Invariant JOBS_END = new Invariant("jobs-end", JobsEnd::new);
  public static final Invariant IDLE_VMS_GO = new Invariant("idle-vms-go", IdleVmsGo::new);

  /** It is asked only of an autoscaler. */
  public static final Invariant VMS_IN_USE_STAY =
      new Invariant(
          "vms-in-use-stay",
          scenario ->
              scenario.cloud().autoscaler().isPresent()
                  ? new VmsInUseStay()
                  : (event, state) -> {});

  /** Slurm hears of a failed VM within five minutes. It is asked only of an autoscaler. */
  public static final Invariant FAILURES_REPORTED =
      new Invariant(
          "failures-reported",
          scenario ->
              scenario.cloud().autoscaler().isPresent()
                  ? new FailuresReported(Duration.ofMinutes(5))
                  : (event, state) -> {});

  private Invariants() {}

  /** What holds at every moment, so also in a run that is cut short. */
  public static List<Invariant> safety() {
    return List.of(
        NOTHING_OVER_ALLOCATED,
        NO_JOB_LOST,
        LEGAL_NODE_STATES,
        QUOTA_KEPT,
        BILL_ADDS_UP,
        VMS_IN_USE_STAY);
  }

  /** What must happen in time. A run that {@code until} cuts short may end with work undone. */
  private static List<Invariant> liveness() {
    return List.of(JOBS_END, IDLE_VMS_GO, FAILURES_REPORTED);
  }

  /** Safety, liveness, and then your own. */
  public static List<Invariant> all(Invariant... own) {
    return Stream.of(safety(), liveness(), List.of(own)).flatMap(List::stream).toList();
  }
}
