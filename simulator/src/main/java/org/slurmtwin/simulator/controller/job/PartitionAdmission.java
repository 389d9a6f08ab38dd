package org.slurmtwin.simulator.controller.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.policy.Associations;
import org.slurmtwin.simulator.controller.policy.Reservations;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobOptions;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.Refusals;

/** Decides in which of its partitions a job can queue, and with what time limit. */
public final class PartitionAdmission {
  private static final String NO_SUCH_NODES = Refusals.NODES.message();

  private final JobConfig.PartitionLimits enforce;
  private final Partitions partitions;
  private final Associations associations;
  private final Reservations reservations;
  private final RequestCatalog requests;
  private final Exemptions exemptions;

  public PartitionAdmission(
      JobConfig config,
      Partitions partitions,
      Associations associations,
      Reservations reservations,
      RequestCatalog requests,
      Exemptions exemptions) {
    enforce = config.enforcePartLimits();
    this.partitions = partitions;
    this.associations = associations;
    this.reservations = reservations;
    this.requests = requests;
    this.exemptions = exemptions;
  }

  /** Gives a job that was accepted earlier its entries. */
  public void enter(JobRecord job) {
    enter(job, false);
  }

  /**
   * Gives the job its entries. Returns Slurm's message if it would refuse to accept the job.
   *
   * @param isNew whether the job is new to its partitions
   */
  @CanIgnoreReturnValue
  @Nullable String enter(JobRecord job, boolean isNew) {
    List<String> names = partitions.askedBy(job.status.request);
    job.options = JobOptions.of(job.status.request);
    job.entries = JobRecord.NO_ENTRIES;
    job.barredFor = null;
    String refusal = names.isEmpty() ? Refusals.NO_DEFAULT_PARTITION.message() : null;
    boolean refusedOutright = false;
    for (String name : names) {
      PartitionRecord partition = partitions.named(name);
      String own =
          partition == null ? Refusals.PARTITION_NAME.message() : enter(job, partition, isNew);
      if (own != null && (refusal == null || partition == null)) {
        refusal = own;
      }
      refusedOutright |=
          partition == null
              || (own != null
                  && enforce == JobConfig.PartitionLimits.ALL
                  && !own.equals(NO_SUCH_NODES));
    }
    boolean accepted = job.entries.length > 0 || job.barredFor != null;
    if (!accepted) {
      job.barredFor = PendingReason.BAD_CONSTRAINTS;
    }
    return accepted && !refusedOutright ? null : refusal;
  }

  private @Nullable String enter(JobRecord job, PartitionRecord partition, boolean isNew) {
    boolean enforced = enforce != JobConfig.PartitionLimits.NO;
    LimitContext limits = associations.of(job, partition);
    if (limits != null) {
      String refusal = associations.refuses(job, limits, partition);
      if (refusal != null) {
        return refusal;
      }
      PendingReason barred = associations.bars(job, limits, partition);
      if (barred != null) {
        job.barredFor = enforced ? job.barredFor : barred;
        return enforced ? "Job's account or QOS not permitted to use this partition" : null;
      }
    }
    TimeLimit limit = limitIn(job, partition, limits);
    boolean tooLong =
        limit.exceeds(partition.maxTime)
            && partition.config.state() != Partition.State.DOWN
            && (limits == null || !limits.has(Qos.Flag.PARTITION_TIME_LIMIT))
            && !exemptions.fromMaxTime(job.job, partition.config);
    Admission admission =
        isNew && !partition.takesNewJobs
            ? requests.admitToClosed(job, partition)
            : requests.admit(job, partition, job.options.oversubscribe());
    // Slurm does not try a job on the nodes if it is over the partition's limits, or comes held.
    if (admission instanceof Admission.Refused refused
        && !((tooLong || isSubmittedHeld(job)) && refused.message().equals(NO_SUCH_NODES))) {
      return refused.message();
    }
    if (tooLong && enforced) {
      return Refusals.TIME_LIMIT.message();
    }
    if (partition.config.state() == Partition.State.INACTIVE) {
      job.barredFor = PendingReason.PARTITION_INACTIVE;
    } else if (admission instanceof Admission.WaitsForever waits) {
      job.barredFor = PendingReason.PARTITION_CONFIG.printedAs(waits.reason());
    } else if (!tooLong && admission instanceof Admission.Runnable runnable) {
      addEntries(job, partition, job.options.reservation(), runnable.request(), limit, limits);
      for (String magnetic : reservations.attracting(job, runnable.request())) {
        addEntries(job, partition, magnetic, runnable.request(), limit, limits);
      }
    } else {
      job.barredFor = tooLong ? PendingReason.PARTITION_TIME_LIMIT : PendingReason.BAD_CONSTRAINTS;
    }
    return null;
  }

  private static boolean isSubmittedHeld(JobRecord job) {
    JobRequest request = job.status.request;
    return request.options().has("hold") && request.equals(job.job.request());
  }

  private void addEntries(
      JobRecord job,
      PartitionRecord partition,
      String reservation,
      NormalizedRequest request,
      TimeLimit limit,
      @Nullable LimitContext limits) {
    NormalizedRequest preferred = request.preferred();
    if (preferred != null) {
      addEntry(job, partition, reservation, true, preferred, limit, limits);
    }
    addEntry(
        job,
        partition,
        reservation,
        !reservation.equals(job.options.reservation()),
        request,
        limit,
        limits);
  }

  private void addEntry(
      JobRecord job,
      PartitionRecord partition,
      String reservation,
      boolean optional,
      NormalizedRequest request,
      TimeLimit limit,
      @Nullable LimitContext limits) {
    var entry =
        new JobQueueEntry(
            job,
            partition,
            reservation,
            optional,
            reservations.within(reservation, request),
            PartitionRecord.seconds(limit),
            limits,
            requests.requestedTres(job, partition, limits, request));
    if (job.options.oversubscribe()
        && !optional
        && job.status.request.resources().constraint().isEmpty()
        && requests.admit(job, partition, false) instanceof Admission.Runnable alone) {
      entry.unshared = reservations.within(reservation, alone.request());
    }
    job.entries = Arrays.copyOf(job.entries, job.entries.length + 1);
    job.entries[job.entries.length - 1] = entry;
  }

  private static TimeLimit limitIn(
      JobRecord job, PartitionRecord partition, @Nullable LimitContext limits) {
    JobRequest request = job.status.request;
    TimeLimit limit = partition.limitFor(request);
    if (limits != null && request.timeLimit() == null && !partition.hasDefaultTime) {
      limit = new TimeLimit(Math.min(limit.seconds(), limits.longestWall()));
    }
    long timeMin = job.options.timeMin();
    boolean mayBeCut = timeMin > 0 && timeMin <= partition.maxTime.seconds();
    return mayBeCut && limit.exceeds(partition.maxTime) ? partition.maxTime : limit;
  }
}
