package org.slurmtwin.emulator.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.BufferedClient;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.control.CallLog;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.json.Envelope;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.submit.SbatchCommand;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.InputException;

/** Finds a request's route, and puts its answer or its error into a document. */
public final class RestApi {
  private static final Pattern PATH = Pattern.compile("/(slurm|slurmdb)/v0\\.0\\.(\\d\\d)/(.*)");
  private static final Pattern OPENAPI = Pattern.compile("/openapi(/v3|\\.json)?/?");

  private final EmulatedCluster cluster;
  private final CallLog log;
  private final int newest;
  private final List<Route> routes = new ArrayList<>();

  public RestApi(EmulatedCluster cluster, JobRunner runner, SbatchCommand sbatch, CallLog log) {
    this.log = log;
    this.cluster = cluster;
    newest = SlurmJson.newest(cluster.scenario().cluster().version());
    routes.add(new JobSubmission(cluster.view(), sbatch).route());
    routes.addAll(new JobChanges(cluster, runner).routes());
    routes.addAll(new ControllerQueries(cluster).routes());
    routes.addAll(new DatabaseQueries(cluster).routes());
  }

  /** The log of calls gets the request, with the HTTP status for an exit status. */
  Reply answer(String method, URI uri, String body) {
    List<String> words = List.of(method, uri.toString());
    var call = new Call("slurmrestd", words, Map.of(), Path.of("/"), new BufferedClient(""));
    return cluster.locked(
        () -> {
          CallLog.Entry entry = log.add(cluster.view().now(), call);
          Reply reply = route(method, uri, body);
          entry.returned(reply.status());
          return reply;
        });
  }

  private Reply route(String method, URI uri, String body) {
    if (method.equals("GET") && OPENAPI.matcher(uri.getPath()).matches()) {
      return Reply.json(200, openApi());
    }
    Matcher path = PATH.matcher(uri.getPath());
    int version = path.matches() ? Integer.parseInt(path.group(2)) : 0;
    for (Route route : version < SlurmJson.OLDEST || version > newest ? List.<Route>of() : routes) {
      Optional<String> name = route.match(path.group(3));
      if (name.isPresent()
          && route.method().equals(method)
          && route.service().equals(path.group(1))) {
        return answer(route, version, name.get(), uri, body);
      }
    }
    return Reply.text(
        404,
        "Unable to find requested URL endpoint. Please query the '/openapi/v3' endpoint for those that slurmtwin emulate supports.");
  }

  private Reply answer(Route route, int version, String name, URI uri, String body) {
    Tree content;
    try {
      content = Tree.json(Source.of("request", body.isBlank() ? "{}" : body));
    } catch (InputException e) {
      return Reply.text(400, "Failure during parsing");
    }
    String daemon = route.service().equals("slurm") ? "slurmctld" : "slurmdbd";
    var envelope = Envelope.ofDaemon(daemon, version);
    var request = new Request(version, name, query(uri), content, envelope);
    try {
      return document(200, route.answer(request), envelope);
    } catch (RestError error) {
      error.addTo(envelope);
      return document(error.httpStatus(), onError(route, version), envelope);
    }
  }

  /** Only the controller's jobs come with an empty list beside the error. */
  private Map<String, Object> onError(Route route, int version) {
    return route.method().equals("GET")
            && route.service().equals("slurm")
            && route.path().startsWith("job")
        ? new SlurmJson(cluster.view(), version).jobs(List.of())
        : Map.of();
  }

  private Reply document(int status, Map<String, Object> body, Envelope envelope) {
    return Reply.json(status, envelope.around(body, cluster));
  }

  private static ListMultimap<String, String> query(URI uri) {
    ListMultimap<String, String> query = LinkedListMultimap.create();
    String text = requireNonNullElse(uri.getRawQuery(), "");
    for (String pair : Splitter.on('&').omitEmptyStrings().split(text)) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(URLDecoder.decode(pair, UTF_8));
      query.put(parts.get(0), parts.size() > 1 ? parts.get(1) : "");
    }
    return query;
  }

  /** Lists the paths, from which clients learn the versions. The schemas are real slurmrestd's. */
  private Map<String, Object> openApi() {
    Map<String, Map<String, Object>> paths = new LinkedHashMap<>();
    Object operation = object("responses", object("default", object("description", "As Slurm's")));
    for (int version = newest; version >= SlurmJson.OLDEST; version--) {
      for (Route route : routes) {
        paths
            .computeIfAbsent(
                "/" + route.service() + "/v0.0." + version + "/" + route.path(), path -> object())
            .put(Ascii.toLowerCase(route.method()), operation);
      }
    }
    String release = cluster.view().release();
    Object info = object("title", "Slurm REST API", "version", "Slurm-" + release);
    return object("openapi", "3.0.3", "info", info, "paths", paths);
  }
}
