package org.slurmtwin.emulator.rest;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.Partition;

/** The GET requests under {@code /slurm}. */
final class ControllerQueries {
  /** These only let Slurm answer with less, so all is sent whatever they say. */
  private static final String HINTS = "update_time flags";

  private final EmulatedCluster cluster;
  private final ClusterView view;

  ControllerQueries(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", "slurm", "ping/", "", request -> json(request).pings()),
        get("diag/", "", request -> json(request).statistics()),
        get("licenses/", "", request -> json(request).licenses(view.licenses())),
        get("shares", "accounts users", this::shares),
        get("jobs/", HINTS, request -> json(request).jobs(view.jobs())),
        get("jobs/state/", "job_id", this::jobStates),
        get("job/{job_id}", HINTS, this::job),
        get("nodes/", HINTS, this::nodes),
        get("node/{node_name}", HINTS, this::nodes),
        get("partitions/", HINTS, this::partitions),
        get("partition/{partition_name}", HINTS, this::partitions),
        get("reservations/", HINTS, this::reservations),
        get("reservation/{reservation_name}", HINTS, this::reservations));
  }

  private Route get(String path, String parameters, Function<Request, Map<String, Object>> query) {
    String description = "Unable to query " + path.replaceFirst("/.*", "");
    return new Route(
        "GET",
        "slurm",
        path,
        parameters,
        request -> {
          requireController(cluster, description);
          return query.apply(request);
        });
  }

  /** Waits for a controller for as long as slurmrestd would. */
  static void requireController(EmulatedCluster cluster, String description) {
    cluster
        .awaitController()
        .ifPresent(
            failure -> {
              throw new RestError(description, failure, "");
            });
  }

  private Map<String, Object> job(Request request) {
    long id = Request.selector(request.name()).id();
    List<JobView> jobs = view.jobs(id);
    if (jobs.isEmpty()) {
      throw new RestError("Unable to query JobId=" + id, RestError.UNKNOWN_JOB, "_handle_job_get");
    } else if (request.name().contains("_")) {
      request
          .envelope()
          .addWarning(
              "Job array Ids are not currently supported for job searches. Showing all jobs in array instead.",
              "_handle_job_get");
    }
    return json(request).jobs(jobs);
  }

  private Map<String, Object> jobStates(Request request) {
    List<String> ids = request.values("job_id");
    List<JobView> jobs =
        ids.isEmpty()
            ? view.jobs()
            : ids.stream().flatMap(id -> view.jobs(Request.selector(id).id()).stream()).toList();
    return json(request).jobStates(jobs);
  }

  private Map<String, Object> nodes(Request request) {
    List<NodeView> nodes =
        view.nodes().stream().filter(it -> request.names(it.name()) && !it.is("future")).toList();
    noteIfMissing(request, nodes, "Failure to query node ", "_dump_nodes");
    return json(request).nodes(nodes);
  }

  private Map<String, Object> partitions(Request request) {
    List<Partition> found =
        view.partitions().stream().filter(it -> request.names(it.name())).toList();
    if (found.isEmpty() && !request.name().isEmpty()) {
      request.envelope().addWarning("Unable to find partition " + request.name(), "_partition_get");
    }
    return json(request).partitions(found);
  }

  private Map<String, Object> reservations(Request request) {
    List<ReservationView> found =
        view.reservations().stream().filter(it -> request.names(it.name())).toList();
    noteIfMissing(request, found, "Unable to find reservation ", "op_handler_reservation");
    return json(request).reservations(found);
  }

  /** Odd: slurmrestd answers 200 for a name that it does not know, with an error numbered 0. */
  private static void noteIfMissing(Request request, List<?> found, String text, String source) {
    if (found.isEmpty() && !request.name().isEmpty()) {
      request.envelope().addError(text + request.name(), 0, "No error", source);
    }
  }

  private Map<String, Object> shares(Request request) {
    List<ShareView> shares =
        view.shares().stream()
            .filter(it -> request.allows("accounts", it.association().account()))
            .filter(
                it ->
                    !it.association().isUser() || request.allows("users", it.association().user()))
            .toList();
    return json(request).shares(shares);
  }

  private SlurmJson json(Request request) {
    return new SlurmJson(view, request.version());
  }
}
