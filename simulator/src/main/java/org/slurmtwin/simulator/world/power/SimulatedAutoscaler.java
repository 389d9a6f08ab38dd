package org.slurmtwin.simulator.world.power;

import com.google.common.collect.ImmutableSortedMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.cloud.guard.PassMemory;
import org.slurmtwin.cloud.guard.ScalingPass;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Polling;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.world.cloud.CloudCapacity;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;
import org.slurmtwin.simulator.world.cloud.VmListing;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.NodeStateReader;

/**
 * Runs the scenario's autoscaler, if it has one: makes a pass when one could matter, and carries it
 * out.
 */
public final class SimulatedAutoscaler {
  private record Call(Request.Kind kind, List<CloudNodeState> nodes) {}

  private final Controller controller;
  private final Machines machines;
  private final CloudNodes cloudNodes;
  private final VmLifecycle vms;
  private final EventQueue eventQueue;
  private final @Nullable Autoscaler policy;
  private final GuardSettings guards;
  private final boolean guarded;
  private final long sleepTime;
  private final VmListing listing;
  private final SimulatedFacts facts;
  private final PassMemory memory = new PassMemory();
  private final DriftMonitor watch;
  private final Timer work;
  private final Timer wake;
  private final DecisionExecutor executor;
  private List<Call> calls = new ArrayList<>();

  private boolean running = true;

  /** Whether the daemon's pass is being carried out, after which it looks again in a second. */
  private boolean inDaemonPass;

  public SimulatedAutoscaler(
      EventQueue eventQueue,
      Controller controller,
      Machines machines,
      CloudNodes cloudNodes,
      VmLifecycle vms,
      EventBus bus,
      ControllerHosts hosts,
      NodeStateReader nodeStates,
      CloudCapacity capacity,
      CloudSettings cloudSettings) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.machines = machines;
    this.cloudNodes = cloudNodes;
    this.vms = vms;
    policy = cloudSettings.autoscaler().orElse(null);
    Safeguards safeguards = policy == null ? Safeguards.NONE : policy.safeguards();
    guards = new GuardSettings(safeguards, GuardSettings.DEFAULT_SETTLE, List.of());
    guarded = safeguards != Safeguards.NONE;
    Polling polling = cloudSettings.polling();
    sleepTime = (guarded ? polling : Polling.DEFAULT).sleepTime().toSeconds();
    listing = new VmListing(polling.provider());
    var watched = new BitSet();
    facts =
        new SimulatedFacts(
            eventQueue,
            controller,
            hosts,
            nodeStates,
            cloudNodes,
            capacity,
            listing,
            watched,
            guarded);
    watch =
        new DriftMonitor(
            eventQueue,
            machines,
            cloudNodes,
            listing,
            () -> running && controller.isRunning(),
            facts,
            memory,
            sleepTime,
            watched,
            this::decide);
    executor =
        new DecisionExecutor(
            eventQueue, bus, controller, cloudNodes, vms, listing, facts, guards, this::watch);
    work = eventQueue.timer(Phase.POWER, this::decide);
    wake = eventQueue.routine(Phase.POWER, this::decide);
  }

  public boolean exists() {
    return policy != null;
  }

  /** How long after a change the autoscaler may still act on it, beyond a second. */
  public long longestDelay() {
    return guarded ? 2 * sleepTime : 0;
  }

  /** The decision comes once the controller has finished its scan. */
  public void request(Request.Kind kind, List<CloudNodeState> nodes) {
    var call = new Call(kind, nodes);
    if (running) {
      calls.add(call);
      work.at(eventQueue.now());
    } else {
      followUp(call);
    }
  }

  /** The node may have left the ordinary course. */
  public void watch(CloudNodeState cloudNode) {
    if (policy != null && cloudNode.isManaged()) {
      watch.add(cloudNode.node);
      lookSoon(false);
    }
  }

  /** Someone has changed these nodes in Slurm. A name may be a node set. */
  public void watch(Hostlist names) {
    for (String name : policy == null ? List.<String>of() : names.names()) {
      CloudNodeState cloudNode = cloudNodes.named(name);
      if (cloudNode == null) {
        watchAll();
      } else {
        watch(cloudNode);
      }
    }
    lookSoon(false);
  }

  public void gone(CloudNodeState cloudNode) {
    if (watch.has(cloudNode.node) || cloudNode.hasLimits()) {
      lookSoon(true);
    }
  }

  /**
   * Looks at every node, since any may have changed while the controller or the autoscaler was
   * away.
   */
  public void watchAll() {
    if (policy != null) {
      IntStream.range(0, controller.table().size())
          .filter(cloudNodes::isManaged)
          // Fixed nodes come up just after the controller, and must not count as gone till then.
          .filter(node -> !cloudNodes.isFixed(node) || machines.hasBooted(node))
          .forEach(watch::add);
      watch.lookBy(eventQueue.now() + 1, false);
      wake.noLaterThan(eventQueue.now() + 1);
    }
  }

  /**
   * Catches up on what the daemon's last pass saw of ordinary nodes, before it loses sight of them.
   */
  public void catchUp() {
    if (guarded && running && controller.isRunning()) {
      facts.look(cloudNodes.all().stream().filter(cloudNode -> cloudNode.isManaged()).toList());
    }
  }

  public void setRunning(boolean running) {
    catchUp();
    this.running = running;
    if (running) {
      watchAll();
    } else if (policy != null && !policy.savesNotes()) {
      memory.notes = ImmutableSortedMap.of();
    }
  }

  public void setListingLags(boolean lags) {
    catchUp();
    if (lags) {
      listing.lag(cloudNodes.all());
    } else {
      listing.update();
    }
    watchAll();
  }

  /** A copy of another product keeps its own beat, and so is shown each change at once. */
  private void lookSoon(boolean isNews) {
    long next = eventQueue.now() + 1;
    watch.lookBy(guarded && !inDaemonPass ? EventQueue.onGrid(next, 0, sleepTime) : next, isNews);
  }

  private void decide() {
    if (policy == null || !running || !controller.isRunning()) {
      return;
    }
    List<Call> asked = calls;
    calls = new ArrayList<>();
    inDaemonPass = asked.isEmpty();
    ScalingPass pass = begin(asked);
    pass.reportLeftRunning(executor::reportLeftRunning);
    Decision decision = pass.decide(policy);
    memory.notes = decision.notes();
    decision.actions().forEach(executor::carryOut);
    asked.forEach(this::followUp);
    if (pass.requests().size() > asked.size() && !decision.actions().isEmpty()) {
      lookSoon(true); // it made up for a lost call, whose nodes it has yet to see as unsettled
    }
    inDaemonPass = false;
    // While VMs cost money, the run waits for what the autoscaler means to do about them.
    long next = Math.max(eventQueue.now() + 1, decision.wakeAt().orElse(EventQueue.NEVER));
    work.at(vms.isEmpty() ? EventQueue.NEVER : next);
    wake.at(vms.isEmpty() ? next : EventQueue.NEVER);
  }

  private ScalingPass begin(List<Call> asked) {
    List<CloudNodeState> watched = watch.nodes();
    List<CloudNodeState> looked = new ArrayList<>(watched);
    List<Request> requests = new ArrayList<>(asked.size());
    for (Call call : asked) {
      String[] names = new String[call.nodes.size()];
      for (int i = 0; i < names.length; i++) {
        CloudNodeState cloudNode = call.nodes.get(i);
        names[i] = cloudNode.name;
        if (watch.has(cloudNode.node)) {
          lookSoon(true);
        } else {
          looked.add(cloudNode);
        }
      }
      requests.add(new Request(call.kind, Arrays.asList(names)));
    }
    facts.look(looked);
    return new ScalingPass(
        facts,
        memory,
        guards,
        requests,
        watched.stream().map(cloudNode -> cloudNode.name).toList(),
        eventQueue.now());
  }

  /** Marks the VMs that a call should have stopped as zombies, and keeps an eye on its failures. */
  private void followUp(Call call) {
    for (CloudNodeState cloudNode : call.nodes) {
      boolean resumed = call.kind == Request.Kind.RESUME;
      boolean done =
          resumed
              ? cloudNode.status() == Vm.Status.STARTING
              : cloudNode.status() == null || cloudNode.status() == Vm.Status.STOPPING;
      if (!done && !(resumed && cloudNode.nodeGroup().manual())) {
        vms.abandon(cloudNode);
      }
      if (!done || call.kind == Request.Kind.RESUME_FAIL) {
        watch(cloudNode);
      }
    }
  }
}
