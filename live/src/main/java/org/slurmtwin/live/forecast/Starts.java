package org.slurmtwin.live.forecast;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;

/** When some jobs first start in one run. An array starts with its next task. */
final class Starts implements SimulationListener {
  private final Set<String> asked;
  private final Map<String, Long> starts = new HashMap<>();
  private final Map<String, String> reasons = new HashMap<>();

  Starts(Set<String> asked) {
    this.asked = asked;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobStarted started && asked.contains(started.job().name())) {
      starts.putIfAbsent(started.job().name(), started.time());
    } else if (event instanceof Event.JobEnded ended && !ended.run().started()) {
      JobRun run = ended.run();
      reasons.put(
          run.job().name(),
          run.state() == JobState.PENDING
              ? run.reason()
              : (run.state() + " " + run.reason()).strip());
    }
  }

  /** Whether a job has yet to start whose horizon is not past. */
  boolean awaitsAny(Map<String, Long> horizons, long now) {
    return asked.stream()
        .anyMatch(job -> !starts.containsKey(job) && horizons.getOrDefault(job, 0L) >= now);
  }

  /** Takes the jobs that still wait as starting now. */
  void stopAt(long now) {
    asked.forEach(job -> starts.putIfAbsent(job, now));
  }

  Set<String> started() {
    return starts.keySet();
  }

  /** Returns {@link Job.History#NEVER} for a job that did not start. */
  long of(String job) {
    return starts.getOrDefault(job, Job.History.NEVER);
  }

  /** Why the job did not start; empty if it did. */
  String reason(String job) {
    return starts.containsKey(job) ? "" : reasons.getOrDefault(job, "");
  }
}
