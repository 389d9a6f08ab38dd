package org.slurmtwin.cloud.aws;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Plan;
import org.slurmtwin.cloud.autoscaler.PolicyState;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.SlurmPartition;
import org.slurmtwin.cloud.autoscaler.Vm;

/** One round of clustermgtd. */
final class ClusterRound {
  private static final long HEALTH_TIMEOUT = 180;
  private static final long ORPHAN_TIMEOUT = 300;
  private static final long CAPACITY_TIMEOUT = 600;

  /** By node, since when EC2's status check has failed. */
  private static final String UNHEALTHY = "unhealthy";

  /** By a compute resource's first node, until when it is disabled for want of capacity. */
  private static final String DISABLED = "disabled";

  private final Observation observed;
  private final Plan plan;
  private final PolicyState notes;
  private final ProtectedMode protectedMode;
  private final long bootstrapTimeout;
  private final long now;
  private final Set<String> settled;
  private final List<String> replaced = new ArrayList<>();

  /** {@code launching} are left alone: what is observed of them is out of date. */
  ClusterRound(
      Observation observed, Plan plan, Set<String> launching, long bootstrapTimeout, long now) {
    this.observed = observed;
    this.plan = plan;
    this.bootstrapTimeout = bootstrapTimeout;
    this.now = now;
    notes = plan.notes;
    settled = new HashSet<>(launching);
    protectedMode = new ProtectedMode(observed, plan);
  }

  void play() {
    observed.partitions().stream().filter(SlurmPartition::inactive).forEach(this::clear);
    protectedMode.forgiveRecovered();
    for (String node : notes.subjects(UNHEALTHY)) {
      if (status(node) != Vm.Status.FAILED) {
        notes.remove(UNHEALTHY, node);
      }
    }
    for (String node :
        Iterables.concat(
            plan.withFallenStaticNodes(observed.unsettled()), notes.subjects(Launches.REPLACING))) {
      if (settled.add(node)) {
        maintain(node, observed.slurm(node));
      }
    }
    new Launches(observed, plan, false, now).launch(replaced);
    protectedMode.closeFailingQueues(now);
    notes.subjects(DISABLED).forEach(this::failOver);
  }

  /** A node that is also in an earlier partition belongs to that queue, and is spared. */
  private void clear(SlurmPartition inactive) {
    List<SlurmPartition> earlier =
        observed.partitions().subList(0, observed.partitions().indexOf(inactive));
    for (String node : inactive.nodes().names()) {
      SlurmNode slurm = observed.slurm(node);
      boolean ours =
          slurm.is(Flag.CLOUD) || observed.vm(node).isPresent() || observed.isExcluded(node);
      if (ours
          && earlier.stream().noneMatch(queue -> queue.nodes().contains(node))
          && settled.add(node)) {
        notes.remove(Launches.REPLACING, node);
        terminate(node);
        if (!slurm.isOff() && !slurm.is(Flag.DOWN)) {
          plan.set(node, State.DOWN, "inactive partition");
        }
      }
    }
  }

  private void maintain(String node, SlurmNode slurm) {
    if (slurm.is(Flag.ABSENT)) {
      observed.vm(node).ifPresent(vm -> terminateOrphan(node, vm));
    } else if (notes.has(Launches.REPLACING, node)) {
      checkReplacement(node);
    } else if (!slurm.is(Flag.FUTURE)
        && !slurm.is(Flag.REBOOT_ISSUED)
        && !slurm.is(Flag.REBOOT_REQUESTED)) {
      checkHealth(node, slurm);
      if (observed.isExcluded(node) && !slurm.is(Flag.POWERING_UP)) {
        maintainStatic(node, slurm);
      } else {
        maintainDynamic(node, slurm);
      }
    }
  }

  private void terminateOrphan(String node, Vm vm) {
    if (now - vm.createdAt() >= ORPHAN_TIMEOUT) {
      terminate(node);
    } else {
      plan.wakeAt(vm.createdAt() + ORPHAN_TIMEOUT);
    }
  }

  private void checkHealth(String node, SlurmNode slurm) {
    if (status(node) == Vm.Status.FAILED && slurm.isOn() && !slurm.isClosed()) {
      long since = notes.get(UNHEALTHY, node, now);
      notes.put(UNHEALTHY, node, since);
      if (now - since >= HEALTH_TIMEOUT) {
        plan.set(node, State.DRAIN, "Node failing ec2_health_check");
      } else {
        plan.wakeAt(since + HEALTH_TIMEOUT);
      }
    }
  }

  private void checkReplacement(String node) {
    boolean late = now - notes.get(Launches.REPLACING, node, now) >= bootstrapTimeout;
    boolean lost = status(node) == null || status(node) == Vm.Status.FAILED;
    if (Launches.waitsForOldInstance(notes, node)) {
      terminate(node);
    } else if (late || lost) {
      protectedMode.bootstrapFailed(node);
      replace(node);
    }
  }

  private void maintainStatic(String node, SlurmNode slurm) {
    if (slurm.is(Flag.POWERING_DOWN)) {
      terminate(node);
      plan.wakeAt(now + 60); // Slurm would ignore a new instance until the node is powered down
    } else if (slurm.isOff() || !hasInstance(node) || isOutOfService(slurm)) {
      replace(node);
    }
  }

  private void replace(String node) {
    SlurmNode slurm = observed.slurm(node);
    String reason = "Static node maintenance: unhealthy node is being replaced";
    if (!slurm.is(Flag.DOWN) || !slurm.reason().equals(reason)) {
      plan.set(node, State.DOWN, reason);
    }
    notes.put(Launches.REPLACING, node, now);
    replaced.add(node);
    plan.wakeAt(now + 1);
  }

  private void maintainDynamic(String node, SlurmNode slurm) {
    if (slurm.isOff()) {
      terminate(node);
    }
    if (lacksCapacity(slurm)) {
      String resource = observed.group(node).nodes().get(0);
      notes.put(DISABLED, resource, notes.get(DISABLED, resource, now + CAPACITY_TIMEOUT));
      return;
    }
    boolean leaving = slurm.isOff() || slurm.is(Flag.POWER_DOWN);
    boolean booting = slurm.is(Flag.POWERING_UP) && !slurm.is(Flag.DOWN);
    // An instance whose bootstrap fails terminates itself.
    boolean bootFailed =
        booting
            && !Launches.waitsForOldInstance(notes, node)
            && (!hasInstance(node) || status(node) == Vm.Status.FAILED);
    if (!leaving && (bootFailed || slurm.is(Flag.INVALID_REG))) {
      protectedMode.bootstrapFailed(node);
    }
    if (isOutOfService(slurm)
        || (!leaving && (bootFailed || (slurm.isOn() && !hasInstance(node))))) {
      if (!slurm.isOff()) {
        terminate(node);
      }
      plan.set(node, State.POWER_DOWN_FORCE, "Scheduler health check failed");
    }
  }

  /** Fast fail-over: with a resource's spare nodes down, Slurm turns to the other resources. */
  private void failOver(String resource) {
    long until = notes.get(DISABLED, resource, now);
    for (String node : observed.group(resource).nodes()) {
      SlurmNode slurm = observed.slurm(node);
      if (now >= until && lacksCapacity(slurm)) {
        plan.set(
            node,
            State.POWER_DOWN_FORCE,
            "Enabling node since insufficient capacity timeout expired");
      } else if (now < until
          && slurm.is(Flag.IDLE)
          && slurm.is(Flag.POWERED_DOWN)
          && !slurm.isClosed()) {
        plan.set(
            node,
            State.DOWN,
            Launches.NO_CAPACITY + "Temporarily disabling node due to insufficient capacity");
      }
    }
    if (now >= until) {
      notes.remove(DISABLED, resource);
    }
    plan.wakeAt(Math.max(until, now + 1));
  }

  private static boolean lacksCapacity(SlurmNode slurm) {
    return slurm.is(Flag.DOWN)
        && (slurm.reason().startsWith(Launches.NO_CAPACITY)
            || slurm.reason().startsWith(Launches.NO_SPOT_QUOTA));
  }

  /** Whoever closed the node: clustermgtd does not look at the reason. */
  private static boolean isOutOfService(SlurmNode slurm) {
    if (slurm.is(Flag.POWERING_DOWN)
        || (slurm.is(Flag.POWER_DOWN) && !slurm.is(Flag.POWERED_DOWN))) {
      return false;
    }
    return slurm.is(Flag.DOWN) || (slurm.is(Flag.DRAIN) && !slurm.hasJob());
  }

  private void terminate(String node) {
    if (hasInstance(node) && observed.vm(node).filter(Vm::keepAlive).isEmpty()) {
      plan.stop(node);
    }
  }

  private boolean hasInstance(String node) {
    return status(node) != null && status(node) != Vm.Status.STOPPING;
  }

  private Vm.@Nullable Status status(String node) {
    return observed.vm(node).map(Vm::status).orElse(null);
  }
}
