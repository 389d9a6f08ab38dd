package org.slurmtwin.emulator.rest;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.accounts.Association;

/** The GET requests under {@code /slurmdb}. */
final class DatabaseQueries {
  /** Nothing is ever deleted, and there are no coordinators or WCKeys, so most change nothing. */
  private static final String ACCOUNTS =
      """
      with_assocs WithAssociations with_deleted DELETED with_coords WithCoordinators with_wckeys
      !description !NoUsersAreCoords !UsersAreCoords !admin_level !default_account !default_wckey
      !without_defaults
      """;

  private static final String ASSOCIATIONS =
      """
      account cluster default_qos id parent_account partition qos user format with_deleted
      Include+deleted+associations !Include+usage !Filter+to+only+defaults !usage_start !usage_end
      !Include+the+raw+QOS+or+delta_qos !Include+sub+acct+information !Exclude+parent+id/name
      !Exclude+limits+from+parents !with_usage !only_defaults
      """;

  private static final String QOS =
      "name format with_deleted Include+deleted+QOS !id !description !preempt_mode";

  private final ClusterView view;
  private final EmulatedCluster cluster;

  DatabaseQueries(EmulatedCluster cluster) {
    view = cluster.view();
    this.cluster = cluster;
  }

  List<Route> routes() {
    return List.of(
        get("ping/", "", request -> json(request).databasePings()),
        get("jobs/", AccountedJobs.PARAMETERS, this::jobs),
        get("job/{job_id}", "", this::jobs),
        get("accounts/", ACCOUNTS, this::accounts),
        get("account/{account_name}", ACCOUNTS, this::accounts),
        get("users/", ACCOUNTS, this::users),
        get("user/{name}", ACCOUNTS, this::users),
        get("associations/", ASSOCIATIONS, this::associations),
        get("association/", ASSOCIATIONS, this::associations),
        get("qos/", QOS, this::qos),
        get("qos/{qos}", QOS, this::qos),
        get("clusters/", "update_time", request -> json(request).clusters()),
        get("tres/", "", request -> json(request).tres()));
  }

  private Route get(String path, String parameters, Function<Request, Map<String, Object>> query) {
    return new Route(
        "GET",
        "slurmdb",
        path,
        parameters,
        request -> {
          if (!view.hasAccounting() || !view.isDatabaseUp()) {
            throw new RestError(
                "Failed to open slurmdbd connection", RestError.NO_DATABASE, "openapi_get_db_conn");
          }
          return query.apply(request);
        });
  }

  private Map<String, Object> jobs(Request request) {
    return json(request)
        .accountedJobs(
            found(request, "jobs", AccountedJobs.select(cluster, request).stream()),
            !request.isSet("skip_steps"));
  }

  private Map<String, Object> accounts(Request request) {
    List<String> names = found(request, "accounts", names(request, Association::account));
    return json(request).accounts(names, withAssociations(request));
  }

  private Map<String, Object> users(Request request) {
    List<String> names = found(request, "users", names(request, Association::user));
    return json(request).users(names, withAssociations(request));
  }

  private Stream<String> names(Request request, Function<Association, String> kind) {
    return view.shares().stream()
        .map(share -> kind.apply(share.association()))
        .filter(name -> !name.isEmpty() && request.names(name))
        .distinct()
        .sorted();
  }

  private static boolean withAssociations(Request request) {
    return request.isSet("with_assocs") || request.isSet("WithAssociations");
  }

  private Map<String, Object> associations(Request request) {
    Stream<ShareView> chosen = view.shares().stream().filter(share -> isChosen(share, request));
    return json(request).associations(found(request, "associations", chosen));
  }

  private boolean isChosen(ShareView share, Request request) {
    Association it = share.association();
    List<String> qos = request.values("qos");
    return request.allows("cluster", view.cluster().name())
        && request.allows("id", Long.toString(share.id()))
        && request.allows("account", it.account())
        && request.allows("user", it.user())
        && request.allows("partition", it.partition())
        && request.allows("parent_account", it.isUser() ? "" : it.parent())
        && request.allows("default_qos", it.defaultQos())
        && (qos.isEmpty() || qos.stream().anyMatch(it.qos()::contains));
  }

  private Map<String, Object> qos(Request request) {
    var chosen =
        view.accounts().qos().stream()
            .filter(it -> request.names(it.name()) && request.allows("name", it.name()));
    return json(request).qos(found(request, "qos", chosen));
  }

  private static <T> List<T> found(Request request, String kind, Stream<T> chosen) {
    List<T> all = chosen.toList();
    if (all.isEmpty()) {
      request.envelope().addWarning("slurmdb_" + kind + "_get() found nothing", "_dump_" + kind);
    }
    return all;
  }

  private SlurmJson json(Request request) {
    return new SlurmJson(view, request.version());
  }
}
