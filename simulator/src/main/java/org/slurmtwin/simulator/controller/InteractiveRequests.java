package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Refusals;

/** The requests that only a real client makes: srun, salloc and {@code --test-only}. */
public final class InteractiveRequests {
  /** The refusal of a job that no nodes could ever run. */
  public static final String NO_SUCH_NODES = Refusals.NODES.message();

  /** When and where a job would start. */
  public record Start(long jobId, long second, String partition, Hostlist nodes, long cpus) {}

  private final Slurmctld daemon;

  InteractiveRequests(Slurmctld daemon) {
    this.daemon = daemon;
  }

  /** srun and salloc do not wait for the scheduler's next pass. */
  public void scheduleNow() {
    daemon.state.wakeups.passAtOnce();
  }

  /** Ends a job that is still waiting as failed, as {@code --immediate} does. */
  public void fail(long jobId) {
    JobRecord job = daemon.state.store.jobs.withId(jobId);
    if (job != null && job.status.state == JobState.PENDING) {
      daemon.jobs.termination.end(job, JobState.FAILED, false);
    }
  }

  /**
   * Starts over a job that has ended and is not yet forgotten. Returns Slurm's refusal. A scenario
   * cannot do this, since its results count each job's end once.
   */
  public Optional<String> requeueEnded(long jobId, boolean held) {
    JobRecord job = requireNonNull(daemon.state.store.jobs.withId(jobId));
    if (!daemon.jobs.requeues.isAllowed(job)) {
      return Optional.of("Requested operation is presently disabled");
    }
    daemon.state.store.edit(job).hold = held ? PendingReason.HELD_BY_USER : null;
    daemon.jobs.termination.revive(job);
    daemon.state.store.requestSave(true, false);
    return Optional.empty();
  }

  /** Slurm keeps a failed job's record after {@link #NO_SUCH_NODES}. Returns its id. */
  public long keepRefused(Job job) {
    JobRecord record = recordOf(job);
    daemon.jobs.submission.keepAsFailed(record);
    record.reason = PendingReason.BAD_CONSTRAINTS;
    return record.id;
  }

  /** Returns Slurm's message if it would refuse the job. */
  public Optional<String> refusalOf(Job job) {
    return Optional.ofNullable(daemon.jobs.validation.check(recordOf(job), job.request(), 1));
  }

  /** Slurm's name for the limit of a QOS or an association for which it refuses the job. */
  public Optional<String> limitThatRefuses(Job job) {
    JobRecord record = recordOf(job);
    int tasks = job.request().option("array").map(it -> ArraySpec.parse(it).size()).orElse(1);
    daemon.jobs.validation.check(record, job.request(), tasks);
    return Arrays.stream(record.entries)
        .flatMap(
            entry ->
                Stream.ofNullable(entry.limits)
                    .flatMap(
                        it ->
                            it
                                .refusingLimit(tasks, entry.requestedTres, entry.shortestLimit)
                                .stream()))
        .findFirst();
  }

  /** As running jobs reach their limits, and with no regard for those that wait. */
  public Optional<Start> firstStartOf(Job job) {
    JobRecord record = recordOf(job);
    daemon.jobs.validation.check(record, job.request(), 1);
    return Arrays.stream(record.entries)
        .flatMap(entry -> firstStartOf(entry).stream())
        .min(Comparator.comparingLong(Start::second));
  }

  private Optional<Start> firstStartOf(JobQueueEntry entry) {
    StateWiring state = daemon.state;
    long[] candidates = entry.partition.members.clone();
    Arrays.setAll(candidates, word -> candidates[word] & state.nodes.plannable[word]);
    var load = new NodeLoad(state.table);
    load.copyFrom(state.running.load);
    JobsByEnd running = state.running.byEnd;
    Choice choice = state.selection.newChoice();
    long second = Math.max(state.clock.now(), entry.job.status.begin);
    for (int i = 0; !state.selection.toPlan(entry.request, candidates, load, choice); i++) {
      if (i == running.size()) {
        return Optional.empty();
      }
      load.remove(running.get(i).allocation);
      second = Math.max(second, running.end(i));
    }
    return Optional.of(
        new Start(
            entry.job.id,
            second,
            entry.partition.name(),
            state.table.hostlist(choice.allocation()),
            choice.cpus()));
  }

  /** Each takes a job id, as on real Slurm. */
  private JobRecord recordOf(Job job) {
    var status = new SavedJobState(job.request());
    status.submit = daemon.state.clock.now();
    return new JobRecord(daemon.state.store.jobs.takeId(), job, null, status);
  }
}
