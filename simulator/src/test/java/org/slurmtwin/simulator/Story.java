package org.slurmtwin.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/** A small cluster to step through in a test, which keeps every event. */
final class Story {
  /** Four nodes of eight CPUs in one partition; later lines may override keys and add to it. */
  static final String FOUR_NODES =
      "NodeName=n[1-4] CPUs=8 RealMemory=16000\nPartitionName=main Nodes=ALL Default=YES\n";

  final List<Event> events = new ArrayList<>();
  final Simulation simulation;

  Story(String conf) {
    this(scenario(conf));
  }

  Story(Scenario scenario) {
    simulation =
        Simulation.of(scenario)
            .listen(
                new SimulationListener() {
                  @Override
                  public void on(Event event) {
                    events.add(event);
                  }

                  @Override
                  public boolean wantsNodeStates() {
                    return true;
                  }
                });
  }

  static Cluster cluster(String conf) {
    String head =
        "ClusterName=c\nSlurmctldHost=ctl\nPriorityType=priority/basic\nDefMemPerCPU=1000\n";
    return SlurmConf.reader().parse(Map.of("slurm.conf", head + conf)).cluster();
  }

  static Scenario scenario(String conf) {
    return Scenario.of(cluster(conf), Workload.of(List.of()));
  }

  Story submit(String name, long at, long runtime, String options) {
    return submit(name, "u1", at, runtime, options);
  }

  Story submit(String name, String user, long at, long runtime, String options) {
    simulation.submit(new Job(name, at, runtime, user, Sbatch.parse(options), 0));
    return this;
  }

  Story at(long second, String event) {
    simulation.advanceTo(second);
    simulation.apply(event);
    return this;
  }

  Summary run() {
    return simulation.run();
  }

  <E extends Event> List<E> all(Class<E> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Each run of a job, as {@code start-end STATE nodes}; or as {@code STATE reason}. */
  List<String> runs(String name) {
    return all(Event.JobEnded.class).stream()
        .map(Event.JobEnded::run)
        .filter(run -> run.name().equals(name))
        .map(
            run ->
                run.started()
                    ? run.start() + "-" + run.end() + " " + run.state() + " " + run.share().nodes()
                    : (run.state() + " " + run.reason()).strip())
        .toList();
  }

  long start(String name) {
    return all(Event.JobStarted.class).stream()
        .filter(started -> started.name().equals(name))
        .findFirst()
        .orElseThrow()
        .time();
  }

  List<String> reasons(String name) {
    return all(Event.JobWaits.class).stream()
        .filter(waits -> waits.name().equals(name))
        .map(Event.JobWaits::reason)
        .toList();
  }

  List<String> warnings() {
    return all(Event.Warning.class).stream().map(Event.Warning::message).toList();
  }

  List<String> states(String node) {
    return all(Event.NodeChanged.class).stream()
        .filter(changed -> changed.node().equals(node))
        .map(Event.NodeChanged::state)
        .toList();
  }
}
