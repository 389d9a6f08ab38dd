package org.slurmtwin.simulator;

import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.controller.state.JobOptions;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.fork.DeepCopy;
import org.slurmtwin.simulator.fork.Layouts;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.SwitchTree;

/** Says what a fork shares with its original, and what it leaves behind. */
final class Forks {
  /** These modules have only values and pure functions. */
  private static final List<String> SHARED_MODULES =
      Stream.of("model", "conf", "commands").map(name -> "org.slurmtwin." + name).toList();

  private static final List<Class<?>> SHARED_TYPES =
      List.of(
          Scenario.class,
          Workload.class,
          SchedulingPolicy.class,
          Plugins.class,
          Autoscaler.class,
          CloudSettings.class,
          Event.class,
          GpuSample.class,
          JobOptions.class,
          NodeTable.class,
          NodeKinds.class,
          SwitchTree.class,
          JobResources.class);

  private static final Layouts LAYOUTS =
      new Layouts(
          type ->
              SHARED_MODULES.stream().anyMatch(type.getName()::startsWith)
                  || SHARED_TYPES.stream().anyMatch(shared -> shared.isAssignableFrom(type)));

  private Forks() {}

  static Simulation copy(Simulation simulation, Arrivals arrivals, List<Object> listeners) {
    var copy = new DeepCopy(LAYOUTS);
    arrivals.prepare(copy);
    listeners.forEach(listener -> copy.replace(listener, (SimulationListener) event -> {}));
    return copy.of(simulation);
  }
}
