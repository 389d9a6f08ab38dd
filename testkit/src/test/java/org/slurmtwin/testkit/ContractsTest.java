package org.slurmtwin.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.policy.PoolView;
import org.slurmtwin.simulator.policy.SchedulingPolicy;

class ContractsTest {
  @Nested
  class Resilient extends AutoscalerContract {
    @Override
    protected Autoscaler autoscaler() {
      return Autoscaler.resilient();
    }
  }

  @Nested
  class Easy extends PolicyContract {
    @Override
    protected SchedulingPolicy policy() {
      return SchedulingPolicy.easy();
    }
  }

  @Test
  void azslurmFallsShort() {
    var contract =
        new AutoscalerContract() {
          @Override
          protected Autoscaler autoscaler() {
            return Autoscaler.azslurm();
          }
        };

    contract.startsVmsForJobsAndStopsThemAfterwards();
    assertThatThrownBy(contract::tellsSlurmOfAFailedBoot).hasMessageContaining("failures-reported");
    assertThatThrownBy(contract::triesAFailedDeletionAgain).hasMessageContaining("zombie");
    assertThatThrownBy(contract::startsWhatTheQuotaAllows)
        .hasMessageContaining("requeued for ever");
  }

  @Test
  void aPolicyThatStarvesWideJobsFallsShort() {
    PoolPolicy narrowOnly =
        (view, start) -> {
          int job = view.firstWaiting();
          if (job != PoolView.NONE && view.processors(job) < view.freeProcessors()) {
            start.accept(job);
          }
        };
    var contract =
        new PolicyContract() {
          @Override
          protected SchedulingPolicy policy() {
            return narrowOnly;
          }
        };

    assertThatThrownBy(contract::runsEveryJobAndNeverMoreThanFits)
        .hasMessageContaining("jobs-end (stuck)");
  }
}
