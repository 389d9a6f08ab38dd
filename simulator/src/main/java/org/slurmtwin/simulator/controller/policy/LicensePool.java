package org.slurmtwin.simulator.controller.policy;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.distribute.Choice;

/** The licences of slurm.conf, and how many are in use. */
public final class LicensePool implements SchedulingRule, RunningJobs.Listener {
  private final Map<String, Integer> configured;
  private final Map<String, Integer> free;
  private final Reservations reservations;
  private final Map<JobRecord, Map<String, Integer>> taken = new HashMap<>();

  /** With bf_licenses, backfill plans a job that lacks licences and does not pass it over. */
  private final boolean planned;

  private final boolean idle;

  public LicensePool(
      Settings settings, BackfillParameters backfill, Reservations reservations, JobTable jobs) {
    this.reservations = reservations;
    planned = backfill.plansLicenses();
    configured =
        settings
            .get("Licenses")
            .filter(text -> !text.isBlank())
            .map(text -> Licenses.parse(text).counts())
            .orElse(Map.of());
    free = new HashMap<>(configured);
    // A reconfiguration can take away the licences that a waiting job asks for.
    idle =
        configured.isEmpty()
            && jobs.all().stream().noneMatch(job -> job.status.request.options().has("licenses"));
  }

  @Override
  public @Nullable String refuses(JobRecord job, int newTasks) {
    Licenses asked = job.options.licenses();
    boolean valid =
        asked == null
            || asked.counts().entrySet().stream()
                .allMatch(one -> configured(one.getKey()) >= one.getValue());
    return valid ? null : "Invalid license specification";
  }

  @Override
  public @Nullable JobReason holds(JobQueueEntry entry) {
    return planned ? null : shortage(entry);
  }

  @Override
  public @Nullable JobReason holdsOn(JobQueueEntry entry, Choice nodes) {
    return planned ? shortage(entry) : null;
  }

  @Override
  public @Nullable JobReason stopsMainPass(JobQueueEntry entry) {
    return planned ? shortage(entry) : null;
  }

  public boolean isPlannedByBackfill() {
    return planned;
  }

  public int configured(String license) {
    return configured.getOrDefault(license, 0);
  }

  /** What a running job holds. */
  public Map<String, Integer> takenBy(JobRecord job) {
    return taken.getOrDefault(job, Map.of());
  }

  @Override
  public long nextChange(long now) {
    return EventQueue.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !planned || entry.job.options.licenses() == null;
  }

  @Override
  public boolean isIdle() {
    return idle;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    Licenses asked = entry.job.options.licenses();
    return asked != null && reservations.anyHasLicenses()
        ? List.of(asked, entry.shortestLimit)
        : asked;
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

  private @Nullable JobReason shortage(JobQueueEntry entry) {
    Licenses asked = entry.job.options.licenses();
    // Licences that a reservation's own jobs hold count twice against other jobs (odd).
    return asked != null
            && choose(
                    asked,
                    name -> free.getOrDefault(name, 0) - reservations.licensesKeptFrom(entry, name))
                .isEmpty()
        ? PendingReason.LICENSES
        : null;
  }

  /** What a job would take of so many free licences; empty if they are too few. */
  public static Map<String, Integer> choose(Licenses asked, ToIntFunction<String> free) {
    for (Map.Entry<String, Integer> one : asked.counts().entrySet()) {
      boolean enough = free.applyAsInt(one.getKey()) >= one.getValue();
      if (enough == asked.anyOf()) {
        return enough ? Map.of(one.getKey(), one.getValue()) : Map.of();
      }
    }
    return asked.anyOf() ? Map.of() : asked.counts();
  }

  private Map<String, Integer> choose(Licenses asked) {
    return choose(asked, name -> free.getOrDefault(name, 0));
  }
}
