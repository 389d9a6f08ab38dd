package org.slurmtwin.emulator.view;

import com.google.common.collect.MapMaker;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.world.WorldView;

/**
 * Listens for what the controller forgets: runs that have ended, and how each job was submitted.
 */
final class JobHistory implements SimulationListener {
  /** The oldest runs are dropped beyond this many. */
  static final int MOST_RUNS = 200_000;

  private final WorldView world;
  private final Users users;
  private final long epoch;
  private final LongSupplier clock;
  private final Function<JobRecord, Optional<JobView.Plan>> plans;

  /** Weak, so that a job's details go when both the controller and this have forgotten it. */
  private final Map<Job, JobDetails> details = new MapMaker().weakKeys().makeMap();

  private final Deque<JobView> ended = new ArrayDeque<>();
  private long since;
  private long submitted;
  private long started;
  private long completed;
  private long cancelled;
  private long failed;

  JobHistory(WorldView world, Users users, long epoch, LongSupplier clock) {
    var starts = new PlannedStarts(world, epoch);
    plans = job -> starts.of(job, clock.getAsLong());
    this.world = world;
    this.users = users;
    this.epoch = epoch;
    this.clock = clock;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted it) {
      details.put(it.job(), new JobDetails(it.id()));
      users.named(it.job().user());
      submitted += it.tasks();
    } else if (event instanceof Event.JobStarted it) {
      JobRecord job = find(it.job(), it.name());
      started += job != null && job.status.start == it.time() ? 1 : 0;
    } else if (event instanceof Event.JobEnded it && it.run().end() != JobRun.NEVER) {
      keep(it.run());
    } else if (event instanceof Event.ControllerChanged it && it.inCharge()) {
      resetStatistics(it.time());
    }
  }

  /** The event comes before the record changes, and once for each task that it stands for. */
  private void keep(JobRun run) {
    JobRecord job = find(run.job(), run.name());
    if (job == null || !job.name().equals(run.name())) {
      return;
    }
    RunDetails own = detailsOf(job).run(job.id, run.attempt());
    own.end = epoch + run.end();
    own.hadNodes = run.started();
    own.endedAlone = job.root() != job && !job.root().status.state.hasEnded();
    own.allocation = job.status.allocation;
    if (run.requeued() && job.status.hold != null) {
      detailsOf(job).run(job.id, run.attempt() + 1).requeuedHeld = true;
    }
    SavedJobState status = job.status.copy();
    status.state = run.state();
    ended.add(view(job, status));
    if (ended.size() > MOST_RUNS) {
      ended.remove();
    }
    switch (run.state()) {
      case COMPLETED, FAILED -> completed++; // sdiag counts a script's own exit as completion
      case CANCELLED -> cancelled++;
      case NODE_FAIL -> failed++;
      default -> {}
    }
  }

  private @Nullable JobRecord find(Job job, String name) {
    JobDetails known = details.get(job);
    JobRecord root = known == null ? null : world.records().jobs().withId(known.id);
    return root == null || root.array == null
        ? root
        : root.array.task(Integer.parseInt(name.substring(job.name().length() + 1)));
  }

  JobDetails detailsOf(JobRecord job) {
    return details.computeIfAbsent(job.job, unknown -> new JobDetails(job.root().id));
  }

  JobView view(JobRecord job, SavedJobState status) {
    return new JobView(
        job,
        status,
        detailsOf(job),
        users.named(job.job.user()),
        world.records(),
        plans,
        epoch,
        clock.getAsLong());
  }

  Collection<JobView> ended() {
    return ended;
  }

  JobStatistics statistics() {
    return new JobStatistics(epoch + since, submitted, started, completed, cancelled, failed);
  }

  void resetStatistics(long second) {
    since = second;
    submitted = started = completed = cancelled = failed = 0;
  }
}
