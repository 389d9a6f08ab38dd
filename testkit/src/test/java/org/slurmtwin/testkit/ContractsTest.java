package org.slurmtwin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.aws.Clustermgtd;
import org.slurmtwin.cloud.gcp.Slurmsync;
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

  private static AutoscalerContract contractOf(Autoscaler autoscaler) {
    return new AutoscalerContract() {
      @Override
      protected Autoscaler autoscaler() {
        return autoscaler;
      }
    };
  }

  /** docs/clouds.md gives these failures, which are the products' own. */
  @Test
  void clustermgtdAndSlurmsyncFallShortOnlyWhereTheirProductsDo() {
    AutoscalerContract aws = contractOf(new Clustermgtd());
    AutoscalerContract gcp = contractOf(new Slurmsync());

    for (AutoscalerContract contract : List.of(aws, gcp)) {
      contract.startsVmsForJobsAndStopsThemAfterwards();
      contract.startsWhatTheQuotaAllows();
      contract.outlastsAStockOut();
      contract.triesAFailedDeletionAgain();
      contract.bringsBackANodeWhoseVmVanished();
    }
    aws.tellsSlurmOfAFailedBoot();
    assertThatThrownBy(gcp::tellsSlurmOfAFailedBoot)
        .hasMessageContaining("failures-reported (failed boot)");
    assertThat(brokenByRandomFaults(aws))
        .containsExactly("vms-in-use-stay (forgotten job)", "vms-in-use-stay (set aside)");
    assertThat(brokenByRandomFaults(gcp))
        .containsExactly("vms-in-use-stay (forgotten job)", "failures-reported (failed boot)");
  }

  private static List<String> brokenByRandomFaults(AutoscalerContract contract) {
    String message = catchThrowable(contract::survivesRandomFaults).getMessage();
    return Pattern.compile("(?m)^(.+) broke at ")
        .matcher(message)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void azslurmFallsShort() {
    AutoscalerContract contract = contractOf(Autoscaler.azslurm());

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
