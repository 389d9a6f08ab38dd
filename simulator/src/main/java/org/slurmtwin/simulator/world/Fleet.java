package org.slurmtwin.simulator.world;

import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmTraits.Fraction;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.cloud.VmTraits.Step;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.Fault;
import org.slurmtwin.simulator.event.WorldEvent.VmState;

/** The life of each VM, from the request for it to its end. */
final class Fleet {
  final Seats seats;
  final Capacity capacity = new Capacity();

  private final World world;
  private final Agenda agenda;
  private final Calendar calendar;
  private final boolean slurmdBeforeSetup;
  private long shortestResumeTimeout;
  private boolean bootAssumed;
  private int size;

  Fleet(World world) {
    this.world = world;
    agenda = world.agenda;
    seats = new Seats(world);
    calendar = new Calendar(agenda, this::endStep);
    slurmdBeforeSetup = world.cloudSettings.scripts().slurmdBeforeSetup();
  }

  boolean isEmpty() {
    return size == 0;
  }

  void controllerStarted() {
    Cluster cluster = world.controller.table().cluster();
    shortestResumeTimeout = cluster.settings().number("ResumeTimeout", 60);
    for (Partition partition : cluster.partitions()) {
      shortestResumeTimeout =
          Math.min(
              shortestResumeTimeout, partition.settings().number("ResumeTimeout", Agenda.NEVER));
    }
    findZombies();
  }

  /** For when Slurm may have given up VMs without a call, or taken some back. */
  void findZombies() {
    seats.all().stream().filter(Seat::isRunning).forEach(this::askWhetherZombie);
  }

  /** For a seat that has no VM. */
  void create(Seat seat, Offer offer) {
    long number = begin(seat, offer);
    Fault refusal = capacity.find(seat);
    if (refusal != null) {
      seat.status = Vm.Status.REFUSED;
      report(seat, refusal);
      world.hooks.failedToStart(seat);
      return;
    }
    occupy(seat, Vm.Status.STARTING);
    Group group = seat.group;
    noteAssumedBoot(group);
    long time = group.time(Step.BOOT, seat.dice, number);
    seat.doomed = seat.bootsFail || group.happens(Fraction.BOOT_FAILURES, seat.dice, number);
    if (!slurmdBeforeSetup) {
      time += seat.doomed ? 0 : group.time(Step.SETUP, seat.dice, number);
      seat.doomed |= setupFails(seat);
    }
    calendar.add(seat, agenda.now() + time);
    announce(seat, VmState.BOOTING);
    seat.slow = time >= shortestResumeTimeout;
    if (seat.slow) {
      world.scaler.watch(seat);
    }
  }

  /** The node's machine is up from now on, by other means than a request to the cloud. */
  void adopt(Seat seat) {
    if (seat.status != Vm.Status.STARTING && !seat.isRunning()) {
      remove(seat);
      begin(seat, seat.group.view.offers().get(0));
      capacity.place(seat);
      occupy(seat, Vm.Status.STARTING);
    }
    calendar.remove(seat);
    becomeReady(seat);
    world.scaler.watch(seat);
  }

  /** Asks for the VM's deletion, which may fail. */
  void stop(Seat seat) {
    if (!seat.isTaken()) {
      remove(seat);
    } else if (seat.status != Vm.Status.STOPPING && !seat.keepAlive) {
      long number = seat.deletions++;
      if (seat.deletesFail || seat.group.happens(Fraction.DELETE_FAILURES, seat.dice, number)) {
        report(seat, Fault.DELETE_FAILURE);
        return;
      }
      long time = seat.group.time(Step.DELETE, seat.dice, seat.creations);
      if (time == 0) {
        remove(seat);
      } else {
        world.machines.halt(seat.node);
        seat.status = Vm.Status.STOPPING;
        calendar.add(seat, agenda.now() + time);
        announce(seat, VmState.SHUTTING_DOWN);
      }
    }
  }

  /** The VM, if there is one, is gone at once. */
  void remove(Seat seat) {
    world.machines.halt(seat.node);
    if (seat.status == null) {
      return;
    }
    if (seat.isTaken()) {
      calendar.remove(seat);
      capacity.book(seat, -1);
      size--;
      announce(seat, VmState.GONE);
    }
    seat.status = null;
    seat.keepAlive = false;
    seat.markedFailed = false;
    world.scaler.gone(seat);
  }

  /** Slurm has no more use for the seat's VM. If that lives on, it is a zombie. */
  void abandon(Seat seat) {
    if (!seat.zombie && (seat.isRunning() || seat.status == Vm.Status.STARTING)) {
      seat.zombie = true;
      announce(seat, VmState.ZOMBIE);
    }
  }

  void vanish(Seat seat, Fault cause) {
    if (seat.isTaken()) {
      report(seat, cause);
      world.programs.addressFreed(seat);
    }
    remove(seat);
  }

  void strike(Seat seat, Hazard hazard) {
    switch (hazard) {
      case CRASH -> vanish(seat, Fault.CRASH);
      case HANG -> {
        world.machines.halt(seat.node);
        report(seat, Fault.HANG);
      }
      case BREAK -> {
        report(seat, Fault.BREAK);
        world.hooks.breakNode(seat.node);
      }
      case EVICTION -> {
        seat.status = Vm.Status.EVICTING;
        calendar.add(
            seat, agenda.now() + seat.group.time(Step.EVICTION_NOTICE, seat.dice, seat.creations));
        report(seat, Fault.EVICTION);
        world.hooks.givenNotice(seat);
      }
    }
  }

  private long begin(Seat seat, Offer offer) {
    seat.offer = offer;
    seat.createdAt = agenda.now();
    seat.zombie = false;
    seat.reportedLeft = false;
    return ++seat.creations;
  }

  private void occupy(Seat seat, Vm.Status status) {
    seat.status = status;
    capacity.book(seat, 1);
    size++;
  }

  private void endStep(Seat seat) {
    if (seat.status == Vm.Status.EVICTING) {
      world.programs.addressFreed(seat);
      remove(seat);
    } else if (seat.status == Vm.Status.STOPPING) {
      remove(seat);
    } else if (seat.doomed) {
      abandon(seat);
      seat.status = Vm.Status.FAILED;
      report(seat, Fault.BOOT_FAILURE);
      world.hooks.failedToStart(seat);
    } else {
      becomeReady(seat);
      if (slurmdBeforeSetup && setupFails(seat)) {
        long number = seat.creations;
        Runnable fail =
            () -> {
              if (seat.creations == number && seat.isRunning()) {
                strike(seat, Hazard.BREAK);
              }
            };
        agenda
            .routine(Phase.COMMAND, fail)
            .at(agenda.now() + seat.group.time(Step.SETUP, seat.dice, number));
      }
    }
  }

  private void becomeReady(Seat seat) {
    if (seat.status == Vm.Status.STARTING && !seat.zombie) {
      announce(seat, VmState.READY);
    }
    seat.status = Vm.Status.READY;
    NodeSpec spec = world.controller.table().spec(seat.node);
    Registration.Hardware shortfall = seat.group.machine(seat.offer.size(), spec).shortfall();
    world.startMachine(seat.node, shortfall);
    if (seat.zombie || shortfall != null) {
      askWhetherZombie(seat);
      world.scaler.watch(seat);
    }
    if (seat.rack >= 0) {
      world.racks.vmLanded();
    }
    if (!seat.group.hazards.isEmpty()) {
      armHazards(seat);
    }
  }

  private void askWhetherZombie(Seat seat) {
    if (world.controller.isRunning() && seat.zombie != world.slurmNode(seat.node).isOff()) {
      seat.zombie = !seat.zombie;
      announce(seat, seat.zombie ? VmState.ZOMBIE : VmState.READY);
    }
  }

  private void armHazards(Seat seat) {
    if (seat.clocks == null) {
      seat.clocks =
          seat.group.hazards.stream()
              .map(
                  hazard ->
                      world.hazards.clock(
                          seat.dice.of(hazard.name()),
                          seat.group.traits.rate(hazard),
                          () -> strikeIfReady(seat, hazard)))
              .toArray(Hazards.Clock[]::new);
    }
    for (Hazards.Clock clock : seat.clocks) {
      clock.arm();
    }
  }

  private boolean strikeIfReady(Seat seat, Hazard hazard) {
    if (seat.status == Vm.Status.READY && (hazard != Hazard.EVICTION || seat.offer.spot())) {
      strike(seat, hazard);
    }
    return seat.isRunning();
  }

  private static boolean setupFails(Seat seat) {
    return seat.setupsFail
        || seat.group.happens(Fraction.SETUP_FAILURES, seat.dice, seat.creations);
  }

  private void noteAssumedBoot(Group group) {
    if (!bootAssumed && group.bootAssumed) {
      bootAssumed = true;
      world.feed.notModelled(
          "boot time: none is given, so nodes take "
              + CloudSettings.USUAL_BOOT.quantile(0.5)
              + " s");
    }
  }

  private void report(Seat seat, Fault fault) {
    world.feed.emit(new WorldEvent.VmFault(agenda.now(), seat.name, fault));
    world.scaler.watch(seat);
  }

  private void announce(Seat seat, VmState state) {
    world.feed.emit(
        new WorldEvent.VmChanged(
            agenda.now(), seat.node, seat.name, seat.group.arrayName, seat.offer, state));
  }
}
