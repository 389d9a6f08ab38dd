package org.slurmtwin.cloud.guard;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.internal.NodeReasons;

/**
 * When a VM may go, whatever the policy says: if Slurm asked for that, if its node was seen to
 * power down or its boot to fail, or if its node is broken and nothing protects it.
 */
public final class StopRules {
  private final ClusterFacts facts;
  private final GuardSettings settings;
  private final Set<String> ownReasons;

  /** Nodes that a suspend call names although Slurm does not have them off, as one by hand may. */
  private final Set<String> askedFor = new HashSet<>();

  StopRules(ClusterFacts facts, GuardSettings settings, Set<String> ownReasons) {
    this.facts = facts;
    this.settings = settings;
    this.ownReasons = ownReasons;
  }

  /**
   * The last check, on the node as Slurm shows it just before the call to the cloud. A job may have
   * come during the pass, and the command that was to close the node may have failed.
   */
  public static Optional<Spared> lastCheck(SlurmNode fresh, VmRecord vm) {
    if (fresh.is(Flag.ABSENT)) {
      return Optional.of(Spared.UNKNOWN_NODE);
    } else if (hasJob(fresh, vm)) {
      return Optional.of(Spared.HAS_JOB);
    }
    return isOpen(fresh) ? Optional.of(Spared.STILL_OPEN) : Optional.empty();
  }

  /** Whether Slurm could send the node a job at any moment. */
  public static boolean isOpen(SlurmNode slurm) {
    return slurm.isOn() && !slurm.isClosed() && !slurm.is(Flag.POWER_DOWN);
  }

  /** Takes in a call of SuspendProgram or ResumeFailProgram. */
  void called(Request.Kind kind, String node, SlurmNode slurm, VmRecord vm) {
    if (kind == Request.Kind.RESUME_FAIL && !vm.answersForFailedResume()) {
      return;
    }
    // A call for a node that is in use holds for this pass only, lest it cost a later job its VM.
    if (slurm.isOff()) {
      vm.evidence = Evidence.RELEASED;
    } else {
      askedFor.add(node);
    }
  }

  boolean isSetAside(String node) {
    SlurmNode slurm = facts.slurm(node);
    return slurm.isClosed()
        && !ownReasons.contains(slurm.reason())
        && !NodeReasons.parts(slurm.reason()).stream().allMatch(this::isAutomatic);
  }

  private boolean isAutomatic(String reason) {
    return NodeReasons.isAutomatic(reason)
        || ownReasons.contains(reason)
        || settings.scriptReasons().stream().anyMatch(reason::startsWith);
  }

  Optional<Spared> againstStop(String node) {
    VmRecord vm = facts.record(node);
    if (vm == null || vm.status == Vm.Status.STOPPING) {
      return Optional.empty();
    }
    SlurmNode slurm = facts.slurm(node);
    if (vm.keepAlive) {
      return Optional.of(Spared.KEPT_ALIVE);
    } else if (vm.status == Vm.Status.REFUSED) {
      return Optional.empty();
    } else if (slurm.is(Flag.ABSENT)) {
      return Optional.of(Spared.UNKNOWN_NODE);
    } else if (vm.evidence == Evidence.RELEASED) {
      // Protections hold against a timed suspend, not against a power-down.
      return job(node, slurm, vm);
    }
    return againstLoss(node, slurm, vm).or(() -> lackOfEvidence(node, slurm, vm));
  }

  /** Slurm answers a power-down with a suspend call, so it must not stand in for a refused stop. */
  Optional<Spared> againstPowerDown(String node, boolean endsJobs) {
    SlurmNode slurm = facts.slurm(node);
    VmRecord vm = facts.record(node);
    if (isSetAside(node)) {
      return Optional.of(Spared.SET_ASIDE);
    } else if (vm == null || vm.status == Vm.Status.STOPPING || vm.status == Vm.Status.EVICTING) {
      return Optional.empty();
    } else if (slurm.is(Flag.POWERING_UP) && !vm.ranBefore) {
      return Optional.empty(); // a boot may be given up: nothing has run on the VM
    } else if (!slurm.isOn()) {
      return againstStop(node);
    } else if (vm.keepAlive) {
      return Optional.of(Spared.KEPT_ALIVE);
    }
    return protection(node, vm).or(() -> endsJobs ? job(node, slurm, vm) : Optional.empty());
  }

  /** Whether a protection or a job would be lost with the VM. */
  Optional<Spared> againstLoss(String node, SlurmNode slurm, @Nullable VmRecord vm) {
    return protection(node, vm).or(() -> job(node, slurm, vm));
  }

  private Optional<Spared> protection(String node, @Nullable VmRecord vm) {
    if (isSetAside(node) && !askedFor.contains(node)) {
      return Optional.of(Spared.SET_ASIDE);
    }
    boolean cameUp = vm != null && vm.evidence != Evidence.BOOT_FAILED;
    return cameUp && facts.isKeptOn(node) ? Optional.of(Spared.EXCLUDED) : Optional.empty();
  }

  private Optional<Spared> job(String node, SlurmNode slurm, @Nullable VmRecord vm) {
    if (vm == null ? slurm.hasJob() : hasJob(slurm, vm)) {
      return Optional.of(Spared.HAS_JOB);
    }
    return slurm.isOn() && facts.hasSuspendedJob(node)
        ? Optional.of(Spared.HAS_SUSPENDED_JOB)
        : Optional.empty();
  }

  /** A job that waits for a boot loses nothing with a VM that will never make it. */
  private static boolean hasJob(SlurmNode slurm, VmRecord vm) {
    boolean useless = vm.evidence.allowsStop() || vm.status == Vm.Status.REFUSED;
    boolean waits = slurm.is(Flag.POWERING_UP) || slurm.is(Flag.POWERED_DOWN);
    // Once such a boot is given up, its job is completing for a moment.
    boolean requeued = slurm.is(Flag.POWER_DOWN) && slurm.is(Flag.IDLE);
    return slurm.hasJob() && !(useless && (waits || requeued));
  }

  private Optional<Spared> lackOfEvidence(String node, SlurmNode slurm, VmRecord vm) {
    if (askedFor.contains(node)) {
      return Optional.empty();
    }
    boolean broken =
        slurm.isOn()
            && (slurm.isClosed()
                || vm.status == Vm.Status.FAILED
                || vm.status == Vm.Status.EVICTING);
    return switch (vm.evidence) {
      case RELEASED, BOOT_FAILED, POWERED_DOWN_UNSEEN -> Optional.empty();
      case NONE, IN_USE -> broken ? Optional.empty() : Optional.of(Spared.IN_USE);

      case ZOMBIE ->
          settings.safeguards() == Safeguards.TERMINATE_ZOMBIES
              ? Optional.empty()
              : Optional.of(Spared.NO_POWER_DOWN_SEEN);
      case CONTROLLER_DOUBTED -> Optional.of(Spared.CONTROLLER_DOUBTED);
    };
  }
}
