package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The load on the nodes once the first so many running jobs have ended. */
public interface FutureLoads {
  /** Says which jobs the next questions are about. Call it again after they change. */
  void lookFrom(JobsByEnd jobs);

  /** The result is valid until the next call. */
  NodeLoad without(int count);

  default long freeCpus(int count, long[] nodes) {
    return without(count).freeCpus(nodes);
  }

  /** Adds up the remaining jobs anew for each question. */
  static FutureLoads builtAnew(NodeTable table) {
    return new FutureLoads() {
      private JobsByEnd jobs = new JobsByEnd();

      @Override
      public void lookFrom(JobsByEnd these) {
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
