package org.slurmtwin.simulator.controller.gang;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.Evictions;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/**
 * Suspends and resumes jobs so that they follow the {@link Rotation}. It acts in the second of a
 * change, but after the scheduler's pass that made it.
 */
public final class GangScheduler implements RunningJobs.Listener {
  private final long timeSlice;
  private final DaemonClock clock;
  private final StateStore store;
  private final RunningJobs running;
  private final PreemptRules rules;
  private final Suspensions suspensions;
  private final Evictions evictions;
  private final CpuHolders holders;
  private final Rotation rotation = new Rotation();
  private final Map<JobRecord, GangJob> jobs = new HashMap<>();
  private final Set<JobRecord> changed = new LinkedHashSet<>();
  private final Set<PartitionRecord> toRepack = new LinkedHashSet<>();
  private final Timer afterChange;
  private final Timer sliceEnd;

  public GangScheduler(
      PreemptConfig config,
      NodeTable table,
      DaemonClock clock,
      StateStore store,
      RunningJobs running,
      PreemptRules rules,
      Suspensions suspensions,
      Evictions evictions) {
    timeSlice = config.timeSlice();
    this.clock = clock;
    this.store = store;
    this.running = running;
    this.rules = rules;
    this.suspensions = suspensions;
    this.evictions = evictions;
    holders = new CpuHolders(table);
    afterChange = clock.timer(Phase.LIMIT_CHECK, this::update);
    sliceEnd =
        clock.routine(
            Phase.PING,
            () -> {
              update();
              rotation.nextSlice();
              update();
            });
  }

  @Override
  public void count(RunningJob job, int sign) {
    // Slurm leaves heterogeneous jobs out of gang scheduling.
    if (!job.job.isComponent()) {
      changed.add(job.job);
      if (!afterChange.isSet()) {
        afterChange.at(clock.now());
      }
    }
  }

  private void update() {
    List<JobRecord> records = List.copyOf(changed);
    changed.clear();
    records.forEach(this::follow);
    toRepack.forEach(this::repack);
    toRepack.clear();
    List<GangJob> due = new ArrayList<>(rotation.takeChanged());
    records.stream().map(jobs::get).filter(Objects::nonNull).forEach(due::add);
    due.stream().filter(job -> !job.runs()).forEach(this::stop);
    due.stream()
        .filter(job -> job.runs() && job.record.status.state == JobState.SUSPENDED)
        .forEach(job -> suspensions.resume(job.record));
    if (rotation.anyWaits()) {
      sliceEnd.noLaterThan(clock.nextPeriodic(Phase.PING, clock.now(), timeSlice));
    }
  }

  /** Takes in that the job has started, ended or lost a node, or that scontrol has stepped in. */
  private void follow(JobRecord record) {
    RunningJob now = record.status.suspendedByAdmin ? null : running.of(record);
    GangJob known = jobs.get(record);
    if (known != null && (now == null || now.allocation != known.allocation)) {
      jobs.remove(record);
      holders.remove(known);
      rotation.remove(known);
      if (known.allocation.row() >= 0) {
        toRepack.add(known.partition);
      }
    }
    if (now != null && !jobs.containsKey(record)) {
      var job = new GangJob(now);
      jobs.put(record, job);
      holders.add(job);
      rotation.add(job);
    }
  }

  private void repack(PartitionRecord partition) {
    List<List<GangJob>> rows =
        RowPacking.pack(rotation.lineOf(partition), PartitionRules.rowsOf(partition.config));
    for (int row = 0; row < rows.size(); row++) {
      for (GangJob job : rows.get(row)) {
        if (job.allocation.row() != row) {
          job.allocation = job.allocation.inRow(row);
          store.edit(job.record).allocation = job.allocation;
          running.update(job.record);
        }
      }
    }
  }

  /** A job whose nodes still boot is stopped once it is launched. */
  private void stop(GangJob job) {
    RunningJob victim = running.of(job.record);
    if (victim == null) {
      return;
    }
    PreemptConfig.Mode mode = rules.modeOf(victim);
    if ((mode == PreemptConfig.Mode.REQUEUE || mode == PreemptConfig.Mode.CANCEL)
        && job.isShadowed()) {
      evictions.evictNow(victim);
    } else if (job.record.status.state == JobState.RUNNING) {
      suspensions.suspend(job.record, false);
    }
  }
}
