package org.slurmtwin.live.monitor;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.ClusterSource;

/**
 * Polls a cluster, appends its nodes to observed_state.csv, and sends a poll's alerts as one
 * message.
 */
public final class Monitor {
  private final ClusterSource source;
  private final Path file;
  private final List<Trigger> triggers =
      new ArrayList<>(List.of(new ControllerTrigger(), new NodeTrigger()));
  private final List<Consumer<String>> listeners = new ArrayList<>();
  private final Set<Trigger> broken = new HashSet<>();
  private Duration interval = Duration.ofMinutes(1);
  private double latencyMs;
  private boolean diskFailing;

  /** The file is in {@code folder}. */
  public Monitor(ClusterSource source, Path folder) {
    this.source = source;
    this.file = folder.resolve(Observations.FILE);
  }

  public Path file() {
    return file;
  }

  /** From the start of one poll to that of the next; a minute by default. */
  public Monitor interval(Duration interval) {
    checkArgument(interval.toMillis() > 0, "the interval must be above 0");
    this.interval = interval;
    return this;
  }

  /**
   * Pings nodes, and warns of those that take longer than this. By default, and with 0, none is
   * pinged.
   */
  public Monitor latencyThreshold(double milliseconds) {
    checkArgument(
        milliseconds >= 0 && milliseconds <= 1000,
        "the latency threshold must be from 0 to 1000 ms");
    latencyMs = milliseconds;
    return this;
  }

  public Monitor trigger(Trigger trigger) {
    triggers.add(trigger);
    return this;
  }

  /** Adds a receiver of messages, such as {@link Webhook#send}. */
  public Monitor tell(Consumer<String> listener) {
    listeners.add(listener);
    return this;
  }

  /**
   * Polls so many times, or for ever if the count is negative. Returns how many polls succeeded.
   */
  public long run(long polls) throws IOException, InterruptedException {
    var slowness = new LatencyTrigger(latencyMs);
    boolean pings = latencyMs > 0 && !source.isSimulated();
    long succeeded = 0;
    try (StateFile rows = StateFile.open(file);
        var pinger = new Pinger(latencyMs)) {
      for (long done = 1; polls < 0 || done <= polls; done++) {
        Poll poll = Poll.of(source, nodes -> pings ? pinger.ping(nodes) : Map.of());
        if (Thread.interrupted()) {
          throw new InterruptedException(); // the poll failed for that, not for the cluster's fault
        }
        succeeded += poll.failure().isEmpty() ? 1 : 0;
        List<Alert> alerts = new ArrayList<>();
        if (poll.failure().isEmpty() && succeeded == 1) {
          alerts.addAll(hiddenJobs());
        }
        triggers.forEach(trigger -> alerts.addAll(checked(trigger, poll)));
        alerts.addAll(slowness.check(poll));
        alerts.addAll(record(rows, poll));
        announce(poll, alerts);
        if (done != polls) {
          Duration rest = interval.minus(Duration.between(poll.time(), source.now()));
          source.pause(
              rest.compareTo(interval) > 0 ? interval : rest); // the clock may have been put back
        }
      }
    }
    return succeeded;
  }

  /** Slurm gives no error for PrivateData=jobs, so the counts would look like a quiet cluster's. */
  private List<Alert> hiddenJobs() {
    try {
      return source.details().hiddenKinds().contains("jobs")
          ? List.of(
              Alert.warning(
                  "PrivateData hides other users' jobs, so only this user's are counted;"
                      + " run the monitor as root, SlurmUser or a Slurm operator"))
          : List.of();
    } catch (SourceException e) {
      return List.of(
          Alert.warning("cannot tell whether PrivateData hides jobs: " + Texts.cause(e)));
    }
  }

  private List<Alert> checked(Trigger trigger, Poll poll) {
    try {
      return trigger.check(poll);
    } catch (RuntimeException e) {
      return broken.add(trigger)
          ? List.of(Alert.warning("a trigger failed, which is said only once: " + e))
          : List.of();
    }
  }

  private List<Alert> record(StateFile rows, Poll poll) {
    boolean was = diskFailing;
    try {
      rows.append(poll, interval);
      diskFailing = false;
      return was ? List.of(Alert.resolved(file + " is written again")) : List.of();
    } catch (IOException e) {
      diskFailing = true;
      return was
          ? List.of()
          : List.of(
              Alert.warning(
                  file
                      + " cannot be written, and up to 32 MB of rows wait in memory: "
                      + Texts.cause(e)));
    }
  }

  private void announce(Poll poll, List<Alert> alerts) {
    if (alerts.isEmpty()) {
      return;
    }
    var message =
        new StringJoiner("\n").add(poll.time().truncatedTo(ChronoUnit.SECONDS).toString());
    alerts.forEach(alert -> message.add(alert.toString()));
    if (poll.failure().isEmpty()) {
      message.add(
          "Now: "
              + Figure.BAD_NODES.of(poll)
              + " of "
              + poll.nodes().size()
              + " nodes bad, "
              + Figure.RUNNING_JOBS.of(poll)
              + " jobs running, "
              + Figure.PENDING_JOBS.of(poll)
              + " pending");
    }
    listeners.forEach(listener -> listener.accept(message.toString()));
  }
}
