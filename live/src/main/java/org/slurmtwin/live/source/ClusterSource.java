package org.slurmtwin.live.source;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Internal;

/**
 * A cluster that can be read. Each question costs a fixed number of calls, whatever the cluster's
 * size, and has a time-out. Several threads may ask at once.
 */
public interface ClusterSource {
  /** Asks Slurm's commands, which are in {@code folders} or else on the PATH. */
  static ClusterSource commands(List<Path> folders, Duration timeout) {
    return new CommandSource(new Programs(folders, timeout), System.getProperty("user.name", ""));
  }

  /**
   * Asks slurmrestd. The token's file is read for each call, so it can be renewed at any time.
   *
   * @throws IllegalArgumentException if the URL is not an HTTP one
   */
  static ClusterSource rest(URI url, Path tokenFile, Duration timeout) {
    return new RestSource(new RestClient(url, tokenFile, timeout));
  }

  /**
   * Plays a scenario.
   *
   * @param from how much of it has passed already
   * @param speed simulated seconds to a real one; with 0, time passes only in {@link #pause}, at
   *     once
   */
  static ClusterSource simulation(Path scenario, Duration from, double speed) {
    return new EmulatorSource(scenario, from, speed);
  }

  /** The cluster's time. */
  default Instant now() {
    return Instant.now();
  }

  /** Lets so much of the cluster's time pass. */
  default void pause(Duration span) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(span.toNanos());
  }

  /** Whether its machines do not exist, so that nothing may be sent to their addresses. */
  default boolean isSimulated() {
    return false;
  }

  List<ControllerStatus> controllers() throws SourceException;

  /** Returns the controller that is in charge. A backup answers pings before it has taken over. */
  default Optional<String> inCharge(List<ControllerStatus> controllers) {
    Optional<ControllerStatus> first =
        controllers.stream().filter(ControllerStatus::up).findFirst();
    try {
      if (first.isPresent() && !controllers.get(0).up()) {
        details().statistics();
      }
      return first.map(ControllerStatus::host);
    } catch (SourceException e) {
      return Optional.empty();
    }
  }

  List<NodeStatus> nodes() throws SourceException;

  /** Returns the jobs that have not ended. */
  List<QueuedJob> queue() throws SourceException;

  /** Returns what only a snapshot and the exporter need. */
  @Internal
  @SuppressWarnings("exports")
  ClusterDetails details();
}
