package org.slurmtwin.cloud.aws;

import java.util.Set;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Plan;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;

/**
 * ParallelCluster's resume program and its daemon clustermgtd, weak spots included. A node that
 * {@code SuspendExcNodes} lists is static, and a group of nodes is a compute resource.
 *
 * @param bootstrapSeconds how long a static node's new instance has to join
 */
public record Clustermgtd(ScalingStrategy strategy, long bootstrapSeconds) implements Autoscaler {
  static final long BOOTSTRAP_TIMEOUT = 2100;
  private static final long PERIOD = 60;

  /** What happens to a job of several nodes for which only some instances can be had. */
  public enum ScalingStrategy {
    /** It gets none. */
    ALL_OR_NOTHING,
    /** It gets those, and they idle once it is requeued. */
    BEST_EFFORT
  }

  /** With ParallelCluster's defaults. */
  public Clustermgtd() {
    this(ScalingStrategy.ALL_OR_NOTHING);
  }

  public Clustermgtd(ScalingStrategy strategy) {
    this(strategy, BOOTSTRAP_TIMEOUT);
  }

  @Override
  public boolean savesNotes() {
    return false;
  }

  @Override
  public Safeguards safeguards() {
    return Safeguards.NONE;
  }

  @Override
  public Decision decide(Observation observed, long now) {
    var plan = new Plan(observed);
    var launches = new Launches(observed, plan, strategy == ScalingStrategy.ALL_OR_NOTHING, now);
    var protectedMode = new ProtectedMode(observed, plan);
    launches.followUp();
    // The suspend program deletes nothing: the daemon's next round does.
    for (Request request : observed.requests()) {
      switch (request.kind()) {
        case RESUME -> launches.launch(request.nodes());
        case SUSPEND -> request.nodes().forEach(protectedMode::suspended);
        case RESUME_FAIL ->
            request.nodes().stream()
                .filter(node -> observed.vm(node).isPresent())
                .forEach(protectedMode::bootstrapFailed);
        case RETRY_FAILED -> {}
      }
    }
    Set<String> launching = launches.touched();
    plan.inRounds(
        now,
        PERIOD,
        round -> new ClusterRound(observed, round, launching, bootstrapSeconds, now).play());
    return plan.finish();
  }
}
