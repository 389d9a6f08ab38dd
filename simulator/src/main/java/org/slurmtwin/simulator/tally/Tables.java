package org.slurmtwin.simulator.tally;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.event.SimulationListener;

/** Streams a run's events into jobs.csv, power.csv and, if wanted, node_states.csv. */
public final class Tables implements SimulationListener {
  public static final String NODE_STATES = "node_states.csv";

  private final CsvWriter jobs;
  private final CsvWriter power;
  private final @Nullable CsvWriter nodeStates;

  public Tables(AtomicFiles files, Path folder, boolean withNodeStates) throws IOException {
    jobs =
        new CsvWriter(
            files.open(folder.resolve("jobs.csv")),
            "name,submit,start,end,state,partition,nodelist,reason,user,cpus,nodes,leaves,blocks,"
                + "account,qos,gpus,memory_mb,limit,eligible,waited");
    power = new CsvWriter(files.open(folder.resolve("power.csv")), "time,call,nodelist");
    nodeStates =
        withNodeStates
            ? new CsvWriter(files.open(folder.resolve(NODE_STATES)), "time,node,state")
            : null;
  }

  @Override
  public boolean wantsNodeStates() {
    return nodeStates != null;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      write(ended.run());
    } else if (event instanceof Event.PowerCalled called) {
      power
          .number(called.time())
          .text(called.call().toString())
          .text(called.nodes().toString())
          .endRow();
    } else if (event instanceof Event.NodeChanged changed && nodeStates != null) {
      nodeStates.number(changed.time()).text(changed.node()).text(changed.state()).endRow();
    } else if (event instanceof Event.Finished) {
      Stream.of(jobs, power, nodeStates).filter(Objects::nonNull).forEach(CsvWriter::flush);
    }
  }

  private void write(JobRun run) {
    Share share = run.share();
    jobs.text(run.job().componentOf().orElse(run.name()))
        .number(run.submit())
        .number(run.start())
        .number(run.end())
        .text(run.state().name())
        .text(run.partition());
    jobs.text(share.nodeCount() == 0 ? "" : share.nodes().toString())
        .text(run.reason())
        .text(run.job().user());
    jobs.number(share.cpus())
        .number(share.nodeCount())
        .number(share.leaves())
        .number(share.blocks());
    jobs.text(run.account()).text(run.qos()).number(share.gpus()).number(share.memoryMb());
    jobs.number(run.limit() == JobRun.UNLIMITED ? JobRun.NEVER : run.limit());
    jobs.number(run.eligible()).number(run.waited()).endRow();
  }
}
