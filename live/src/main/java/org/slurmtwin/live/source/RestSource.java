package org.slurmtwin.live.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.JsonOutput;
import org.slurmtwin.commands.output.JsonShares;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;

/** Asks slurmrestd. */
final class RestSource implements ClusterSource, ClusterDetails {
  private final RestClient client;

  RestSource(RestClient client) {
    this.client = client;
  }

  @Override
  public List<ControllerStatus> controllers() throws SourceException {
    List<ControllerStatus> controllers = client.get("slurm", "ping", JsonOutput::ping);
    if (controllers.stream().noneMatch(ControllerStatus::up)) {
      // A ping with an expired token looks just like one of a dead controller.
      try {
        statistics();
      } catch (SourceException e) {
        if (client.refusedToken(e)) {
          throw e;
        }
      }
    }
    return controllers;
  }

  @Override
  public List<NodeStatus> nodes() throws SourceException {
    return client.get("slurm", "nodes", JsonOutput::nodes);
  }

  @Override
  public List<QueuedJob> queue() throws SourceException {
    return client.get("slurm", "jobs", JsonOutput::queue);
  }

  @Override
  public List<JobDetail> jobs() throws SourceException {
    return client.get("slurm", "jobs", JsonOutput::jobs);
  }

  @Override
  public SchedulerStatistics statistics() throws SourceException {
    return client.get("slurm", "diag", JsonOutput::statistics);
  }

  @Override
  public List<EndedJob> endedSince(Instant time) throws SourceException {
    return client.get("slurmdb", jobsSince(time), JsonOutput::ended);
  }

  /** A date would be read in slurmrestd's time zone, which is not known here. */
  private static String jobsSince(Instant time) {
    return "jobs?skip_steps=true&start_time=uts" + time.getEpochSecond();
  }

  @Override
  public ClusterDetails details() {
    return this;
  }

  @Override
  public void requireWholeQueue(long usersSeen) throws SourceException {
    PrivateData.requireVisibleJobs(this, usersSeen);
  }

  @Override
  public void requireAllPastJobs() throws SourceException {
    // slurmdbd's own setting cannot be read here, but sites set the two alike.
    requireWholeQueue(queue().stream().map(QueuedJob::user).distinct().count());
  }

  @Override
  public Optional<Set<String>> exclusiveJobs() {
    return Optional.empty();
  }

  @Override
  public String release() throws SourceException {
    return client.get("slurm", "ping", JsonOutput::release);
  }

  @Override
  public Optional<Path> slurmConf() {
    return Optional.empty();
  }

  @Override
  public SortedMap<String, String> partitionStates() throws SourceException {
    return client.get("slurm", "partitions", JsonOutput::partitionStates);
  }

  @Override
  public List<ReservationStatus> reservations() throws SourceException {
    return client.get("slurm", "reservations", JsonOutput::reservations);
  }

  @Override
  public Accounts accounts(String cluster, Path scratch) throws IOException {
    String table = client.get("slurm", "shares", JsonShares::table);
    Accounts read =
        AccountsReader.read(List.of(Files.writeString(scratch.resolve("sshare.txt"), table)));
    return new Accounts(
        read.associations(),
        read.qos(),
        Map.of(),
        List.of(
            "QOS, limits and default accounts, which are not read from slurmrestd; give them with --accounts"));
  }

  @Override
  public Workload history(Instant since, Path scratch) throws IOException {
    Path export =
        client.get("slurmdb", jobsSince(since), CommandSource.into(scratch.resolve("sacct.json")));
    return Workload.read(export, ReadOptions.DEFAULT.skippingBadRows());
  }
}
