package org.slurmtwin.simulator.invariant;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.result.Summary;

/**
 * While no fault is in force, a VM that the configuration would have go is gone within an hour, and
 * none is left at the end. One that the autoscaler has reported as left running is exempt.
 */
final class IdleVmsGo implements Check {
  private static final long PATIENCE = 3600;
  private static final Pattern OFF = Pattern.compile("\\+powered_down|\\+powering_down");
  private static final Pattern IDLE =
      Pattern.compile("(idle|down)(?!.*\\+(powering_up|completing)).*");

  /** A VM that has had no use since then. A zombie's node is off; another's is idle. */
  private record Unused(boolean zombie, long since) {}

  private final Quiescence quiescence;
  private final KeptNodes kept = new KeptNodes();
  private final Map<String, Unused> unused = new LinkedHashMap<>();
  private final Set<String> suspendedJobs = new HashSet<>();
  private final Map<String, Node> nodes = new HashMap<>();
  private boolean troubled;
  private long quietSince;
  private long nextDeadline;

  IdleVmsGo(Scenario scenario) {
    quiescence = new Quiescence(scenario);
  }

  @Override
  public void on(Event event, RunState state) {
    long now = event.time();
    quietSince = troubled ? now : quietSince;
    if (now > nextDeadline) {
      judge(now, state); // before this event, which may be the eviction that ends a leak
    }
    quiescence.on(event);
    kept.on(event);
    if (event instanceof Event.NodeChanged it) {
      classify(it.node(), state);
    } else if (event instanceof WorldEvent.VmChanged it) {
      classify(it.node(), state);
    } else if (event instanceof WorldEvent.VmFault it
        && it.fault() == WorldEvent.Fault.DELETE_FAILURE) {
      unused.computeIfPresent(it.node(), (node, old) -> new Unused(old.zombie, now));
    } else if (event instanceof Event.JobEnded it) {
      suspendedJobs.remove(it.run().name());
      restartIdleTime(it.run().share().nodes(), now);
    } else if (event instanceof Event.JobSuspended it) {
      suspendedJobs.add(it.name());
    } else if (event instanceof WorldEvent.Acted it) {
      restartIdleTime(it.hosts(), now);
    } else if (event instanceof Event.Configured) {
      nodes.clear();
      quietSince = now;
    }
    // The nodes of a suspended job look idle, but Slurm keeps them on.
    troubled =
        quiescence.hasFaultInForce() || state.controllers().isEmpty() || !suspendedJobs.isEmpty();
  }

  @Override
  public void end(Summary summary, RunState state) {
    judge(state.now(), state);
    if (quiescence.holds(state) && state.jobs().stream().allMatch(job -> job.state().hasEnded())) {
      unused.forEach(
          (node, vm) -> {
            if (allowance(node, vm, state).isPresent()
                && (!vm.zombie || state.stateOf(node).contains("+powered_down"))) {
              throw breach(node, vm, "forever", state);
            }
          });
    }
  }

  private void classify(String node, RunState state) {
    WorldEvent.VmChanged vm = state.vms().get(node);
    String text = state.stateOf(node);
    boolean zombie = OFF.matcher(text).find();
    if (vm == null
        || vm.state() == WorldEvent.VmState.SHUTTING_DOWN
        || !text.contains("+cloud")
        || !(zombie || IDLE.matcher(text).matches())) {
      unused.remove(node);
    } else {
      unused.merge(
          node,
          new Unused(zombie, state.now()),
          (old, fresh) -> old.zombie && zombie ? old : fresh);
    }
  }

  private void restartIdleTime(Hostlist touched, long now) {
    for (String node : unused.isEmpty() ? List.<String>of() : touched.names()) {
      unused.computeIfPresent(node, (same, old) -> old.zombie ? old : new Unused(false, now));
    }
  }

  private void judge(long now, RunState state) {
    nextDeadline = now + PATIENCE;
    unused.forEach(
        (node, vm) -> {
          long since = Math.max(vm.since, quietSince);
          allowance(node, vm, state)
              .ifPresent(
                  seconds -> {
                    if (now > since + seconds + PATIENCE) {
                      throw breach(node, vm, "for " + (now - since) + " s", state);
                    }
                    nextDeadline = Math.min(nextDeadline, since + seconds + PATIENCE);
                  });
        });
  }

  private static Breach breach(String node, Unused vm, String howLong, RunState state) {
    String billed = "the VM of " + node + " is billed " + howLong;
    return vm.zombie
        ? new Breach("zombie", billed + ", while Slurm has it as " + state.stateOf(node))
        : new Breach("never suspended", billed + "; the node stays " + state.stateOf(node));
  }

  /** The seconds for which the configuration lets the VM go unused; empty for no end. */
  private OptionalLong allowance(String name, Unused vm, RunState state) {
    if (vm.zombie) {
      return kept.isReported(name) ? OptionalLong.empty() : OptionalLong.of(0);
    }
    Cluster cluster = state.cluster();
    if (nodes.isEmpty()) {
      cluster.nodes().forEach(node -> nodes.put(node.name(), node));
    }
    Node node = nodes.get(name);
    if (node == null || kept.mayStay(name, state)) {
      return OptionalLong.empty();
    }
    Settings global = cluster.settings();
    long usual = global.number("SuspendTime", -1);
    long time =
        cluster.partitions().stream()
            .filter(partition -> partition.nodes().contains(name))
            .mapToLong(partition -> partition.settings().number("SuspendTime", usual))
            .map(seconds -> seconds < 0 ? Settings.INFINITE : seconds)
            .max()
            .orElse(usual);
    time = node.spec().settings().number("SuspendTime", time);
    long rate = global.number("SuspendRate", 60);
    long queueing = rate > 0 ? 60L * nodes.size() / rate : 0;
    return time >= 0 && time < Integer.MAX_VALUE
        ? OptionalLong.of(time + queueing)
        : OptionalLong.empty();
  }
}
