package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.Refusals;

/** Decides in which of its partitions a job can queue. */
final class Partitions {
  private static final String NO_SUCH_NODES = Refusals.NODES.message();

  private final Map<String, PartitionState> byName = new LinkedHashMap<>();
  private final Accounting accounting;
  private final List<String> byDefault;
  private final boolean enforced;
  private final boolean enforcedInAll;

  Partitions(Context context, Accounting accounting) {
    this.accounting = accounting;
    for (Partition partition : context.cluster().partitions()) {
      byName.put(partition.name(), new PartitionState(context, partition, byName.size()));
    }
    byDefault = context.cluster().defaultPartition().map(Partition::name).stream().toList();
    String enforce = context.settings().text("EnforcePartLimits", "NO");
    enforced = !enforce.equalsIgnoreCase("NO");
    enforcedInAll = enforce.equalsIgnoreCase("ALL");
  }

  int size() {
    return byName.size();
  }

  Collection<PartitionState> all() {
    return byName.values();
  }

  @Nullable PartitionState named(String name) {
    return byName.get(name);
  }

  List<String> askedBy(JobRequest request) {
    return request.partitions().isEmpty() ? byDefault : request.partitions();
  }

  /** Gives the task its entries. Returns Slurm's message if it would refuse to accept the job. */
  @Nullable String enter(Task task) {
    JobRequest request = task.status.request;
    List<String> names = askedBy(request);
    task.terms = Terms.of(request);
    task.entries = Task.NO_ENTRIES;
    task.barredFor = "";
    String refusal = names.isEmpty() ? Refusals.NO_DEFAULT_PARTITION.message() : null;
    boolean refusedOutright = false;
    for (int rank = 0; rank < names.size(); rank++) {
      PartitionState partition = byName.get(names.get(rank));
      String own =
          partition == null ? Refusals.PARTITION_NAME.message() : enter(task, partition, rank);
      if (own != null && (refusal == null || partition == null)) {
        refusal = own;
      }
      refusedOutright |=
          partition == null || (own != null && enforcedInAll && !own.equals(NO_SUCH_NODES));
    }
    boolean accepted = task.entries.length > 0 || !task.barredFor.isEmpty();
    if (!accepted) {
      task.barredFor = "BadConstraints";
    }
    return accepted && !refusedOutright ? null : refusal;
  }

  private @Nullable String enter(Task task, PartitionState partition, int rank) {
    JobRequest request = task.status.request;
    TimeLimit limit = partition.limitFor(request);
    Standing standing = accounting.standing(task, partition);
    if (standing != null) {
      String refusal = accounting.accessRefusal(task, standing, partition);
      String reason = accounting.shutOut(task, standing, partition);
      if (refusal != null || reason != null) {
        task.barredFor = refusal != null || enforced ? task.barredFor : requireNonNull(reason);
        return refusal != null
            ? refusal
            : enforced ? "Job's account or QOS not permitted to use this partition" : null;
      }
      if (request.timeLimit() == null && partition.config.defaultTime().isEmpty()) {
        limit = new TimeLimit(Math.min(limit.seconds(), standing.longestWall()));
      }
    }
    long timeMin = task.terms.timeMin();
    if (limit.exceeds(partition.maxTime) && timeMin > 0 && timeMin <= partition.maxTime.seconds()) {
      limit = partition.maxTime;
    }
    Admission admission = partition.admit(request.resources(), task.terms.oversubscribe());
    boolean tooLong =
        limit.exceeds(partition.maxTime)
            && partition.config.state() != Partition.State.DOWN
            && (standing == null || !standing.has(Qos.Flag.PARTITION_TIME_LIMIT))
            && !accounting.exemptions().fromMaxTime(task.job, partition.config);
    // Slurm does not try a job on the nodes if it is over the partition's limits.
    if (admission instanceof Admission.Refused refused
        && !(tooLong && refused.message().equals(NO_SUCH_NODES))) {
      return refused.message();
    }
    if (tooLong && enforced) {
      return Refusals.TIME_LIMIT.message();
    }
    if (admission instanceof Admission.WaitsForever waits) {
      task.barredFor = waits.reason();
    } else if (!tooLong && admission instanceof Admission.Runnable runnable) {
      long seconds = limit.isUnlimited() ? PartitionState.UNLIMITED : limit.seconds();
      task.entries = Arrays.copyOf(task.entries, task.entries.length + 1);
      task.entries[task.entries.length - 1] =
          new Entry(task, partition, runnable.request(), seconds, rank, standing);
    } else {
      task.barredFor = "PartitionTimeLimit";
    }
    return null;
  }
}
