package org.slurmtwin.topology.placement.request;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.Admission.Refused;
import org.slurmtwin.topology.placement.request.Admission.WaitsForever;

/** The checks on submission that concern a job's partitions but not its resources. */
public final class PartitionChecks {
  private static final WaitsForever TIME_LIMIT = new WaitsForever("PartitionTimeLimit");

  private PartitionChecks() {}

  /** Returns the refusal if a name is unknown, or if none is given and there is no default. */
  public static Optional<Refused> checkPartitionNames(Cluster cluster, List<String> names) {
    if (names.isEmpty() && cluster.defaultPartition().isEmpty()) {
      return Optional.of(Refusals.NO_DEFAULT_PARTITION);
    }
    return names.stream().allMatch(name -> cluster.partition(name).isPresent())
        ? Optional.empty()
        : Optional.of(Refusals.PARTITION_NAME);
  }

  /**
   * Returns a refusal or an endless wait if the limit is above the partition's MaxTime.
   *
   * @param limit null if the job gives none
   */
  public static Optional<Admission> checkTimeLimit(
      Cluster cluster, Partition partition, @Nullable TimeLimit limit) {
    if (limit == null
        || !limit.roundedUpToMinutes().exceeds(partition.maxTime().roundedUpToMinutes())) {
      return Optional.empty();
    }
    boolean refused =
        PartitionRules.enforcesLimits(cluster) && partition.state() != Partition.State.DOWN;
    return Optional.of(refused ? Refusals.TIME_LIMIT : TIME_LIMIT);
  }
}
