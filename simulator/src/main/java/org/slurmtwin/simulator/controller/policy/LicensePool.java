package org.slurmtwin.simulator.controller.policy;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.Agenda;

/** The licences of slurm.conf, and how many are in use. */
public final class LicensePool implements SchedulingRule, RunningJobs.Listener {
  private final Map<String, Integer> configured;
  private final Map<String, Integer> free;
  private final Map<JobRecord, Map<String, Integer>> taken = new HashMap<>();

  public LicensePool(Settings settings) {
    configured =
        settings
            .get("Licenses")
            .filter(text -> !text.isBlank())
            .map(text -> Licenses.parse(text).counts())
            .orElse(Map.of());
    free = new HashMap<>(configured);
  }

  @Override
  public @Nullable String refuses(JobRecord job, int newTasks) {
    Licenses asked = job.options.licenses();
    boolean valid =
        asked == null || asked.counts().entrySet().stream().allMatch(one -> has(configured, one));
    return valid ? null : "Invalid license specification";
  }

  @Override
  public @Nullable JobReason holds(JobQueueEntry entry) {
    Licenses asked = entry.job.options.licenses();
    return asked != null && choose(asked).isEmpty() ? PendingReason.LICENSES : null;
  }

  @Override
  public long nextChange(long now) {
    return Agenda.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return entry.job.options.licenses();
  }

  @Override
  public void count(RunningJob running, int sign) {
    Licenses asked = running.job.options.licenses();
    if (asked != null) {
      Map<String, Integer> counts =
          sign > 0 ? choose(asked) : requireNonNull(taken.remove(running.job));
      if (sign > 0) {
        taken.put(running.job, counts);
      }
      counts.forEach((name, count) -> free.merge(name, -sign * count, Integer::sum));
    }
  }

  /** What the job would take now; empty if that is not free. */
  private Map<String, Integer> choose(Licenses asked) {
    for (Map.Entry<String, Integer> one : asked.counts().entrySet()) {
      if (has(free, one) == asked.anyOf()) {
        return asked.anyOf() ? Map.of(one.getKey(), one.getValue()) : Map.of();
      }
    }
    return asked.anyOf() ? Map.of() : asked.counts();
  }

  private static boolean has(Map<String, Integer> pool, Map.Entry<String, Integer> asked) {
    return pool.getOrDefault(asked.getKey(), 0) >= asked.getValue();
  }
}
