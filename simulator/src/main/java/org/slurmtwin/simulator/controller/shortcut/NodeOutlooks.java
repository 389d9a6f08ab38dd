package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.NodeMinimum;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** What each open node will have free as the jobs on it end. */
public final class NodeOutlooks implements RunningJobs.Listener {
  /** One node's outlook. Step {@code i} is the time in which its last {@code i} jobs are left. */
  private static final class Outlook {
    final JobsByEnd jobs = new JobsByEnd();

    // The steps are for this version of the jobs, of which so many were left out.
    long version = -1;
    int leftOut;

    long[] begins = {};
    int[] cpus = {};
    long[] memoryMb = {};

    /** By step, then type. */
    long[] gres = {};
  }

  private final @Nullable Outlook[] byNode;
  private final int gresTypes;
  private final JobsByEnd running;

  /** Empty between calls. */
  private final NodeLoad load;

  private RunningJob[] added = {};

  public NodeOutlooks(NodeTable table, RunningJobs running) {
    this.running = running.byEnd;
    byNode = new Outlook[table.size()];
    gresTypes = table.kinds().gresTypes().size();
    load = NodeLoad.forLookingAhead(table);
  }

  /** A node that one job fills is not open, and nobody asks about it. */
  @Override
  public void count(RunningJob job, int sign) {
    for (int k : job.allocation.partlyHeld()) {
      JobsByEnd jobs = of(job.allocation.node(k)).jobs;
      if (sign > 0) {
        jobs.add(job);
      } else {
        jobs.remove(job);
      }
    }
  }

  /**
   * Prepares the questions about an open node, as if only those of its jobs ran that are among
   * these.
   */
  void lookAt(int node, JobsByEnd among) {
    Outlook outlook = of(node);
    JobsByEnd jobs = outlook.jobs;
    if (added.length < jobs.size()) {
      added = new RunningJob[2 * jobs.size()];
    }
    int count = 0;
    for (int i = jobs.size() - 1; i >= 0; i--) {
      if (among == running || among.contains(jobs.get(i))) {
        added[count++] = jobs.get(i);
      }
    }
    if (outlook.version != jobs.version() || outlook.leftOut != jobs.size() - count) {
      outlook.version = jobs.version();
      outlook.leftOut = jobs.size() - count;
      workOut(outlook, node, count);
    }
  }

  private void workOut(Outlook outlook, int node, int count) {
    if (outlook.begins.length <= count) {
      outlook.begins = new long[2 * count + 2];
      outlook.cpus = new int[outlook.begins.length];
      outlook.memoryMb = new long[outlook.begins.length];
      outlook.gres = new long[outlook.begins.length * gresTypes];
    }
    for (int step = 0; step <= count; step++) {
      outlook.begins[step] = step < count ? added[step].end : Long.MIN_VALUE;
      outlook.cpus[step] = load.unusedCpus(node);
      outlook.memoryMb[step] = load.freeMemoryMb(node);
      for (int type = 0; type < gresTypes; type++) {
        outlook.gres[step * gresTypes + type] = load.freeGres(node, type);
      }
      if (step < count) {
        load.add(added[step].allocation);
      }
    }
    for (int step = 0; step < count; step++) {
      load.remove(added[step].allocation);
    }
  }

  /** False only if the node lacks room for the request until after that second. */
  boolean mayHaveRoom(int node, NormalizedRequest request, long time) {
    Outlook outlook = of(node);
    int step = 0;
    while (outlook.begins[step] > time) {
      step++;
    }
    if (outlook.cpus[step] == outlook.cpus[0]) {
      return true;
    }
    NodeMinimum least = request.minimum;
    long gres = 0;
    for (int type : least.gresTypes()) {
      gres += outlook.gres[step * gresTypes + type];
    }
    return !request.wholeNodes()
        && outlook.cpus[step] >= least.cpus()
        && outlook.memoryMb[step] >= least.memoryMb()
        && gres >= least.gres();
  }

  private Outlook of(int node) {
    Outlook outlook = byNode[node];
    if (outlook == null) {
      outlook = new Outlook();
      byNode[node] = outlook;
    }
    return outlook;
  }
}
