package org.slurmtwin.cloud.gcp;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Plan;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.cloud.Limit;

/**
 * The Cluster Toolkit's resume and suspend programs and its daemon slurmsync, weak spots included.
 * A node that {@code SuspendExcNodes} lists is static, and a partition with {@code PowerDownOnIdle}
 * is exclusive.
 */
public record Slurmsync() implements Autoscaler {
  private static final long PERIOD = 30;
  private static final long YOUNGEST_ORPHAN = 90;
  private static final String NO_QUOTA = "GCP Error: QUOTA_EXCEEDED";
  private static final String NO_CAPACITY = "GCP Error: ZONE_RESOURCE_POOL_EXHAUSTED";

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
    for (Request request : observed.requests()) {
      switch (request.kind()) {
        case RESUME -> resume(observed, plan, request.nodes());
        case SUSPEND, RESUME_FAIL -> request.nodes().forEach(node -> delete(observed, plan, node));
        case RETRY_FAILED -> {}
      }
    }
    List<String> others = new ArrayList<>();
    for (String node : observed.unsettled()) {
      if (observed.vm(node).filter(vm -> vm.status() == Vm.Status.REFUSED).isPresent()) {
        plan.stop(node);
        plan.set(node, State.DOWN, NO_CAPACITY);
      } else {
        others.add(node);
      }
    }
    plan.inRounds(
        now,
        PERIOD,
        round ->
            round.withFallenStaticNodes(others).forEach(node -> sync(observed, round, node, now)));
    return plan.finish();
  }

  /** A VM of the node's name that still exists is no error, so its job waits out ResumeTimeout. */
  private static void resume(Observation observed, Plan plan, List<String> nodes) {
    Set<String> missing = new LinkedHashSet<>();
    nodes.stream().filter(node -> observed.vm(node).isEmpty()).forEach(missing::add);
    for (List<String> job :
        missing.size() > 1 ? observed.configuringJobs() : List.<List<String>>of()) {
      for (List<String> nodeset : plan.byGroup(job.stream().filter(missing::contains).toList())) {
        if (nodeset.size() > 1 && getsOwnPlacement(observed, nodeset.get(0))) {
          nodeset.forEach(missing::remove);
          if (!plan.startWithinLimits(nodeset, true).isEmpty()) {
            nodeset.forEach(node -> plan.set(node, State.DOWN, NO_QUOTA));
          }
        }
      }
    }
    plan.startWithinLimits(List.copyOf(missing), false)
        .forEach(node -> plan.set(node, State.DOWN, NO_QUOTA));
  }

  /** Only an exclusive job's own placement group is asked for whole. */
  private static boolean getsOwnPlacement(Observation observed, String node) {
    return observed.group(node).offers().get(0).limits().stream()
            .anyMatch(limit -> limit.scope() == Limit.Scope.PLACEMENT_GROUP)
        && observed.partitions().stream()
            .anyMatch(
                partition -> partition.powersDownOnIdle() && partition.nodes().contains(node));
  }

  private static void sync(Observation observed, Plan plan, String node, long now) {
    SlurmNode slurm = observed.slurm(node);
    Vm vm = observed.vm(node).orElse(null);
    if (vm == null) {
      syncUnbacked(observed, plan, node, slurm);
    } else if ((slurm.is(Flag.POWERED_DOWN) || slurm.is(Flag.ABSENT)) && !vm.keepAlive()) {
      if (now - vm.createdAt() >= YOUNGEST_ORPHAN) {
        delete(observed, plan, node);
      } else {
        plan.wakeAt(vm.createdAt() + YOUNGEST_ORPHAN);
      }
    }
  }

  /** The first rule that fits ends the node's turn. */
  private static void syncUnbacked(Observation observed, Plan plan, String node, SlurmNode slurm) {
    boolean down = slurm.is(Flag.DOWN);
    if (slurm.is(Flag.POWERING_UP) || slurm.is(Flag.ABSENT) || slurm.is(Flag.FUTURE)) {
      return;
    } else if (slurm.is(Flag.POWERING_DOWN) || (down && slurm.is(Flag.POWERED_DOWN))) {
      plan.set(node, State.RESUME, "");
    } else if (slurm.is(Flag.POWERED_DOWN)) {
      if (observed.isExcluded(node)) {
        plan.set(node, State.POWER_UP, "");
      }
    } else if (!down && (slurm.is(Flag.COMPLETING) || !slurm.is(Flag.POWER_DOWN))) {
      plan.set(node, State.DOWN, "Unbacked instance");
    } else if (!slurm.is(Flag.POWER_DOWN)) {
      plan.set(node, State.POWER_DOWN, "");
    }
  }

  private static void delete(Observation observed, Plan plan, String node) {
    if (observed.vm(node).filter(vm -> vm.status() != Vm.Status.STOPPING).isPresent()) {
      plan.stop(node);
    }
  }
}
