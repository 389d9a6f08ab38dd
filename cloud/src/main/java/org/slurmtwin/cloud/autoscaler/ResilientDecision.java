package org.slurmtwin.cloud.autoscaler;

import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.CLOUD;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.DOWN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.DRAIN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.FUTURE;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.INVALID_REG;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERED_DOWN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERING_DOWN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERING_UP;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWER_DOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.internal.NodeReasons;

/**
 * One decision of the resilient policy. It acts on how things stand rather than on what happened,
 * so a missed call or lost notes delay it but do not mislead it.
 */
final class ResilientDecision {
  private static final BackOff NODE = new BackOff("node", 60, 3600);
  private static final BackOff STOP = new BackOff("stop", 30, 600);
  private static final String OWNED = "keep-alive";

  /** A VM that someone starts by hand gets this long to join. */
  private static final long JOINING_TIME = 1800;

  private final Observation observed;
  private final long now;
  private final Plan plan;
  private final PolicyState notes;
  private final CapacityFallback capacity;
  private final List<String> wanted = new ArrayList<>();

  ResilientDecision(Observation observed, long now) {
    this.observed = observed;
    this.now = now;
    plan = new Plan(observed);
    notes = plan.notes;
    capacity = new CapacityFallback(observed, plan, now);
  }

  Decision decide() {
    for (Request request : observed.requests()) {
      switch (request.kind()) {
        case RESUME -> request.nodes().forEach(this::resume);
        case SUSPEND -> request.nodes().forEach(this::suspend);
        case RESUME_FAIL -> {
          request.nodes().forEach(this::suspend);
          request.nodes().forEach(node -> NODE.strike(notes, node, now));
        }
        case RETRY_FAILED -> {
          NODE.forgetAll(notes);
          STOP.forgetAll(notes);
          capacity.forgetFailures();
        }
      }
    }
    observed.unsettled().forEach(this::mend);
    for (String node : notes.subjects(OWNED)) {
      if (observed.vm(node).filter(Vm::keepAlive).isEmpty()) {
        notes.remove(OWNED, node);
        plan.exclude(node, false);
      }
    }
    capacity.start(wanted).forEach(node -> giveUp(node, NodeReasons.NO_ROOM));
    return plan.finish();
  }

  private void resume(String node) {
    Optional<Vm> vm = observed.vm(node);
    if (vm.isEmpty()) {
      wanted.add(node);
    } else if (vm.get().status().isRunning() && observed.slurm(node).is(POWERING_UP)) {
      // Slurm would ignore the old VM's registration, so this boot cannot end.
      if (observed.mayStop(node)) {
        giveUp(node, NodeReasons.OLD_VM);
      } else {
        leave(node, observed.slurm(node));
      }
    }
  }

  private void suspend(String node) {
    Optional<Vm> vm = observed.vm(node);
    if (vm.isPresent() && vm.get().status() != Vm.Status.STOPPING && !vm.get().keepAlive()) {
      plan.stop(node);
      if (observed.group(node).manual()) {
        plan.set(node, State.FUTURE, "");
      }
    }
  }

  private void mend(String node) {
    SlurmNode slurm = observed.slurm(node);
    Vm vm = observed.vm(node).orElse(null);
    if (vm == null) {
      STOP.forget(notes, node);
    } else if (vm.keepAlive() && !observed.isExcluded(node)) {
      notes.put(OWNED, node, 1);
      plan.exclude(node, true);
    }
    if (vm != null && vm.status() == Vm.Status.REFUSED) {
      capacity.refused(vm.offer());
      stop(node); // once it is gone, the node gets another offer or is given up
    } else if (slurm.is(POWERING_UP)) {
      if (vm == null) {
        wanted.add(node);
      } else if (vm.status() == Vm.Status.FAILED) {
        failBoot(node, slurm, vm);
      }
    } else if (slurm.isOff()) {
      if (vm == null) {
        reopen(node, slurm);
      } else if (vm.status() != Vm.Status.STOPPING) {
        reap(node, slurm, vm);
      }
    } else if (!slurm.is(FUTURE)) {
      mendRunning(node, slurm, vm);
    }
  }

  private void failBoot(String node, SlurmNode slurm, Vm vm) {
    if (!observed.mayStop(node) && !vm.keepAlive()) {
      leave(node, slurm);
      return;
    }
    stop(node);
    NODE.strike(notes, node, now);
    giveUp(node, NodeReasons.BOOT_FAILED);
  }

  private void mendRunning(String node, SlurmNode slurm, @Nullable Vm vm) {
    if (vm == null || vm.status() == Vm.Status.STOPPING) {
      replace(node, slurm, NodeReasons.VM_GONE);
    } else if (vm.status() == Vm.Status.EVICTING) {
      capacity.evicted(vm.offer());
      replace(node, slurm, NodeReasons.VM_EVICTED);
    } else if (slurm.is(POWER_DOWN) || observed.isSetAside(node)) {
      return;
    } else if (!slurm.isClosed()) {
      if (vm.status() == Vm.Status.FAILED) {
        plan.set(node, State.DRAIN, NodeReasons.VM_UNHEALTHY);
      }
    } else if (hasRecovered(slurm, vm)) {
      plan.set(node, State.RESUME, "");
    } else if (slurm.is(CLOUD) && observed.mayStop(node)) {
      if (slurm.is(INVALID_REG)) {
        NODE.strike(notes, node, now);
      }
      plan.set(node, State.POWER_DOWN_ASAP, "");
    }
  }

  /** Whether this policy drained the node for a cause that has passed. */
  private static boolean hasRecovered(SlurmNode slurm, Vm vm) {
    return vm.status() == Vm.Status.READY
        && !slurm.is(DOWN)
        && !slurm.is(INVALID_REG)
        && (slurm.reason().equals(NodeReasons.VM_UNHEALTHY)
            || slurm.reason().equals(NodeReasons.VM_LEFT));
  }

  /** Setting it down first spares its jobs the wait for a dead node to confirm their end. */
  private void replace(String node, SlurmNode slurm, String reason) {
    boolean setAside = observed.isSetAside(node);
    if (!slurm.is(DOWN)) {
      plan.set(node, State.DOWN, setAside ? "" : reason);
    }
    // With idle_on_node_suspend, a power-down would undo a person's drain.
    if (slurm.is(CLOUD) && !slurm.is(POWER_DOWN) && !setAside) {
      plan.set(node, State.POWER_DOWN_FORCE, "");
    }
  }

  /** Tells Slurm that a boot is over, so that its job need not wait for ResumeTimeout. */
  private void giveUp(String node, String reason) {
    if (observed.slurm(node).is(POWERING_UP) && !observed.isSetAside(node)) {
      plan.set(node, State.POWER_DOWN_FORCE, reason);
    } else {
      plan.add(
          new ScalingAction.Warn(
              node + " is not started: " + reason.substring(reason.indexOf(' ') + 1)));
    }
  }

  /**
   * No job can start on a node whose old VM stays. The drain also requeues one that waits for it.
   */
  private void leave(String node, SlurmNode slurm) {
    if (!slurm.is(DRAIN) && !observed.isSetAside(node)) {
      plan.set(node, State.DRAIN, NodeReasons.VM_LEFT);
    }
  }

  private void reap(String node, SlurmNode slurm, Vm vm) {
    long joinedBy = vm.createdAt() + JOINING_TIME;
    boolean byHand =
        vm.status() == Vm.Status.STARTING && !slurm.isClosed() && slurm.is(POWERED_DOWN);
    if (byHand && now < joinedBy) {
      plan.wakeAt(joinedBy);
      return;
    }
    if (!observed.mayStop(node)) {
      leave(node, slurm);
      return;
    }
    stop(node);
    if (!slurm.isClosed()) {
      plan.set(node, State.DRAIN, NodeReasons.OLD_VM);
    }
  }

  private void stop(String node) {
    if (!observed.mayStop(node)) {
      return;
    }
    if (!STOP.isPaused(notes, node, now)) {
      STOP.strike(notes, node, now);
      plan.stop(node);
    }
    plan.wakeAt(STOP.until(notes, node));
  }

  /** For a node that is off and has no VM. */
  private void reopen(String node, SlurmNode slurm) {
    if (slurm.is(SlurmNode.Flag.ABSENT) || observed.isSetAside(node)) {
      return;
    }
    boolean paused = NODE.isPaused(notes, node, now);
    boolean held = paused || capacity.holdsBack(node, slurm);
    boolean resumed = slurm.is(POWERING_DOWN) || slurm.is(DOWN) || (slurm.isClosed() && !held);
    if (resumed) {
      plan.set(node, State.RESUME, "");
    }
    if (held && (resumed || !slurm.is(DRAIN))) {
      plan.set(node, State.DRAIN, paused ? NodeReasons.BACKING_OFF : NodeReasons.NO_ROOM);
    } else if (!resumed && !held && NodeReasons.isAutoscalers(slurm.reason())) {
      plan.clearReason(node); // Slurm 24.11 leaves it on a resumed node that is off
    }
    if (paused) {
      plan.wakeAt(NODE.until(notes, node));
    }
  }
}
