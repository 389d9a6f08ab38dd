package org.slurmtwin.cloud.aws;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Plan;
import org.slurmtwin.cloud.autoscaler.PolicyState;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;

/** Gets instances for nodes, and tells Slurm at once of those that get none. */
final class Launches {
  static final String NO_CAPACITY = "(Code:InsufficientInstanceCapacity)";
  static final String NO_SPOT_QUOTA = "(Code:MaxSpotInstanceCountExceeded)";
  private static final String NO_QUOTA = "(Code:VcpuLimitExceeded)";
  private static final String PART_OF_JOB = "(Code:LimitedInstanceCapacity)";
  private static final String FAILURE = "Failure when resuming nodes";

  /** A static node whose new instance has yet to join, with the time of the launch. */
  static final String REPLACING = "replacing";

  /** A node whose launch waits for its old instance to go, since a simulated node has only one. */
  private static final String WAITING = "waiting";

  /** A new instance puts its static node back in service itself; this is how soon that is seen. */
  private static final long JOIN_CHECK = 10;

  private final Observation observed;
  private final Plan plan;
  private final PolicyState notes;
  private final boolean wholeJobs;
  private final long now;
  private final Set<String> touched = new HashSet<>();

  Launches(Observation observed, Plan plan, boolean wholeJobs, long now) {
    this.observed = observed;
    this.plan = plan;
    this.wholeJobs = wholeJobs;
    this.now = now;
    notes = plan.notes;
  }

  /** The nodes whose launch this decision has dealt with, or waits for. */
  Set<String> touched() {
    return touched;
  }

  void launch(List<String> nodes) {
    Set<String> free = new LinkedHashSet<>();
    for (String node : nodes) {
      touched.add(node);
      Optional<Vm> old = observed.vm(node);
      if (old.isPresent()) {
        plan.stop(node);
        notes.put(WAITING, node, now);
      } else {
        free.add(node);
      }
    }
    if (wholeJobs && free.size() > 1) {
      for (List<String> job : observed.configuringJobs()) {
        List<String> needed =
            job.size() > 1 ? job.stream().filter(free::contains).toList() : List.of();
        needed.forEach(free::remove);
        Set<String> refused = new HashSet<>(plan.startWithinLimits(needed, true));
        if (!refused.isEmpty()) {
          needed.forEach(
              node -> fail(node, refused.contains(node) ? quotaCode(node) : PART_OF_JOB));
        }
      }
    }
    plan.startWithinLimits(List.copyOf(free), false).forEach(node -> fail(node, quotaCode(node)));
  }

  /** Goes on with the launches of earlier decisions. */
  void followUp() {
    List<String> freed = new ArrayList<>();
    for (String node : notes.subjects(WAITING)) {
      SlurmNode slurm = observed.slurm(node);
      boolean wanted =
          notes.has(REPLACING, node) || (slurm.is(Flag.POWERING_UP) && !slurm.is(Flag.DOWN));
      if (!wanted || observed.vm(node).isEmpty()) {
        notes.remove(WAITING, node);
        if (wanted) {
          freed.add(node);
        }
      }
    }
    launch(freed);
    Set<String> failed = new HashSet<>();
    for (String node : observed.unsettled()) {
      Vm vm = observed.vm(node).orElse(null);
      if (vm != null && vm.status() == Vm.Status.REFUSED && !tryNextType(node, vm.offer())) {
        failed.add(node);
        fail(node, NO_CAPACITY);
      }
    }
    if (wholeJobs && !failed.isEmpty()) {
      releaseRestOfJobs(failed);
    }
    notes.subjects(REPLACING).forEach(this::awaitJoin);
  }

  static boolean waitsForOldInstance(PolicyState notes, String node) {
    return notes.has(WAITING, node);
  }

  private boolean tryNextType(String node, Offer refused) {
    touched.add(node);
    plan.stop(node);
    List<Offer> offers = observed.group(node).offers();
    for (Offer offer : offers.subList(offers.indexOf(refused) + 1, offers.size())) {
      if (plan.room(offer) > 0) {
        plan.take(offer, 1);
        plan.add(new ScalingAction.Start(List.of(node), offer));
        return true;
      }
    }
    return false;
  }

  private void releaseRestOfJobs(Set<String> failed) {
    for (List<String> job : observed.configuringJobs()) {
      if (job.stream().anyMatch(failed::contains)) {
        for (String node : job) {
          // An instance from before this launch belongs to an earlier job.
          if (observed.vm(node).filter(this::isOfThisLaunch).isPresent() && touched.add(node)) {
            plan.stop(node);
            fail(node, PART_OF_JOB);
          }
        }
      }
    }
  }

  private boolean isOfThisLaunch(Vm vm) {
    return vm.status() == Vm.Status.STARTING && now - vm.createdAt() <= JOIN_CHECK;
  }

  private void awaitJoin(String node) {
    SlurmNode slurm = observed.slurm(node);
    boolean up = observed.vm(node).filter(vm -> vm.status().isRunning()).isPresent();
    if (slurm.is(Flag.ABSENT)) {
      notes.remove(REPLACING, node);
    } else if (up && !notes.has(WAITING, node) && !slurm.is(Flag.INVALID_REG)) {
      notes.remove(REPLACING, node);
      touched.add(node);
      if (slurm.isClosed()) {
        plan.set(node, State.RESUME, "");
      }
    } else {
      plan.wakeAt(now + JOIN_CHECK);
    }
  }

  private String quotaCode(String node) {
    return observed.group(node).offers().get(0).spot() ? NO_SPOT_QUOTA : NO_QUOTA;
  }

  /** A static node is down already, and the next round tries it again. */
  private void fail(String node, String code) {
    if (notes.has(REPLACING, node)) {
      notes.remove(REPLACING, node);
      plan.wakeAt(now + 1);
    } else {
      plan.set(node, State.DOWN, code + FAILURE);
    }
  }
}
