package org.slurmtwin.simulator.controller.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The jobs that hold nodes, suspended ones too, and the load that they put on the nodes. */
public final class RunningJobs {
  /** Keeps count of something that running jobs use, such as licences. */
  public interface Listener {
    /** The job has been added ({@code +1}) or removed. */
    void count(RunningJob job, int sign);
  }

  public final JobsByEnd byEnd = new JobsByEnd();
  public final NodeLoad load;

  private final StateChanges changes;
  private final Map<JobRecord, RunningJob> byRecord = new HashMap<>();
  private final List<@Nullable List<JobRecord>> byFirstNode;
  private final List<Listener> listeners = new ArrayList<>();

  public RunningJobs(NodeTable table, StateChanges changes) {
    this.changes = changes;
    load = new NodeLoad(table);
    byFirstNode = new ArrayList<>(Collections.nCopies(table.size(), null));
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  /** Null if the job is pending or over. */
  public @Nullable RunningJob of(JobRecord job) {
    return byRecord.get(job);
  }

  /** The jobs whose script is on that node, oldest first. */
  public List<JobRecord> scriptsOn(int node) {
    List<JobRecord> jobs = byFirstNode.get(node);
    return jobs == null ? List.of() : List.copyOf(jobs);
  }

  /** Takes the job's nodes and limit from its status. */
  public void add(JobRecord job, PartitionRecord partition, @Nullable LimitContext limits) {
    var running = new RunningJob(job, partition, limits);
    byEnd.add(running);
    byRecord.put(job, running);
    scripts(running).add(job);
    load.add(running.allocation);
    count(running, 1);
  }

  public RunningJob remove(JobRecord job) {
    RunningJob running = requireNonNull(byRecord.remove(job));
    byEnd.remove(running);
    scripts(running).remove(job);
    load.remove(running.allocation);
    count(running, -1);
    return running;
  }

  /** Takes in a change of the job's start, limit, nodes or state. */
  public void update(JobRecord job) {
    RunningJob before = remove(job);
    add(job, before.partition, before.limits);
  }

  private List<JobRecord> scripts(RunningJob running) {
    int node = running.allocation.node(0);
    List<JobRecord> jobs = byFirstNode.get(node);
    if (jobs == null) {
      jobs = new ArrayList<>(2);
      byFirstNode.set(node, jobs);
    }
    return jobs;
  }

  private void count(RunningJob job, int sign) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).count(job, sign);
    }
    changes.clusterChanged();
  }
}
