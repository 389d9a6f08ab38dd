package org.slurmtwin.live.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.live.source.SourceException;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.Workload;

/** What a snapshot needs of a cluster beyond its nodes and jobs. */
public interface Archive {
  /** Slurm's release, such as {@code 24.11.5}. */
  String release() throws SourceException;

  /** Where slurm.conf is on this host, if the cluster says. */
  Optional<Path> slurmConf() throws SourceException;

  SortedMap<String, String> partitionStates() throws SourceException;

  List<ReservationStatus> reservations() throws SourceException;

  /** Returns the accounts with their usage. {@code scratch} is a private folder for work files. */
  Accounts accounts(String cluster, Path scratch) throws IOException;

  /** Returns the jobs since that time, each with its history. */
  Workload history(Instant since, Path scratch) throws IOException;
}
