package org.slurmtwin.cloud.guard;

import java.util.Optional;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;

/**
 * Tells which nodes need the policy, and which of Slurm's calls were lost or are served already.
 */
public final class Triage {
  private Triage() {}

  /** Whether the node is on the usual course of resume, work and suspend. */
  public static boolean isOrdinary(String node, ClusterFacts facts) {
    SlurmNode slurm = facts.slurm(node);
    Optional<Vm> vm = facts.vm(node);
    Vm.Status status = vm.map(Vm::status).orElse(null);
    boolean up = status == Vm.Status.STARTING || status == Vm.Status.READY;
    if (slurm.isClosed() || !slurm.reason().isEmpty() || vm.filter(Vm::keepAlive).isPresent()) {
      return false;
    } else if (slurm.is(Flag.POWERING_UP)) {
      return up;
    } else if (slurm.isOn()) {
      return up && !facts.isExcluded(node);
    }
    return status == null || status == Vm.Status.STOPPING;
  }

  /** The daemon may see a change before Slurm's program has got its turn, and do its work. */
  static boolean isServed(Request.Kind kind, SlurmNode slurm, VmRecord vm, long settledSince) {
    return switch (kind) {
      case RESUME -> vm.forBoot;
      case SUSPEND ->
          slurm.is(Flag.POWERING_DOWN) && vm.stopTried != 0 && vm.stopTried >= settledSince;
      case RESUME_FAIL, RETRY_FAILED -> false;
    };
  }

  /** Slurm is powering the node down, and its suspend call is on the way or was lost. */
  static boolean awaitsSuspend(SlurmNode slurm, VmRecord vm) {
    return slurm.is(Flag.POWERING_DOWN)
        && vm.stopTried == 0
        && !vm.keepAlive
        && vm.phase == VmRecord.Phase.LISTED
        && vm.status != Vm.Status.STOPPING;
  }

  /**
   * Slurm waits for a boot that an old VM will never make. That is certain only if the node was
   * powered down: after a takeover, the controller may just have lost the VM's registration.
   */
  static boolean awaitsResume(SlurmNode slurm, VmRecord vm) {
    return slurm.is(Flag.POWERING_UP)
        && vm.ranBefore
        && vm.status.isRunning()
        && !vm.keepAlive
        && vm.evidence.allowsStop();
  }
}
