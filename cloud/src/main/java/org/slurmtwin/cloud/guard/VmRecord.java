package org.slurmtwin.cloud.guard;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;

/**
 * What is remembered of a node's VM. A listing alone cannot tell a VM that is gone from one that is
 * not shown yet, and a node's state alone cannot tell a power-down from a controller's lost state.
 */
public final class VmRecord {
  /** How the last call to the cloud stands. */
  public enum Phase {
    /** Saved before the call, so this is what a killed process leaves behind. */
    ASKED,
    /** The call failed in a way that leaves its effect open. */
    UNSURE,
    ACCEPTED,
    REFUSED,
    /** It was never listed and counts as no VM, but is remembered in case the listing only lags. */
    WRITTEN_OFF,
    LISTED,
    /** It counts as stopping until the listing has had time to agree. */
    STOPPED
  }

  /** So many nodes that turn off between two looks put the controller in doubt. */
  private static final int MANY = 3;

  /** Fewer do if they were on before the controller restarted. */
  private static final int MANY_AFTER_RESTART = 2;

  /** How long a VM that was written off may still turn up. */
  private static final long LONGEST_LAG = 3600;

  /** Changes that a longer gap between two looks hides need not have come at once. */
  private static final long AT_ONCE = 300;

  public Phase phase;

  /** When the phase stops outweighing the listing. */
  public long until;

  /** When it was asked for or first seen. */
  public final long since;

  public Vm.Status status = Vm.Status.STARTING;
  public String id = "";
  public String size = "";
  public boolean spot;
  public boolean keepAlive;

  /** Whether it was started for the power-up that Slurm still waits on. */
  public boolean forBoot;

  /** Whether it has been seen past its boot while Slurm was not waiting for that. */
  public boolean ranBefore;

  /** When its stop was last tried; 0 for never. */
  public long stopTried;

  public Evidence evidence = Evidence.NONE;

  /** The run of slurmctld that last had a use for it; empty if unknown. */
  public String controller = "";

  /**
   * When Slurm was last seen to have a use for it; to the minute, so that few passes need a save.
   */
  public long usedAt;

  /** Whether it was asked for in place of one that was written off. It is not saved. */
  private boolean secondTry;

  /** The evidence until the latest update. It is not saved. */
  private Evidence earlier = Evidence.NONE;

  public VmRecord(Phase phase, long since, long until) {
    this.phase = phase;
    this.since = since;
    this.until = until;
  }

  /** For a VM that is about to be asked for, in a call that may go on {@code until} then. */
  public static VmRecord ordered(
      @Nullable VmRecord known,
      Offer offer,
      SlurmNode slurm,
      String controller,
      long now,
      long until) {
    var vm = new VmRecord(Phase.ASKED, now, until);
    vm.secondTry = known != null && !known.exists();
    vm.size = offer.size().name();
    vm.spot = offer.spot();
    vm.forBoot = slurm.is(Flag.POWERING_UP);
    vm.follow(slurm, controller, now);
    return vm;
  }

  /**
   * Takes in one look at the cloud and at Slurm. Call {@link #weighTogether} after the last node.
   *
   * @param controller names the present run of slurmctld; empty if unknown
   * @param blank whether the cloud lists no VM at all
   * @return null if the node has no VM
   */
  public static @Nullable VmRecord update(
      @Nullable VmRecord known,
      @Nullable ListedVm listed,
      SlurmNode slurm,
      String controller,
      boolean blank,
      long now) {
    VmRecord vm = known;
    boolean wasStarting = false;
    if (listed != null) {
      if (vm == null || !(vm.id.isEmpty() || vm.id.equals(listed.id()))) {
        vm = new VmRecord(Phase.LISTED, now, 0);
      } else {
        wasStarting = vm.status == Vm.Status.STARTING;
        // A VM that the listing shows starting again is another, or has been restarted.
        vm.ranBefore &=
            wasStarting || vm.phase != Phase.LISTED || listed.status() != Vm.Status.STARTING;
      }
      vm.see(listed, now);
      if (vm.status == Vm.Status.REFUSED
          && slurm.isOn()
          && !slurm.is(Flag.DOWN)
          && !slurm.is(Flag.POWER_DOWN)) {
        vm.status = Vm.Status.FAILED; // it exists, since its node has registered
      }
    } else if (vm == null || !vm.outlastsAbsence(slurm, blank, now)) {
      return null;
    }
    vm.follow(slurm, controller, now, wasStarting);
    return vm;
  }

  /**
   * Withdraws the evidence on all VMs whose nodes turned off unseen in this look, if they are many.
   */
  public static void weighTogether(Collection<VmRecord> updated, long now) {
    List<VmRecord> turnedOff = new ArrayList<>();
    int overRestart = 0;
    for (VmRecord vm : updated) {
      boolean unseen =
          vm.evidence == Evidence.ZOMBIE
              || (vm.evidence == Evidence.POWERED_DOWN_UNSEEN && now - vm.usedAt < AT_ONCE);
      if (unseen && vm.evidence != vm.earlier && vm.status != Vm.Status.STOPPING) {
        turnedOff.add(vm);
        overRestart += vm.earlier == Evidence.IN_USE && vm.evidence == Evidence.ZOMBIE ? 1 : 0;
      }
    }
    if (turnedOff.size() >= MANY || overRestart >= MANY_AFTER_RESTART) {
      turnedOff.forEach(vm -> vm.evidence = Evidence.CONTROLLER_DOUBTED);
    }
  }

  public void become(Phase next, long until) {
    phase = next;
    this.until = until;
  }

  /**
   * The cloud has refused the start, which it also does if an earlier one got through after all.
   */
  public void refuse() {
    become(secondTry ? Phase.UNSURE : Phase.REFUSED, 0);
  }

  /** Whether a policy is to see it. */
  public boolean exists() {
    return phase != Phase.WRITTEN_OFF;
  }

  /** Whether a stop needs a call. It does not if one is under way, or the VM may not exist. */
  public boolean needsStopCall() {
    return status != Vm.Status.STOPPING && phase != Phase.ASKED && !isUnlistedRefusal();
  }

  /** Takes in a stop that needs no call. Returns null if nothing is left to remember. */
  public @Nullable VmRecord stoppedWithoutCall(long now) {
    if (phase == Phase.REFUSED) {
      return null;
    } else if (isUnlistedRefusal() && exists()) {
      become(Phase.WRITTEN_OFF, now + LONGEST_LAG);
    }
    return this;
  }

  private boolean isUnlistedRefusal() {
    return phase == Phase.REFUSED || (status == Vm.Status.REFUSED && phase != Phase.LISTED);
  }

  /** Shows it to a policy. Its offer is the group's usual one if the cloud does not say. */
  public Vm asVm(List<Offer> offers) {
    for (Offer offer : offers) {
      if (offer.spot() == spot && Ascii.equalsIgnoreCase(offer.size().name(), size)) {
        return new Vm(status, offer, since, keepAlive);
      }
    }
    return new Vm(status, offers.get(0), since, keepAlive);
  }

  /** Takes in a listing that has the VM. */
  public void see(ListedVm listed, long now) {
    if (phase != Phase.STOPPED || now >= until) {
      become(Phase.LISTED, 0);
    }
    status = phase == Phase.STOPPED ? Vm.Status.STOPPING : listed.status();
    id = listed.id();
    keepAlive = listed.keepAlive();
    if (!listed.size().isEmpty()) {
      size = listed.size();
      spot = listed.spot();
    }
  }

  /**
   * Whether ResumeFailProgram's call is about this VM. It is not if the VM was an unexplained
   * zombie already: a controller that has lost its state resumes such nodes, and they time out.
   */
  boolean answersForFailedResume() {
    return !(ranBefore && earlier.isUnexplained());
  }

  /**
   * Takes in ResumeProgram's call. A VM that runs already is older than the boot that it asks for.
   */
  void resumeCalled(SlurmNode slurm) {
    boolean firstSight = status.isRunning() && !forBoot && !ranBefore;
    if (slurm.is(Flag.POWERING_UP) && firstSight) {
      ranBefore = true;
      evidence = Evidence.ZOMBIE;
    }
  }

  /** Takes in a listing that lacks the VM, and returns whether to go on believing in it. */
  private boolean outlastsAbsence(SlurmNode slurm, boolean blank, long now) {
    // A blank listing is believed only where Slurm, or a stop of ours, bears it out.
    boolean doubted =
        blank && stopTried == 0 && status != Vm.Status.STOPPING && !slurm.is(Flag.DOWN);
    // A node that has registered has a VM, however far the listing lags.
    boolean joined = slurm.isOn() && !slurm.is(Flag.POWER_DOWN);
    if (phase == Phase.WRITTEN_OFF && joined) {
      phase = Phase.ACCEPTED;
      until = now;
    }
    return switch (phase) {
      case ASKED -> now < until;
      case UNSURE, ACCEPTED -> {
        boolean overdue = now >= until && (phase == Phase.UNSURE || !doubted);
        if (joined || status == Vm.Status.READY) {
          status = Vm.Status.READY;
        } else {
          status = overdue ? Vm.Status.REFUSED : Vm.Status.STARTING;
        }
        yield true;
      }
      case REFUSED -> {
        status = Vm.Status.REFUSED;
        yield slurm.is(Flag.POWERING_UP);
      }
      case WRITTEN_OFF -> now < until;
      case LISTED -> doubted;
      case STOPPED -> false;
    };
  }

  /** Takes in a look at Slurm alone, while the cloud cannot be reached. */
  public void follow(SlurmNode slurm, String present, long now) {
    follow(slurm, present, now, false);
  }

  private void follow(SlurmNode slurm, String present, long now, boolean wasStarting) {
    boolean booting = slurm.is(Flag.POWERING_UP);
    earlier = evidence;
    evidence = nextEvidence(slurm, !present.isEmpty() && present.equals(controller), wasStarting);
    controller = evidence == Evidence.IN_USE ? present : "";
    usedAt = evidence == Evidence.IN_USE ? now - now % 60 : usedAt;
    forBoot &= booting;
    // Slurm's word is enough, since the listing may still show a VM that has joined as starting.
    ranBefore |=
        (slurm.isOn() && !slurm.is(Flag.POWER_DOWN)) || (status != Vm.Status.STARTING && !booting);
  }

  private Evidence nextEvidence(SlurmNode slurm, boolean sameController, boolean wasStarting) {
    boolean failed = status == Vm.Status.FAILED && !ranBefore;
    if (slurm.is(Flag.FUTURE) || slurm.is(Flag.ABSENT)) {
      return Evidence.NONE;
    } else if (slurm.isOn()) {
      return Evidence.IN_USE;
    } else if (slurm.is(Flag.POWERING_DOWN)) {
      return Evidence.RELEASED;
    } else if (slurm.is(Flag.POWERING_UP) && !ranBefore) {
      return failed ? Evidence.BOOT_FAILED : Evidence.IN_USE;
    } else if (failed && wasStarting && !evidence.allowsStop()) {
      return Evidence.BOOT_FAILED;
    } else if (evidence != Evidence.IN_USE) {
      return evidence == Evidence.NONE ? Evidence.ZOMBIE : evidence;
    } else if (sameController) {
      return ranBefore ? Evidence.POWERED_DOWN_UNSEEN : Evidence.BOOT_FAILED;
    }
    return Evidence.ZOMBIE;
  }
}
