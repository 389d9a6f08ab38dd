package org.slurmtwin.emulator.view;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.world.WorldView;

/**
 * The starts that backfill expects. The twin skips cycles that would start nothing, so a plan is
 * made when it is asked for, and like Slurm's it then stands for one bf_interval.
 */
final class PlannedStarts {
  private final WorldView world;
  private final long epoch;
  private Map<Long, BackfillPreview.PlannedStart> starts = Map.of();
  private long cycle = -1;

  PlannedStarts(WorldView world, long epoch) {
    this.world = world;
    this.epoch = epoch;
  }

  /** Empty unless the job has waited for long enough that a cycle has seen it. */
  Optional<JobView.Plan> of(JobRecord job, long second) {
    ControllerRecords records = world.records();
    long interval = Math.max(1, records.config().backfill().interval());
    if (!job.queued || job.status.accrueTime > second - interval) {
      return Optional.empty();
    }
    if (cycle != second / interval) {
      cycle = second / interval;
      starts = records.plannedStarts();
    }
    return Optional.ofNullable(starts.get(job.id))
        .map(
            it ->
                new JobView.Plan(
                    epoch + Math.max(second, it.second()),
                    Hostlist.of(
                        Arrays.stream(it.nodes()).mapToObj(records.nodes().table::name).toList())));
  }
}
