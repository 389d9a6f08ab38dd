package org.slurmtwin.simulator.world.pods;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.DynamicNodes;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;

/**
 * Starts pods for waiting jobs and deletes idle ones, as an operator with an autoscaler does on
 * Kubernetes. It makes a pass at the first multiple of its period after anything has happened.
 */
public final class PodScaler implements SimulationListener {
  private final EventQueue eventQueue;
  private final Controller controller;
  private final List<PodNodes> sets;
  private final List<PodGroup> groups = new ArrayList<>();
  private final long period;
  private final Timer pass;
  private final Timer join;

  /** By pod, when it joined or a job last left it. */
  private final Map<String, Long> lastUse = new HashMap<>();

  private @Nullable PodDemand demand;

  public PodScaler(
      EventQueue eventQueue,
      Controller controller,
      List<PodNodes> sets,
      long period,
      CloudNodes cloudNodes,
      VmLifecycle vms,
      DynamicNodes dynamicNodes) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.sets = sets;
    this.period = period;
    for (PodNodes pods : sets) {
      groups.add(new PodGroup(pods, controller, cloudNodes, vms, dynamicNodes, lastUse));
    }
    pass = eventQueue.timer(Phase.POWER, this::scale);
    join = eventQueue.timer(Phase.REGISTER, this::join);
  }

  /** The first start brings up the pods that always run, as if they had started long before. */
  public void controllerStarted() {
    if (demand == null) {
      eventQueue.at(
          eventQueue.now(),
          Phase.POWER,
          () -> {
            if (controller.isRunning()) {
              groups.forEach(group -> group.startMinimum(eventQueue.now()));
            }
          });
    }
    demand = new PodDemand(sets, controller.table().cluster());
    join.noLaterThan(eventQueue.now());
    passBy(eventQueue.now() + 1);
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      ended.run().share().nodes().names().forEach(node -> lastUse.replace(node, event.time()));
    } else if (event instanceof WorldEvent.VmChanged vm && vm.state() == WorldEvent.VmState.READY) {
      join.at(event.time()); // one edit of the configuration serves all pods of this second
    }
    passBy(event.time() + 1);
  }

  private void passBy(long second) {
    pass.noLaterThan(EventQueue.onGrid(second, 0, period));
  }

  private void join() {
    if (controller.isRunning()) {
      groups.forEach(group -> group.join(eventQueue.now()));
    }
  }

  private void scale() {
    if (!controller.isRunning()) {
      return;
    }
    long now = eventQueue.now();
    List<String> busy = new ArrayList<>();
    for (PodGroup group : groups) {
      group.join(now); // its node may have been deleted by hand
      passBy(group.removeFailed() ? EventQueue.NEVER : now + 1);
      busy.addAll(group.busy());
    }
    Multiset<String> wanted =
        requireNonNull(demand).wanted(controller.records().jobs().all(), Hostlist.of(busy));
    for (PodGroup group : groups) {
      passBy(Math.max(now + 1, group.scaleTo(wanted.count(group.name()), now)));
    }
  }
}
