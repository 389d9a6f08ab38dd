package org.slurmtwin.live.source.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.Workload;

/** What a snapshot and the exporter need of a cluster beyond its nodes and queue. */
public interface ClusterDetails {
  /** Returns the jobs that have not ended with all that they ask for, which costs far more. */
  List<JobDetail> jobs() throws SourceException;

  SchedulerStatistics statistics() throws SourceException;

  /** Returns the runs that ended at or after that time, and perhaps earlier ones. */
  List<EndedJob> endedSince(Instant time) throws SourceException;

  /** Slurm's release, such as {@code 24.11.5}. */
  String release() throws SourceException;

  /** Where slurm.conf is on this host, if the cluster says. */
  Optional<Path> slurmConf() throws SourceException;

  /** Returns what PrivateData is known to hide from the caller, such as {@code reservations}. */
  default Set<String> hiddenKinds() throws SourceException {
    return Set.of();
  }

  /**
   * Refuses if the caller is shown only some of the queue.
   *
   * @param usersSeen how many users' jobs it was just shown
   */
  default void requireWholeQueue(long usersSeen) throws SourceException {}

  /** Refuses if the caller is shown only some of the jobs that have ended. */
  default void requireAllPastJobs() throws SourceException {}

  /**
   * Returns the ids of the waiting jobs that are {@code --exclusive}, which the JSON of Slurm 26.05
   * leaves out. It is empty if they cannot be had.
   */
  Optional<Set<String>> exclusiveJobs() throws SourceException;

  SortedMap<String, String> partitionStates() throws SourceException;

  List<ReservationStatus> reservations() throws SourceException;

  /** Returns the accounts with their usage. {@code scratch} is a private folder for work files. */
  Accounts accounts(String cluster, Path scratch) throws IOException;

  /** Returns the jobs since that time, each with its history. */
  Workload history(Instant since, Path scratch) throws IOException;

  /** Returns the table of {@code sacctmgr show event}, without reasons or users. */
  default String pastOutages(String cluster, Instant since) throws SourceException {
    throw SourceException.missing("only sacctmgr lists them");
  }

  /** Returns the table of {@code sacctmgr show reservation}, with the names first. */
  default String pastReservations(String cluster, Instant since) throws SourceException {
    throw SourceException.missing("only sacctmgr lists them");
  }
}
