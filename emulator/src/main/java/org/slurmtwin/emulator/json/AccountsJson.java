package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.number;
import static org.slurmtwin.emulator.json.Values.real;
import static org.slurmtwin.io.JsonWriter.object;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;

/** The cluster in the database, with its accounts, users, associations and their shares. */
final class AccountsJson {
  private static final int SLURMCTLD_PORT = 6817;

  private final ClusterView view;
  private final int version;
  private final TresIds tres;
  private final List<ShareView> all;
  private final Map<String, String> lineages = new HashMap<>();

  AccountsJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
    tres = new TresIds(view.cluster());
    all = view.shares();
    for (ShareView share : all) {
      Association it = share.association();
      if (!it.isUser()) {
        String above = lineages.get(it.parent());
        lineages.put(it.account(), above == null ? "/" : above + it.account() + "/");
      }
    }
  }

  Map<String, Object> account(String name, boolean withAssociations) {
    return new Fields(version)
        .fill(name, "name organization")
        .put("description", name.equals(Accounts.ROOT) ? "default root account" : name)
        .put("associations", brief(it -> withAssociations && it.account().equals(name)))
        .fill(NO_ITEMS, "coordinators flags")
        .toMap();
  }

  Map<String, Object> user(String name, boolean withAssociations) {
    Accounts accounts = view.accounts();
    int defaultQos =
        accounts.find(name, "", "").map(it -> QosJson.id(accounts, it.defaultQos())).orElse(0);
    return new Fields(version)
        .put("name", name)
        .put("administrator_level", List.of(name.equals(Accounts.ROOT) ? "Administrator" : "None"))
        .put("associations", brief(it -> withAssociations && it.user().equals(name)))
        .put("default.account", accounts.defaultAccount(name).orElse(""))
        .since(44, "default.qos", defaultQos)
        .put("flags", List.of("NONE"))
        .fill("", "default.wckey old_name")
        .fill(NO_ITEMS, "coordinators wckeys")
        .toMap();
  }

  Map<String, Object> cluster() {
    Cluster cluster = view.cluster();
    Map<String, Long> sizes = new HashMap<>(Map.of("node", (long) cluster.nodes().size()));
    for (NodeView node : view.nodes()) {
      view.configuredTres(node).amounts().forEach((name, own) -> sizes.merge(name, own, Long::sum));
    }
    return new Fields(version)
        .put("name", cluster.name())
        .put("controller.host", "127.0.0.1")
        .put("controller.port", SLURMCTLD_PORT)
        .put("nodes", Hostlist.of(cluster.nodes().stream().map(Node::name).toList()).toString())
        .put("associations.root", key(all.get(0)).toMap())
        .put("tres", tres.names().stream().map(it -> tres.item(it, sizes.getOrDefault(it, 0L))))
        .put("flags", NO_ITEMS)
        .put("rpc_version", SlurmJson.versionOf(cluster.version()) << 8)
        .until(44, "select_plugin", "")
        .toMap();
  }

  private List<Map<String, Object>> brief(Predicate<Association> chosen) {
    return all.stream()
        .filter(share -> chosen.test(share.association()))
        .map(share -> key(share).toMap())
        .toList();
  }

  private Fields key(ShareView share) {
    Association it = share.association();
    return new Fields(version)
        .put("id", share.id())
        .put("cluster", view.cluster().name())
        .put("account", it.account())
        .put("user", it.user())
        .put("partition", it.partition());
  }

  Map<String, Object> association(ShareView share) {
    Association it = share.association();
    String partition = it.partition().isEmpty() ? "" : it.partition() + "/";
    String user = it.isUser() ? "0-" + it.user() + "/" + partition : "";
    Fields fields =
        key(share)
            .put("parent_account", it.isUser() ? "" : it.parent())
            .put("lineage", lineages.getOrDefault(it.account(), "/") + user)
            .put(
                "is_default",
                view.accounts().defaultAccount(it.user()).orElse("").equals(it.account()))
            .put("shares_raw", it.shares())
            .put("priority", it.priority() == 0 ? INFINITE : number(it.priority()))
            .put("qos", it.qos())
            .put("default.qos", it.defaultQos())
            .put("comment", "")
            .fill(NO_ITEMS, "accounting flags max.tres.minutes.total");
    LimitKeys.OF_ASSOCIATION.forEach(
        (limit, key) -> fields.put(key, LimitKeys.value(it.limits(), limit, tres)));
    return fields.toMap();
  }

  Map<String, Object> share(ShareView share) {
    Association it = share.association();
    boolean root = share.depth() == 0;
    Map<String, Long> minutes = it.limits().tres(Limit.GRP_TRES_MINS);
    return new Fields(version)
        .put("id", share.id())
        .put("cluster", view.cluster().name())
        .put("name", it.isUser() ? it.user() : it.account())
        .put("parent", it.parent())
        .put("partition", it.partition())
        .put("type", List.of(it.isUser() ? "USER" : "ASSOCIATION"))
        .put("shares", root ? UNSET : number(it.shares()))
        .put("shares_normalized", real(share.normalizedShares()))
        .put("usage", (long) share.rawUsage())
        .put("usage_normalized", root ? UNSET : real(share.normalizedUsage()))
        .put("effective_usage", ratio(share.effectiveUsage()))
        .put("fairshare.factor", ratio(it.isUser() ? share.fairShare() : 0))
        .put("fairshare.level", root && version > 41 ? UNSET : ratio(share.levelFairShare()))
        .put(
            "tres.group_minutes",
            byTres(name -> minutes.containsKey(name) ? number(minutes.get(name)) : INFINITE))
        .put("tres.usage", byTres(name -> name.equals("billing") ? share.rawUsage() : 0.0))
        .put("tres.run_seconds", byTres(name -> Values.ZERO))
        .toMap();
  }

  /** Slurm stands the largest 64-bit number in for infinity here, which JSON cannot hold. */
  private Object ratio(double value) {
    double finite = Double.isNaN(value) ? 0 : Math.min(value, 0x1p64);
    return version > 41 ? real(finite) : finite;
  }

  private List<Map<String, Object>> byTres(Function<String, Object> value) {
    return tres.names().stream()
        .map(name -> object("name", name, "value", value.apply(name)))
        .toList();
  }
}
