package org.slurmtwin.simulator.controller.diagnosis;

import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.event.WaitCause;

/**
 * A job in the queue at one moment.
 *
 * @param nodes those that could run it
 * @param needs in words, what it needs of them
 * @param nodesByCause how many of them have each obstacle; {@code PRIORITY} counts those with room
 * @param limit the limit that holds it; empty for none
 * @param ahead how many entries of the queue come before it and may use its nodes
 * @param holders the jobs that run on its nodes
 */
public record WaitLook(
    WaitCause cause,
    Hostlist nodes,
    String needs,
    Map<WaitCause, Integer> nodesByCause,
    String limit,
    BackfillPreview.Outcome backfill,
    BackfillParameters parameters,
    int ahead,
    List<Holder> holders) {

  /** What a running job has on those nodes. */
  public record Holder(String job, String user, long cpus, long memoryMb, long gpus) {}
}
