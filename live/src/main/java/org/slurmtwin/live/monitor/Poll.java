package org.slurmtwin.live.monitor;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.ClusterSource;

/**
 * One look at a cluster.
 *
 * @param controllers empty if they could not be pinged
 * @param latencies of the nodes that were pinged this time
 * @param failure why there are no nodes and jobs; empty if all went well
 */
public record Poll(
    Instant time,
    List<ControllerStatus> controllers,
    Optional<String> inCharge,
    List<NodeStatus> nodes,
    List<QueuedJob> jobs,
    Map<String, Latency> latencies,
    Optional<String> failure) {

  /** Asks three questions, and leaves out the last two if no controller is in charge. */
  static Poll of(ClusterSource source, Function<List<NodeStatus>, Map<String, Latency>> pinger) {
    Instant time = source.now();
    List<ControllerStatus> controllers = List.of();
    Optional<String> inCharge = Optional.empty();
    String failure = "no controller is in charge";
    try {
      controllers = source.controllers();
      inCharge = source.inCharge(controllers);
      if (inCharge.isPresent()) {
        List<NodeStatus> nodes = source.nodes();
        return new Poll(
            time,
            controllers,
            inCharge,
            nodes,
            source.queue(),
            pinger.apply(nodes),
            Optional.empty());
      }
    } catch (SourceException e) {
      failure = Texts.cause(e);
    }
    return new Poll(
        time, controllers, inCharge, List.of(), List.of(), Map.of(), Optional.of(failure));
  }

  /** Counts each task of an array. */
  long countJobs(Predicate<QueuedJob> which) {
    return jobs.stream().filter(which).mapToLong(QueuedJob::tasks).sum();
  }
}
