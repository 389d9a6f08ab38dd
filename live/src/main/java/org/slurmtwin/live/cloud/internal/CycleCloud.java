package org.slurmtwin.live.cloud.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.net.UrlEscapers;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;

/** CycleCloud's REST API, as its published reference for version 8 defines it. */
final class CycleCloud implements Provider {
  private final AutoscaleConfig config;
  private final CycleCloudHttp http;
  private final String cluster;
  private @Nullable CycleCloudListing listing;

  CycleCloud(AutoscaleConfig config, CycleCloudHttp http) {
    this.config = config;
    this.http = http;
    cluster = UrlEscapers.urlPathSegmentEscaper().escape(config.cluster());
  }

  @Override
  public Inventory list() throws SourceException {
    String status = get("/status", "nodearrays").text();
    listing =
        new CycleCloudListing(config, status, get("/nodes", "nodes").json().get("nodes").items());
    return listing.inventory();
  }

  @Override
  public String status() throws SourceException {
    return get("/status?nodes=true", "nodearrays").text();
  }

  private CycleCloudHttp.Reply get(String path, String key) throws SourceException {
    CycleCloudHttp.Reply reply = http.get("/clusters/" + cluster + path, key);
    if (!reply.isSuccess()) {
      throw new SourceException(
          reply.complaint() + "; check url and cluster_name in autoscale.json");
    }
    return reply;
  }

  /** One call creates all new VMs, and another wakes the deallocated ones. */
  @Override
  public Collection<List<Order>> calls(List<Order> orders) {
    return orders.stream()
        .collect(
            Collectors.groupingBy(
                order -> listing().dormant(order).isPresent(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  @Override
  public Receipt start(List<Order> call) {
    if (listing().dormant(call.get(0)).isPresent()) {
      return manage(
          "start", call.stream().flatMap(order -> listing().dormant(order).stream()).toList());
    }
    List<String> nodes = call.stream().map(Order::node).toList();
    return change(
        "create",
        Map.of("sets", call.stream().map(this::set).toList()),
        nodes,
        "sets",
        sets -> created(nodes, sets));
  }

  /** A set to each node, since only then does a short count say which node it lacks. */
  private Map<String, Object> set(Order order) {
    Map<String, Object> set = new LinkedHashMap<>();
    set.put("nodearray", order.pool().array());
    set.put("count", 1);
    set.put("nameFormat", order.node());
    set.put("definition", Map.of("machineType", order.offer().size().name()));
    listing().placementGroup(order).ifPresent(group -> set.put("placementGroupId", group));
    if (order.offer().spot() != order.pool().offers().get(0).spot()) {
      set.put("nodeAttributes", Map.of("Interruptible", order.offer().spot()));
    }
    return set;
  }

  private static Receipt created(List<String> nodes, List<Tree> sets) {
    if (sets.size() != nodes.size()) {
      return Receipt.unsure(
          "CycleCloud answered for " + sets.size() + " of " + nodes.size() + " nodes");
    }
    Set<String> added = new HashSet<>();
    Map<String, String> refused = new LinkedHashMap<>();
    for (int i = 0; i < sets.size(); i++) {
      switch (sets.get(i).get("added").text()) {
        case "1" -> added.add(nodes.get(i));
        case "0" -> refused.put(nodes.get(i), said(sets.get(i).get("message")));
        default -> {}
      }
    }
    return new Receipt(added, refused, "CycleCloud gave no count");
  }

  @Override
  public Receipt stop(List<Machine> machines) {
    return manage("shutdown", machines);
  }

  /** By id, so that a call that arrives late cannot strike a newer VM of the same name. */
  private Receipt manage(String verb, List<Machine> machines) {
    List<String> nodes = machines.stream().map(Machine::node).toList();
    Map<String, List<String>> which = new TreeMap<>();
    for (Machine machine : machines) {
      boolean listed = !machine.id().isEmpty();
      which
          .computeIfAbsent(listed ? "ids" : "names", first -> new ArrayList<>())
          .add(listed ? machine.id() : machine.node());
    }
    return change(verb, which, nodes, "nodes", CycleCloud::managed);
  }

  private static Receipt managed(List<Tree> results) {
    Set<String> done = new HashSet<>();
    Map<String, String> refused = new LinkedHashMap<>();
    for (Tree result : results) {
      if (Ascii.equalsIgnoreCase(result.get("status").text(), "OK")) {
        done.add(result.get("name").text());
      } else {
        refused.put(result.get("name").text(), said(result.get("error")));
      }
    }
    return new Receipt(done, refused, "CycleCloud's reply left them out");
  }

  /** Each try bears the same request id, so the server acts once however many reach it. */
  private Receipt change(
      String verb,
      Map<String, ?> fields,
      List<String> nodes,
      String replyKey,
      Function<List<Tree>, Receipt> reader) {
    String id = UUID.randomUUID().toString();
    String path = "/clusters/" + cluster + "/nodes";
    Map<String, Object> body = new LinkedHashMap<>(fields);
    body.put("requestId", id);
    try {
      CycleCloudHttp.Reply reply = http.post(path + "/" + verb, JsonWriter.compact(body), replyKey);
      if (reply.isSuccess()) {
        return reader.apply(reply.json().get(replyKey).items());
      }
      if (reply.status()
          == HttpURLConnection.HTTP_CONFLICT) { // bad input, or an earlier try got through
        CycleCloudHttp.Reply earlier = http.get(path + "?request_id=" + id, "nodes");
        if (earlier.isSuccess()) {
          Set<String> done =
              earlier.json().get("nodes").items().stream()
                  .map(node -> node.get("Name").text())
                  .collect(Collectors.toSet());
          return new Receipt(done, Map.of(), reply.complaint());
        }
      }
      String cause = reply.complaint();
      return new Receipt(
          Set.of(), nodes.stream().collect(Collectors.toMap(node -> node, node -> cause)), "");
    } catch (SourceException e) {
      return Receipt.unsure(Texts.cause(e));
    }
  }

  private static String said(Tree message) {
    return Secrets.removedFrom(Texts.oneLine(message.text()));
  }

  @Override
  public void retryFailed() throws SourceException {
    CycleCloudHttp.Reply reply = http.post("/cloud/actions/retry/" + cluster, "", "");
    if (!reply.isSuccess()) {
      throw new SourceException(reply.complaint());
    }
  }

  @Override
  public Duration longestCall() {
    return http.longestCall();
  }

  private CycleCloudListing listing() {
    return requireNonNull(listing, "list comes first");
  }
}
