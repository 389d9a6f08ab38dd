package org.slurmtwin.cloud.autoscaler;

import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.CLOUD;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.DOWN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.FUTURE;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.IDLE;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERED_DOWN;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERING_UP;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.Hostlist;

/** azslurm 4.0: its three programs, its daemon, and the cron job {@code return_to_idle}. */
record Azslurm(boolean terminateZombies) implements Autoscaler {
  private static final String NO_NODE = NodeReasons.AZSLURM_NO_NODE;
  private static final String ZOMBIE = NodeReasons.AZSLURM_ZOMBIE;
  private static final long DAEMON_PERIOD = 15;
  private static final long CRON_PERIOD = 300;
  private static final long RESUME_PATIENCE = 1800;
  private static final String WAITING = "resume";
  private static final String OWNED = "keep-alive";
  private static final String DUE = "due";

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
    for (String waiting : plan.notes.subjects(WAITING)) {
      long deadline = plan.notes.get(WAITING, waiting, now);
      plan.notes.remove(WAITING, waiting);
      resume(observed, plan, Hostlist.parse(waiting).names(), deadline, now);
    }
    for (Request request : observed.requests()) {
      switch (request.kind()) {
        case RESUME -> resume(observed, plan, request.nodes(), now + RESUME_PATIENCE, now);
        case SUSPEND, RESUME_FAIL -> request.nodes().forEach(node -> suspend(observed, plan, node));
        case RETRY_FAILED -> plan.add(new ScalingAction.RetryFailed());
      }
    }
    if (!observed.unsettled().isEmpty()) {
      periodically(observed, plan, now, DAEMON_PERIOD, (pass, node) -> mend(observed, pass, node));
      periodically(
          observed, plan, now, CRON_PERIOD, (pass, node) -> returnToIdle(observed, pass, node));
    }
    return plan.finish();
  }

  /** Runs a pass if it is due, and asks to be woken for the next only if it would do something. */
  private static void periodically(
      Observation observed, Plan plan, long now, long period, BiConsumer<Plan, String> pass) {
    String name = Long.toString(period);
    long due = plan.notes.get(DUE, name, Long.MAX_VALUE);
    // A due time that went by with nothing unsettled must not start a pass off its beat.
    boolean runs = due <= now && now - due < DAEMON_PERIOD;
    Plan target = runs ? plan : new Plan(observed);
    observed.unsettled().forEach(node -> pass.accept(target, node));
    if (runs || isEmpty(target.finish(), observed)) {
      plan.notes.remove(DUE, name);
    } else {
      long next = now - Math.floorMod(now, period) + period;
      plan.notes.put(DUE, name, next);
      plan.wakeAt(next);
    }
  }

  private static boolean isEmpty(Decision trial, Observation observed) {
    return trial.actions().isEmpty() && trial.notes().size() == observed.notes().size();
  }

  private static void resume(
      Observation observed, Plan plan, List<String> nodes, long deadline, long now) {
    List<String> missing = new ArrayList<>(nodes.size());
    for (String node : nodes) {
      Optional<Vm> vm = observed.vm(node);
      if (vm.isPresent() && vm.get().status() == Vm.Status.STOPPING && now < deadline) {
        plan.notes.put(WAITING, Hostlist.of(nodes).toString(), deadline);
        plan.wakeAt(deadline);
        return;
      } else if (vm.isEmpty()) {
        missing.add(node);
      }
    }
    List<ScalingAction.Start> starts = new ArrayList<>();
    for (List<String> members : plan.byGroup(missing)) {
      Offer offer = observed.group(members.get(0)).offers().get(0);
      if (plan.room(offer) < members.size()) {
        starts.forEach(start -> plan.take(start.offer(), -start.nodes().size()));
        plan.add(
            new ScalingAction.Warn(
                "none of " + Hostlist.of(missing) + " is started, as not all fit the quota"));
        return;
      }
      plan.take(offer, members.size());
      starts.add(new ScalingAction.Start(members, offer));
    }
    starts.forEach(plan::add);
  }

  private static void suspend(Observation observed, Plan plan, String node) {
    Optional<Vm> vm = existing(observed, node);
    if (vm.isPresent() && vm.get().keepAlive()) {
      plan.set(node, State.DOWN, "keep_alive");
    } else if (vm.isPresent()) {
      plan.stop(node);
      if (observed.group(node).manual()) {
        plan.set(node, State.FUTURE, "");
      }
    }
  }

  /** The daemon's rules, of which the first that fits a node ends its turn. */
  private static void mend(Observation observed, Plan plan, String node) {
    SlurmNode slurm = observed.slurm(node);
    Optional<Vm> found = existing(observed, node);
    boolean zombie = slurm.reason().equals(ZOMBIE);
    boolean ours = zombie || slurm.reason().equals(NO_NODE);
    boolean downForUs = ours && slurm.is(DOWN);
    if (slurm.is(FUTURE) || slurm.is(SlurmNode.Flag.ABSENT)) {
      return;
    } else if (ours && slurm.is(IDLE) && slurm.is(POWERED_DOWN)) {
      plan.clearReason(node);
      return;
    } else if (found.isEmpty()) {
      if (slurm.isOn() && !(downForUs && !zombie)) {
        plan.set(node, State.DOWN, NO_NODE);
      } else if (!slurm.isOn() && zombie) {
        plan.clearReason(node);
      }
      return;
    }
    Vm vm = found.get();
    syncKeepAlive(observed, plan, node, vm.keepAlive());
    if (vm.status().isRunning() && !slurm.isOn()) {
      if (!slurm.is(POWERING_UP) && !downForUs) {
        plan.set(node, State.DOWN, ZOMBIE);
      }
    } else if (downForUs && vm.status() != Vm.Status.FAILED && vm.status() != Vm.Status.REFUSED) {
      plan.set(node, State.IDLE, "");
    } else if (zombie) {
      plan.clearReason(node);
    }
  }

  /** It claims a node even if an administrator listed it first. */
  private static void syncKeepAlive(Observation observed, Plan plan, String node, boolean kept) {
    boolean owned = plan.notes.has(OWNED, node);
    if (kept && !owned) {
      plan.notes.put(OWNED, node, 1);
    } else if (!kept) {
      plan.notes.remove(OWNED, node);
    }
    if ((kept || owned) && kept != observed.isExcluded(node)) {
      plan.exclude(node, kept);
    }
  }

  private void returnToIdle(Observation observed, Plan plan, String node) {
    SlurmNode slurm = observed.slurm(node);
    if (!slurm.is(CLOUD) || !slurm.is(DOWN) || !slurm.is(POWERED_DOWN)) {
      return;
    }
    Optional<Vm> vm = existing(observed, node);
    if (vm.isEmpty()) {
      plan.set(node, State.IDLE, "");
    } else if (!vm.get().keepAlive() && terminateZombies) {
      plan.set(node, State.POWER_DOWN, "");
    } else if (!vm.get().keepAlive()) {
      plan.add(new ScalingAction.Warn(node + " is a zombie: Slurm has it off, but its VM exists"));
    }
  }

  private static Optional<Vm> existing(Observation observed, String node) {
    return observed.vm(node).filter(vm -> vm.status() != Vm.Status.STOPPING);
  }
}
