package org.slurmtwin.simulator.invariant;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.simulator.event.WorldEvent;

/**
 * No autoscaler stops a VM that runs a job. Nor does it stop or power down one that is protected,
 * or that runs a job which the controller has forgotten, unless Slurm has powered its node down. A
 * ResumeTimeout ends protections too, but not a forgotten job.
 */
final class VmsInUseStay implements Check {
  private static final Pattern NOT_ON = Pattern.compile("\\+powered_down|\\+powering_");
  private static final Pattern CLOSED = Pattern.compile("^down|\\+drain|\\+fail");
  private static final Pattern UPDATE = Pattern.compile("(?i)scontrol update NodeName=.*");

  /** What is known of one VM. */
  private static final class Life {
    /** The jobs that have started on it, each with the second in which its script would end. */
    final Map<String, Long> jobs = new HashMap<>();

    boolean joined;
    boolean released;
    boolean timedOut;
    boolean over;
  }

  private final Map<String, Life> vms = new HashMap<>();
  private final Set<String> setAside = new HashSet<>();
  private final KeptNodes kept = new KeptNodes();

  @Override
  public void on(Event event, RunState state) {
    kept.on(event);
    if (event instanceof WorldEvent.VmChanged it) {
      follow(it, state);
    } else if (event instanceof WorldEvent.VmFault it && isLoss(it.fault())) {
      each(List.of(it.node()), (node, vm) -> vm.over = true);
    } else if (event instanceof Event.NodeChanged it) {
      if (!NOT_ON.matcher(it.state()).find()) {
        each(
            List.of(it.node()),
            (node, vm) -> {
              vm.joined = true;
              vm.released = false;
              vm.timedOut = false;
            });
      }
      if (!CLOSED.matcher(it.state()).find()) {
        setAside.remove(it.node());
      }
    } else if (event instanceof Event.JobStarted it) {
      long end = it.time() + state.job(it.name()).map(job -> job.job().runtime()).orElse(0L);
      each(
          it.share().nodes().names(),
          (node, vm) -> {
            vm.jobs.keySet().removeIf(job -> !runsOn(node, job, state));
            vm.jobs.put(it.name(), end);
          });
    } else if (event instanceof Event.PowerCalled it && it.call() == PowerCall.SUSPEND) {
      each(it.nodes().names(), (node, vm) -> vm.released = true);
    } else if (event instanceof Event.PowerCalled it && it.call() == PowerCall.RESUME_FAIL) {
      each(it.nodes().names(), (node, vm) -> vm.timedOut = true);
    } else if (event instanceof Event.ControllerChanged) {
      setAside.clear(); // a reason that was not saved is gone
    } else if (event instanceof WorldEvent.Acted it) {
      follow(it, state);
    }
  }

  private static boolean isLoss(WorldEvent.Fault fault) {
    return fault == WorldEvent.Fault.CRASH
        || fault == WorldEvent.Fault.OUTAGE
        || fault == WorldEvent.Fault.EVICTION;
  }

  private void follow(WorldEvent.VmChanged change, RunState state) {
    String node = change.node();
    Life vm = vms.computeIfAbsent(node, first -> new Life());
    boolean managed = !change.array().isEmpty() || state.stateOf(node).contains("+cloud");
    boolean gone = change.state() == WorldEvent.VmState.GONE;
    if ((gone || change.state() == WorldEvent.VmState.SHUTTING_DOWN) && !vm.over && managed) {
      for (String job : vm.jobs.keySet()) {
        if (runsOn(node, job, state)) {
          throw new Breach(
              "job", "the VM of " + node + " is stopped while job " + job + " runs on it");
        }
      }
      judgeProtections(node, vm, "stopped", state);
      vm.over = true;
    }
    if (gone) {
      vms.remove(node);
    }
  }

  private void follow(WorldEvent.Acted act, RunState state) {
    List<String> nodes = act.hosts().names();
    if (act.what().startsWith("the autoscaler sets State=POWER_DOWN")) {
      each(nodes, (node, vm) -> judgeProtections(node, vm, "powered down", state));
    } else if (act.what().startsWith("suspend ")) {
      each(nodes, (node, vm) -> vm.released = true);
    } else if (UPDATE.matcher(act.what()).matches()
        && AdminCommand.parse(act.what()) instanceof AdminCommand.UpdateNodes update) {
      boolean closes =
          update
              .state()
              .filter(
                  Set.of(
                          AdminCommand.NodeState.DOWN,
                          AdminCommand.NodeState.DRAIN,
                          AdminCommand.NodeState.FAIL)
                      ::contains)
              .isPresent();
      if (closes
          && update.reason().filter(reason -> !NodeReasons.isAutomatic(reason)).isPresent()) {
        setAside.addAll(nodes);
      } else {
        nodes.forEach(setAside::remove);
      }
    }
  }

  private void judgeProtections(String node, Life vm, String done, RunState state) {
    if (!vm.joined || vm.released || vm.over) {
      return;
    }
    String what = "the VM of " + node + " is " + done;
    if (!vm.timedOut && setAside.contains(node)) {
      throw new Breach("set aside", what + ", though a person has closed the node");
    } else if (!vm.timedOut && kept.isKept(node, state)) {
      throw new Breach("excluded", what + ", though slurm.conf excludes the node from suspension");
    }
    vm.jobs.forEach(
        (job, end) -> {
          if (state.job(job).isEmpty()
              && state.now() < end
              && NOT_ON.matcher(state.stateOf(node)).find()) {
            throw new Breach(
                "forgotten job",
                what + " while job " + job + ", which the controller has forgotten, runs on it");
          }
        });
  }

  private static boolean runsOn(String node, String job, RunState state) {
    return state
        .job(job)
        .filter(it -> it.state() == JobState.RUNNING || it.state() == JobState.SUSPENDED)
        .filter(it -> it.nodes().contains(node))
        .isPresent();
  }

  private void each(List<String> nodes, BiConsumer<String, Life> step) {
    for (String node : nodes) {
      Life vm = vms.get(node);
      if (vm != null) {
        step.accept(node, vm);
      }
    }
  }
}
