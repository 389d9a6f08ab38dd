package org.slurmtwin.simulator.controller.job;

import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Puts a recorded job that was running at time 0 back on its nodes, or else on any. */
public final class WarmStart {
  private final DaemonClock clock;
  private final EventBus bus;
  private final NodeStates nodes;
  private final NodeSelection selection;
  private final JobLauncher launcher;

  public WarmStart(
      DaemonClock clock,
      EventBus bus,
      NodeStates nodes,
      NodeSelection selection,
      JobLauncher launcher) {
    this.clock = clock;
    this.bus = bus;
    this.nodes = nodes;
    this.selection = selection;
    this.launcher = launcher;
  }

  void resume(JobRecord job, Job.History history) {
    long[] recorded = nodes.setOf(Hostlist.parse(history.nodeList()));
    // A drained node keeps the jobs that it has.
    long[] usable = nodes.startable.clone();
    Bits.addAll(usable, nodes.reachable);
    Bits.retainAll(recorded, usable);
    Choice choice = selection.newChoice();
    for (JobQueueEntry entry : job.entries) {
      if (selection.toStart(entry.request, recorded, nodes.load, choice)
          || selection.toStart(entry.request, nodes.startable, nodes.load, choice)) {
        job.status.headStart = clock.now() - history.start();
        launcher.allocate(entry, choice.allocation(), entry.limit);
        return;
      }
    }
    bus.warn("job " + job.job.name() + " was running at time 0, but finds no room and has to wait");
  }
}
