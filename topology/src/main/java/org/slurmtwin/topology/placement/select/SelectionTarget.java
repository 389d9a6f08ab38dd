package org.slurmtwin.topology.placement.select;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** What one round of choosing must find: the whole job, a counted feature or a segment. */
final class SelectionTarget {
  int minNodes;
  int wantedNodes;
  int maxNodes;
  long cpus;
  long gpus;
  long @Nullable [] required;

  /** The most leaf switches that the job accepts; 0 for any number. */
  int switches;

  void set(NormalizedRequest request) {
    JobDetails job = request.details;
    minNodes = job.minNodes();
    wantedNodes = job.wantedNodes();
    maxNodes = job.maxNodes();
    cpus = job.totalCpus();
    gpus = job.jobGpus();
    required = request.required();
  }

  /** Becomes one of so many equal parts of another target, without its required nodes. */
  void setToPart(SelectionTarget whole, int parts) {
    minNodes = whole.minNodes / parts;
    wantedNodes = minNodes;
    maxNodes = minNodes;
    cpus = Counts.ceilDiv(whole.cpus, parts);
    gpus = Counts.ceilDiv(whole.gpus, parts);
    required = null;
  }

  boolean requires(int node) {
    return required != null && Bits.has(required, node);
  }
}
