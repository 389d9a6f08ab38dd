package org.slurmtwin.simulator.world;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.event.WorldEvent;

/** Carries out a fault on each of its targets. */
final class Strikes {
  private final World world;

  Strikes(World world) {
    this.world = world;
  }

  /** Spells out {@code ALL} where it stands for nodes. */
  List<String> namesOf(Verb.Target kind, Hostlist targets) {
    if (!kind.takesNodes() || !targets.contains(Targets.ALL)) {
      return targets.names();
    }
    return Stream.concat(
            targets.names().stream().filter(name -> !name.equals(Targets.ALL)),
            world.controller.table().cluster().nodes().stream().map(Node::name))
        .toList();
  }

  void apply(Action.Fault fault) {
    Verb verb = fault.verb();
    List<String> names = namesOf(verb.target(), fault.targets());
    switch (verb.target()) {
      case NOTHING -> strikeCluster(verb);
      case SUPPLY, RACKS, ZONES -> changeCapacity(verb, names);
      case HOSTS, NODES -> {
        int[] nodes =
            names.stream().mapToInt(name -> strikeHost(verb, name)).filter(n -> n >= 0).toArray();
        if (verb == Verb.RESUME || verb == Verb.SUSPEND) {
          world.programs.run(
              verb == Verb.RESUME ? Request.Kind.RESUME : Request.Kind.SUSPEND, nodes);
        } else {
          Arrays.stream(nodes).forEach(node -> strikeNode(verb, node));
        }
      }
    }
  }

  private void strikeCluster(Verb verb) {
    if (verb == Verb.LOSE_STATE) {
      world.hosts.loseState();
    } else if (!world.scaler.exists()) {
      world.feed.warn(verb + ": the scenario has no autoscaler");
    } else if (verb == Verb.RETRY_FAILED) {
      world.scaler.request(Request.Kind.RETRY_FAILED, List.of());
    } else {
      world.scaler.setListingLags(verb == Verb.LAG_LISTING);
    }
  }

  private void changeCapacity(Verb verb, List<String> names) {
    Set<String> known = world.targets(verb.target());
    for (String name : names) {
      if (!known.contains(name)) {
        world.feed.warn(verb + " " + name + ": there is no such " + verb.target().noun());
      }
      world.fleet.capacity.change(verb, name);
      if (verb.target() == Verb.Target.ZONES) {
        world.services.strikeZone(name, verb == Verb.FAIL_ZONE);
      }
    }
    for (Seat seat : world.fleet.seats.all()) {
      if (seat.isTaken() && world.fleet.capacity.isStruck(seat)) {
        world.fleet.vanish(seat, WorldEvent.Fault.OUTAGE);
      }
    }
  }

  /** Returns the node of that name, or -1. A controller may be a node as well. */
  private int strikeHost(Verb verb, String name) {
    int node = world.controller.table().indexOf(name);
    boolean isService =
        verb.target() == Verb.Target.HOSTS && (node < 0 || world.hosts.names().contains(name));
    if (isService && name.equals(Targets.AUTOSCALER) && world.scaler.exists()) {
      world.scaler.setRunning(verb == Verb.RESTORE);
    } else if (!(isService && world.services.strike(verb, name)) && node < 0) {
      world.feed.warn(verb + " " + name + ": there is no such " + verb.target().noun());
    }
    return node;
  }

  private void strikeNode(Verb verb, int node) {
    Fleet fleet = world.fleet;
    Seat seat = fleet.seats.of(node);
    switch (verb) {
      case CRASH -> fleet.vanish(seat, WorldEvent.Fault.CRASH);
      case RESTORE -> world.boot(node);
      case HANG, BREAK -> {
        if (world.machines.isOn(node)) {
          fleet.strike(seat, verb == Verb.HANG ? Hazard.HANG : Hazard.BREAK);
        }
      }
      case REPAIR -> world.machines.broken.clear(node);
      case EVICT -> {
        if (seat.status == Vm.Status.READY) {
          fleet.strike(seat, Hazard.EVICTION);
        }
      }
      case FAIL_BOOTS, ALLOW_BOOTS -> seat.bootsFail = verb == Verb.FAIL_BOOTS;
      case FAIL_SETUPS, ALLOW_SETUPS -> seat.setupsFail = verb == Verb.FAIL_SETUPS;
      case FAIL_DELETES, ALLOW_DELETES -> seat.deletesFail = verb == Verb.FAIL_DELETES;
      case KEEP_ALIVE, END_KEEP_ALIVE -> {
        seat.keepAlive =
            verb == Verb.KEEP_ALIVE && seat.isTaken() && seat.status != Vm.Status.STOPPING;
        if (verb == Verb.KEEP_ALIVE && !seat.keepAlive) {
          world.feed.warn(verb + " " + seat.name + ": it has no VM");
        }
        world.scaler.watch(seat);
      }
      case MARK_FAILED, MARK_HEALTHY -> {
        seat.markedFailed = verb == Verb.MARK_FAILED && seat.isRunning();
        world.scaler.watch(seat);
      }
      default -> throw new IllegalArgumentException(verb + " does not act on a node");
    }
  }
}
