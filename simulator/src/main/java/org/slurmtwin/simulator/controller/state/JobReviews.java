package org.slurmtwin.simulator.controller.state;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/**
 * The pending jobs whose eligibility the next pass has to test again. Slurm tests every job in
 * every pass; here each obstacle says when it may be gone.
 */
public final class JobReviews {
  private record Appointment(long time, JobRecord job) {}

  private final StateChanges changes;
  private final ArrayDeque<JobRecord> atOnce = new ArrayDeque<>();
  private final Map<JobRecord, Appointment> current = new HashMap<>();

  /** Cancelled appointments stay here until their time comes. */
  private final PriorityQueue<Appointment> byTime =
      new PriorityQueue<>(
          Comparator.comparingLong(Appointment::time).thenComparingLong(one -> one.job.id));

  public JobReviews(StateChanges changes) {
    this.changes = changes;
  }

  public void review(JobRecord job) {
    if (job.status.state == JobState.PENDING) {
      atOnce.add(job);
      changes.queueChanged();
    }
  }

  /** The job has started or ended. */
  public void reviewDependentsOf(JobRecord job) {
    List<JobRecord> dependents = job.root().dependents;
    for (int i = 0; i < dependents.size(); i++) {
      review(dependents.get(i));
    }
  }

  /** Has the first pass from that second on review the job, unless one is to do so sooner. */
  public void reviewAt(long time, JobRecord job) {
    Appointment known = current.get(job);
    if (time < (known == null ? EventQueue.NEVER : known.time)) {
      var appointment = new Appointment(time, job);
      current.put(job, appointment);
      byTime.add(appointment);
      changes.queueChanged();
    }
  }

  public void cancelAppointment(JobRecord job) {
    if (!current.isEmpty()) {
      current.remove(job);
    }
  }

  /** No job needs a review before this second. */
  public long nextDue() {
    return !atOnce.isEmpty() ? 0 : byTime.isEmpty() ? EventQueue.NEVER : byTime.element().time;
  }

  public long lastAppointment() {
    return current.values().stream().mapToLong(Appointment::time).max().orElse(0);
  }

  /** Takes out the next pending job that is due; null if there is none. */
  public @Nullable JobRecord poll(long now) {
    while (nextDue() <= now) {
      JobRecord job = atOnce.poll();
      if (job == null) {
        Appointment next = byTime.remove();
        job = next.equals(current.get(next.job)) ? next.job : null;
      }
      if (job != null && job.status.state == JobState.PENDING) {
        return job;
      }
    }
    return null;
  }
}
