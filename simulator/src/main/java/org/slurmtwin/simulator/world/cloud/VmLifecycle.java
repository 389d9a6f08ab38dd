package org.slurmtwin.simulator.world.cloud;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmTraits.Fraction;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.cloud.VmTraits.Step;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.Fault;
import org.slurmtwin.simulator.event.WorldEvent.VmState;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.NodeStateReader;
import org.slurmtwin.simulator.world.machine.Slurmds;
import org.slurmtwin.simulator.world.random.PoissonFaults;

/** The life of each VM, from the request for it to its end. */
public final class VmLifecycle {
  /** Those who follow the VMs. */
  public interface Observer {
    /** The VM has left the usual course of boot, work and deletion, or may have. */
    default void needsAttention(CloudNodeState cloudNode) {}

    default void gone(CloudNodeState cloudNode) {}

    /** The VM is about to go without Slurm's knowledge, and the cloud may reuse its address. */
    default void addressFreed(CloudNodeState cloudNode) {}
  }

  private final EventBus bus;
  private final Controller controller;
  private final NodeStateReader nodeStates;
  private final Machines machines;
  private final Slurmds slurmds;
  private final CloudNodes cloudNodes;
  private final CloudCapacity capacity;
  private final PoissonFaults poissonFaults;
  private final SiteHooks hooks;
  private final RackTopology racks;
  private final EventQueue eventQueue;
  private final VmTimers timers;
  private final boolean slurmdBeforeSetup;
  private final Map<CloudNodeState, PoissonFaults.Clock[]> clocks = new HashMap<>();
  private Observer observer = new Observer() {};
  private long shortestResumeTimeout;
  private boolean bootAssumed;
  private int size;

  public VmLifecycle(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      NodeStateReader nodeStates,
      Machines machines,
      Slurmds slurmds,
      CloudNodes cloudNodes,
      CloudCapacity capacity,
      PoissonFaults poissonFaults,
      SiteHooks hooks,
      RackTopology racks,
      boolean slurmdBeforeSetup) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.nodeStates = nodeStates;
    this.machines = machines;
    this.slurmds = slurmds;
    this.cloudNodes = cloudNodes;
    this.capacity = capacity;
    this.poissonFaults = poissonFaults;
    this.hooks = hooks;
    this.racks = racks;

    timers = new VmTimers(eventQueue, this::endStep);
    this.slurmdBeforeSetup = slurmdBeforeSetup;
  }

  public void observe(Observer observer) {
    this.observer = observer;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void controllerStarted() {
    Cluster cluster = controller.table().cluster();
    shortestResumeTimeout = cluster.settings().number("ResumeTimeout", 60);
    for (Partition partition : cluster.partitions()) {
      shortestResumeTimeout =
          Math.min(
              shortestResumeTimeout,
              partition.settings().number("ResumeTimeout", EventQueue.NEVER));
    }
    findZombies();
  }

  /** Rechecks which VMs are zombies. A restart or a deletion changes that with no power call. */
  public void findZombies() {
    cloudNodes.all().stream().filter(CloudNodeState::isRunning).forEach(this::askWhetherZombie);
  }

  /** For a node that has no VM. */
  public void create(CloudNodeState cloudNode, Offer offer) {
    long number = begin(cloudNode, offer);
    Fault refusal = capacity.find(cloudNode);
    if (refusal != null) {
      cloudNode.status = Vm.Status.REFUSED;
      report(cloudNode, refusal);
      hooks.failedToStart(cloudNode);
      return;
    }
    occupy(cloudNode, Vm.Status.STARTING);
    NodeArrayState group = cloudNode.group;
    noteAssumedBoot(group);
    long time = group.time(Step.BOOT, cloudNode.random, number);
    cloudNode.failsToBoot =
        cloudNode.bootsFail || group.happens(Fraction.BOOT_FAILURES, cloudNode.random, number);
    if (!slurmdBeforeSetup) {
      time += cloudNode.failsToBoot ? 0 : group.time(Step.SETUP, cloudNode.random, number);
      cloudNode.failsToBoot |= setupFails(cloudNode);
    }
    timers.add(cloudNode, eventQueue.now() + time);
    announce(cloudNode, VmState.BOOTING);
    cloudNode.slow = time >= shortestResumeTimeout;
    if (cloudNode.slow) {
      observer.needsAttention(cloudNode);
    }
  }

  /** The node's machine comes up now, without a request to the cloud. */
  public void boot(int node) {
    if (machines.isOn(node)) {
      return;
    }
    CloudNodeState cloudNode = cloudNodes.find(node);
    if (cloudNodes.isManaged(node) || (cloudNode != null && cloudNode.isTaken())) {
      adopt(cloudNodes.of(node));
    } else {
      slurmds.boot(node, null);
    }
  }

  /**
   * Restarts a machine that is up. That takes its boot time, and a VM stays allocated and billed.
   */
  public void reboot(int node) {
    CloudNodeState cloudNode = cloudNodes.of(node);
    noteAssumedBoot(cloudNode.group);
    slurmds.reboot(
        node,
        cloudNode.bootsFail
            ? EventQueue.NEVER
            : eventQueue.now()
                + cloudNode.group.time(Step.BOOT, cloudNode.random.of("reboot"), eventQueue.now()));
  }

  /** Tries each VM that failed or was refused again. */
  public void retryFailed() {
    for (CloudNodeState cloudNode : cloudNodes.all()) {
      if (cloudNode.status == Vm.Status.FAILED || cloudNode.status == Vm.Status.REFUSED) {
        remove(cloudNode);
        create(cloudNode, cloudNode.offer);
      }
    }
  }

  /** For a change that only the cloud's listing shows, such as a keep-alive mark. */
  void marked(CloudNodeState cloudNode) {
    observer.needsAttention(cloudNode);
  }

  private void adopt(CloudNodeState cloudNode) {
    if (cloudNode.status != Vm.Status.STARTING && !cloudNode.isRunning()) {
      remove(cloudNode);
      begin(cloudNode, cloudNode.group.view.offers().get(0));
      capacity.place(cloudNode);
      occupy(cloudNode, Vm.Status.STARTING);
    }
    timers.remove(cloudNode);
    becomeReady(cloudNode);
    observer.needsAttention(cloudNode);
  }

  /** Asks for the VM's deletion, which may fail. */
  public void stop(CloudNodeState cloudNode) {
    if (!cloudNode.isTaken()) {
      remove(cloudNode);
    } else if (cloudNode.status != Vm.Status.STOPPING && !cloudNode.keepAlive) {
      long number = cloudNode.deletions++;
      if (cloudNode.deletesFail
          || cloudNode.group.happens(Fraction.DELETE_FAILURES, cloudNode.random, number)) {
        report(cloudNode, Fault.DELETE_FAILURE);
        return;
      }
      long time = cloudNode.group.time(Step.DELETE, cloudNode.random, cloudNode.creations);
      if (time == 0) {
        remove(cloudNode);
      } else {
        machines.halt(cloudNode.node);
        cloudNode.status = Vm.Status.STOPPING;
        timers.add(cloudNode, eventQueue.now() + time);
        announce(cloudNode, VmState.SHUTTING_DOWN);
      }
    }
  }

  /** The VM, if there is one, is gone at once. */
  public void remove(CloudNodeState cloudNode) {
    machines.halt(cloudNode.node);
    if (cloudNode.status == null) {
      return;
    }
    if (cloudNode.isTaken()) {
      timers.remove(cloudNode);
      capacity.book(cloudNode, -1);
      size--;
      announce(cloudNode, VmState.GONE);
    }
    cloudNode.status = null;
    cloudNode.keepAlive = false;
    cloudNode.markedFailed = false;
    observer.gone(cloudNode);
  }

  /** Slurm has no more use for the node's VM. If that lives on, it is a zombie. */
  public void abandon(CloudNodeState cloudNode) {
    if (!cloudNode.zombie && (cloudNode.isRunning() || cloudNode.status == Vm.Status.STARTING)) {
      cloudNode.zombie = true;
      announce(cloudNode, VmState.ZOMBIE);
    }
  }

  void vanish(CloudNodeState cloudNode, Fault cause) {
    if (cloudNode.isTaken()) {
      report(cloudNode, cause);
      observer.addressFreed(cloudNode);
    }
    remove(cloudNode);
  }

  void inject(CloudNodeState cloudNode, Hazard hazard) {
    switch (hazard) {
      case CRASH -> vanish(cloudNode, Fault.CRASH);
      case HANG -> {
        machines.halt(cloudNode.node);
        report(cloudNode, Fault.HANG);
      }
      case BREAK -> {
        report(cloudNode, Fault.BREAK);
        hooks.breakNode(cloudNode.node);
      }
      case EVICTION -> {
        cloudNode.status = Vm.Status.EVICTING;
        timers.add(
            cloudNode,
            eventQueue.now()
                + cloudNode.group.time(
                    Step.EVICTION_NOTICE, cloudNode.random, cloudNode.creations));
        report(cloudNode, Fault.EVICTION);
        hooks.givenNotice(cloudNode);
      }
    }
  }

  private long begin(CloudNodeState cloudNode, Offer offer) {
    cloudNode.offer = offer;
    cloudNode.createdAt = eventQueue.now();
    cloudNode.zombie = false;

    return ++cloudNode.creations;
  }

  private void occupy(CloudNodeState cloudNode, Vm.Status status) {
    cloudNode.status = status;
    capacity.book(cloudNode, 1);
    size++;
  }

  private void endStep(CloudNodeState cloudNode) {
    if (cloudNode.status == Vm.Status.EVICTING) {
      observer.addressFreed(cloudNode);
      remove(cloudNode);
    } else if (cloudNode.status == Vm.Status.STOPPING) {
      remove(cloudNode);
    } else if (cloudNode.failsToBoot) {
      abandon(cloudNode);
      cloudNode.status = Vm.Status.FAILED;
      report(cloudNode, Fault.BOOT_FAILURE);
      hooks.failedToStart(cloudNode);
    } else {
      becomeReady(cloudNode);
      if (slurmdBeforeSetup && setupFails(cloudNode)) {
        long number = cloudNode.creations;
        Runnable fail =
            () -> {
              if (cloudNode.creations == number && cloudNode.isRunning()) {
                inject(cloudNode, Hazard.BREAK);
              }
            };
        eventQueue
            .routine(Phase.COMMAND, fail)
            .at(eventQueue.now() + cloudNode.group.time(Step.SETUP, cloudNode.random, number));
      }
    }
  }

  private void becomeReady(CloudNodeState cloudNode) {
    if (cloudNode.status == Vm.Status.STARTING && !cloudNode.zombie) {
      announce(cloudNode, VmState.READY);
    }
    cloudNode.status = Vm.Status.READY;
    NodeSpec spec = controller.table().spec(cloudNode.node);
    Registration.Hardware shortfall =
        cloudNode.group.machine(cloudNode.offer.size(), spec).shortfall();
    slurmds.boot(cloudNode.node, shortfall);
    if (cloudNode.zombie || shortfall != null) {
      askWhetherZombie(cloudNode);
      observer.needsAttention(cloudNode);
    }
    if (cloudNode.rack >= 0) {
      racks.updateSoon();
    }
    if (!cloudNode.group.hazards.isEmpty()) {
      armHazards(cloudNode);
    }
  }

  private void askWhetherZombie(CloudNodeState cloudNode) {
    if (controller.isRunning() && cloudNode.zombie != nodeStates.node(cloudNode.node).isOff()) {
      cloudNode.zombie = !cloudNode.zombie;
      announce(cloudNode, cloudNode.zombie ? VmState.ZOMBIE : VmState.READY);
    }
  }

  private void armHazards(CloudNodeState cloudNode) {
    PoissonFaults.Clock[] own = clocks.get(cloudNode);
    if (own == null) {
      own =
          cloudNode.group.hazards.stream()
              .map(
                  hazard ->
                      poissonFaults.clock(
                          cloudNode.random.of(hazard.name()),
                          cloudNode.group.traits.rate(hazard),
                          () -> injectIfReady(cloudNode, hazard)))
              .toArray(PoissonFaults.Clock[]::new);
      clocks.put(cloudNode, own);
    }
    for (PoissonFaults.Clock clock : own) {
      clock.arm();
    }
  }

  private boolean injectIfReady(CloudNodeState cloudNode, Hazard hazard) {
    if (cloudNode.status == Vm.Status.READY
        && (hazard != Hazard.EVICTION || cloudNode.offer.spot())) {
      inject(cloudNode, hazard);
    }
    return cloudNode.isRunning();
  }

  private static boolean setupFails(CloudNodeState cloudNode) {
    return cloudNode.setupsFail
        || cloudNode.group.happens(Fraction.SETUP_FAILURES, cloudNode.random, cloudNode.creations);
  }

  private void noteAssumedBoot(NodeArrayState group) {
    if (!bootAssumed && group.bootAssumed) {
      bootAssumed = true;
      bus.notModelled(
          "boot time: none is given, so nodes take "
              + CloudSettings.USUAL_BOOT.quantile(0.5)
              + " s");
    }
  }

  private void report(CloudNodeState cloudNode, Fault fault) {
    bus.emit(new WorldEvent.VmFault(eventQueue.now(), cloudNode.name, fault));
    observer.needsAttention(cloudNode);
  }

  private void announce(CloudNodeState cloudNode, VmState state) {
    bus.emit(
        new WorldEvent.VmChanged(
            eventQueue.now(),
            cloudNode.node,
            cloudNode.name,
            cloudNode.group.arrayName,
            cloudNode.offer,
            state));
  }
}
