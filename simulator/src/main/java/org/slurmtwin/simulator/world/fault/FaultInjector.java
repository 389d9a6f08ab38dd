package org.slurmtwin.simulator.world.fault;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.world.cloud.CloudCapacity;
import org.slurmtwin.simulator.world.cloud.VmFaults;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.ha.Services;
import org.slurmtwin.simulator.world.power.PowerSavePrograms;
import org.slurmtwin.simulator.world.power.SimulatedAutoscaler;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** Carries out a fault on each of its targets. */
public final class FaultInjector {
  private final EventBus bus;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Services services;
  private final CloudCapacity capacity;
  private final SimulatedAutoscaler autoscaler;
  private final PowerSavePrograms programs;
  private final VmFaults vmFaults;
  private final Function<FaultType.Target, Set<String>> knownTargets;

  public FaultInjector(
      EventBus bus,
      Controller controller,
      ControllerHosts hosts,
      Services services,
      CloudCapacity capacity,
      SimulatedAutoscaler autoscaler,
      PowerSavePrograms programs,
      VmFaults vmFaults,
      Function<FaultType.Target, Set<String>> knownTargets) {
    this.bus = bus;
    this.controller = controller;
    this.hosts = hosts;
    this.services = services;
    this.capacity = capacity;
    this.autoscaler = autoscaler;
    this.programs = programs;
    this.vmFaults = vmFaults;
    this.knownTargets = knownTargets;
  }

  public void apply(Action.Fault fault) {
    FaultType type = fault.type();
    List<String> names =
        FaultTargets.expand(type.target(), fault.targets(), controller.table().cluster());
    switch (type.target()) {
      case NOTHING -> injectIntoCluster(type);
      case SUPPLY, RACKS, ZONES -> changeCapacity(type, names);
      case HOSTS, NODES -> {
        int[] nodes =
            names.stream()
                .mapToInt(name -> injectIntoHost(type, name))
                .filter(n -> n >= 0)
                .toArray();
        if (type == FaultType.RESUME || type == FaultType.SUSPEND) {
          programs.run(
              type == FaultType.RESUME ? Request.Kind.RESUME : Request.Kind.SUSPEND, nodes);
        } else {
          Arrays.stream(nodes).forEach(node -> vmFaults.inject(type, node));
        }
      }
    }
  }

  private void injectIntoCluster(FaultType type) {
    if (type == FaultType.LOSE_STATE) {
      hosts.loseState();
    } else if (!autoscaler.exists()) {
      bus.warn(type + ": the scenario has no autoscaler");
    } else if (type == FaultType.RETRY_FAILED) {
      autoscaler.request(Request.Kind.RETRY_FAILED, List.of());
    } else {
      autoscaler.setListingLags(type == FaultType.LAG_LISTING);
    }
  }

  private void changeCapacity(FaultType type, List<String> names) {
    Set<String> known = knownTargets.apply(type.target());
    for (String name : names) {
      if (!known.contains(name)) {
        bus.warn(type + " " + name + ": there is no such " + type.target().noun());
      }
      capacity.change(type, name);
      if (type.target() == FaultType.Target.ZONES) {
        services.setZoneFailed(name, type == FaultType.FAIL_ZONE);
      }
    }
    vmFaults.endVmsInFailedPlaces();
  }

  /** Returns the node of that name, or -1. A controller may be a node as well. */
  private int injectIntoHost(FaultType type, String name) {
    int node = controller.table().indexOf(name);
    boolean isService =
        type.target() == FaultType.Target.HOSTS && (node < 0 || hosts.names().contains(name));
    if (isService && name.equals(FaultTargets.AUTOSCALER) && autoscaler.exists()) {
      autoscaler.setRunning(type == FaultType.RESTORE);
    } else if (!(isService && services.inject(type, name)) && node < 0) {
      bus.warn(type + " " + name + ": there is no such " + type.target().noun());
    }
    return node;
  }
}
