package org.slurmtwin.simulator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;

/** The cloud nodes that were resumed before time 0, and that power saving may suspend again. */
final class PoweredUpNodes {
  private PoweredUpNodes() {}

  /** Those that the scenario names, and those of the recorded jobs that are running at time 0. */
  static Hostlist of(Cluster cluster, Hostlist named, Workload workload) {
    List<String> cloud =
        cluster.nodes().stream()
            .filter(node -> node.spec().state() == NodeSpec.InitialState.CLOUD)
            .map(Node::name)
            .toList();
    if (cloud.isEmpty()) {
      return Hostlist.EMPTY;
    }
    Set<String> on = new HashSet<>(named.names());
    try (JobStream jobs = workload.open()) {
      for (Job job = jobs.next(); job != null && job.submit() < 0; job = jobs.next()) {
        Job.History history = job.history();
        if (history != null && history.runningAtTimeZero()) {
          on.addAll(Hostlist.parse(history.nodeList()).names());
        }
      }
    }
    return Hostlist.of(cloud.stream().filter(on::contains).toList());
  }
}
