package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** The load on the nodes once the first so many running jobs have ended. */
public interface FutureLoads {
  /** Says which jobs and nodes the next questions are about. Call it again after they change. */
  void lookFrom(JobsByEnd jobs, long[] nodes);

  /** The result is valid until the next call. */
  NodeLoad without(int count);

  /** No more CPUs than this are then free on the nodes. It may be more exact for some requests. */
  default long mostCpus(NormalizedRequest request, int count) {
    return Long.MAX_VALUE;
  }

  /**
   * False only if too few of the nodes then have room for the job, as they would after fewer ends.
   */
  default boolean mayFit(NormalizedRequest request, int count) {
    return true;
  }

  /** No more of the nodes than this then have the job's GRES free. It must ask for some. */
  default int mostWithGres(NormalizedRequest request, int count) {
    return Integer.MAX_VALUE;
  }

  /** The jobs from the one count up to the other have none of the nodes. */
  default void noneOnNodes(int from, int to) {}

  /** Adds up the remaining jobs anew for each question. */
  static FutureLoads builtAnew(NodeTable table) {
    return new FutureLoads() {
      private JobsByEnd jobs = new JobsByEnd();

      @Override
      public void lookFrom(JobsByEnd these, long[] nodes) {
        jobs = these;
      }

      @Override
      public NodeLoad without(int count) {
        var load = NodeLoad.forLookingAhead(table);
        for (int i = count; i < jobs.size(); i++) {
          load.add(jobs.get(i).allocation);
        }
        return load;
      }
    };
  }
}
