package org.slurmtwin.simulator.tally;

import org.slurmtwin.simulator.event.Event;

/** How far jobs spread over the topology, and how much capacity it left unused. */
public final class TopologyTally implements Tally {
  private boolean hasTopology;
  private long cpus;
  private long runs;
  private long leaves;
  private long blocks;
  private long stranded;
  private long counted;
  private long lastEnd;
  private double strandedSeconds;

  @Override
  public void on(Event event) {
    if (event instanceof Event.Configured configured) {
      hasTopology |= !configured.cluster().topologies().isEmpty();
      cpus = Math.max(cpus, configured.cluster().cpus());
    } else if (!hasTopology) {
      return;
    }
    if (event instanceof Event.JobEnded ended && ended.run().ran()) {
      runs++;
      leaves += ended.run().share().leaves();
      blocks += ended.run().share().blocks();
      lastEnd = ended.time();
    } else if (event instanceof Event.Fragmented || event instanceof Event.Finished) {
      strandedSeconds += (double) stranded * (event.time() - counted);
      counted = event.time();
      stranded = event instanceof Event.Fragmented now ? now.cpus() : 0;
    }
  }

  @Override
  public void report(Figures figures) {
    if (leaves + blocks > 0) {
      double meanLeaves = Figures.rounded((double) leaves / runs, 2);
      double meanBlocks = Figures.rounded((double) blocks / runs, 2);
      double hours = Figures.rounded(strandedSeconds / 3600, 1);
      double share = Figures.rounded(strandedSeconds / cpus / Math.max(1, lastEnd), 4);
      figures.put("mean_leaves_spanned", meanLeaves);
      figures.put("mean_blocks_spanned", meanBlocks);
      figures.put("fragmented_cpu_hours", hours);
      figures.put("fragmentation", share);
      figures.line(
          "Topology",
          "a job spans "
              + (blocks > 0 ? meanBlocks + " blocks" : meanLeaves + " leaves")
              + " on average"
              + (share < Figures.LEAST_SHARE_SHOWN
                  ? ""
                  : "; fragmentation cost "
                      + hours
                      + " CPU-hours, "
                      + Figures.percent(share)
                      + " of capacity"));
    }
  }
}
