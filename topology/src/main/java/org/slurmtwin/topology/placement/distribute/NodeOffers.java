package org.slurmtwin.topology.placement.distribute;

import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.JobDetails;

/** What each chosen node offers a job, as the choice of nodes left it. */
public interface NodeOffers {
  JobDetails job();

  NodeLoad load();

  /** The CPUs that the job may take. */
  int roomOn(int node);

  /** The CPUs that {@code --cpus-per-gpu} calls for; 0 without that option. */
  int gpuCpusOn(int node);

  /** The tasks that the node's GRES can serve. */
  int tasksOn(int node);

  int gpusOn(int node);

  /** The cores of a socket that the job may take, on a node whose kind names its sockets. */
  int coresOn(int node, int socket);

  /** The CPUs that no job holds, or none in the row being filled. */
  int freeCpus(int node);
}
