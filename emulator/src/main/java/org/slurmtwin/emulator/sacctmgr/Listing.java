package org.slurmtwin.emulator.sacctmgr;

import static java.util.Comparator.comparing;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Qos;

/** One {@code sacctmgr show}. */
final class Listing {
  static final String ENTITIES =
      "accounts:2 acct:4 associations:2 clusters:2 configuration:2 events:1 federations:1 instances:1 problems:1 qos:1 reservations:4 resources:4 runawayjobs:2 stats:1 transactions:2 tres:3 users:1 wckeys:1";

  private static final String UNKNOWN_ENTITY =
      """
      No valid entity in list command
      Input line must include "Account", "Association", "Cluster", "Configuration",
      "Event", "Federation", "Problem", "QOS", "Resource", "Reservation",
      "RunAwayJobs", "Stats", "Transaction", "TRES", "User", or "WCKey\"""";
  private static final String ACCOUNT_LIMITS =
      ",Cluster,ParentName,User,Share,Priority,GrpJobs,GrpNodes,GrpCPUs,GrpMem,GrpSubmit,GrpWall,GrpCPUMins,";
  private static final String JOB_LIMITS =
      "MaxJobs,MaxNodes,MaxCPUs,MaxSubmit,MaxWall,MaxCPUMins,QOS,DefaultQOS";
  private static final String ASSOCIATION_LIMITS =
      ",Share,Priority,GrpJobs,GrpTRES,GrpSubmit,GrpWall,GrpTRESMins,MaxJobs,MaxTRES,MaxTRESPerNode,MaxSubmit,MaxWall,MaxTRESMins,QOS,DefaultQOS,GrpTRESRunMins";
  private static final String CLUSTER_LIMITS =
      ",Share,GrpJobs,GrpTRES,GrpSubmit,MaxJobs,MaxTRES,MaxSubmit,MaxWall,QOS,DefaultQOS";
  private static final String QOS_FORMAT =
      "Name,Priority,GraceTime,Preempt,PreemptExemptTime,PreemptMode,Flags%40,UsageThres,UsageFactor,GrpTRES,GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,MaxTRESPU,MaxJobsPU,MaxSubmitPU,MaxTRESPA,MaxTRESRunMinsPerAccount,MaxTRESRunMinsPerUser,MaxJobsPA,MaxSubmitPA,MinTRES";

  private final EmulatedCluster cluster;
  private final ClusterView view;
  private final Call call;
  private final Arguments arguments;
  private final String entity;
  private final Conditions conditions;
  private final AssociationRows rows;
  private final boolean withAssociations;

  /** The first of the words names the entity. */
  Listing(EmulatedCluster cluster, Call call, Arguments arguments, List<String> words) {
    this.cluster = cluster;
    this.call = call;
    this.arguments = arguments;
    view = cluster.view();
    entity =
        words.isEmpty() ? "" : Options.keyword(words.get(0), ENTITIES).replace("acct", "accounts");
    List<String> rest = words.stream().skip(1).toList();
    String advice = "\n Use keyword 'set' to modify ";
    conditions =
        switch (entity) {
          case "" -> throw new CommandFailure(1, UNKNOWN_ENTITY);
          case "accounts", "users", "clusters" -> new Conditions(rest, entity, advice + "value");
          case "events", "reservations" ->
              new Conditions(rest, entity.equals("events") ? "nodes" : "names", "");
          case "associations" -> new Conditions(rest, "ids", "");
          case "qos", "tres" -> new Conditions(rest, "names", advice + "SLURM_PRINT_VALUE");
          default -> throw refusalOf(entity);
        };
    rows = new AssociationRows(cluster, conditions);
    withAssociations = arguments.has("associations") || conditions.has("withassoc");
  }

  private CommandFailure refusalOf(String other) {
    return switch (Privileges.isAdministrator(cluster) ? "" : other) {
      case "wckeys" -> Sacctmgr.unprivileged(call);
      case "problems" ->
          call.failure(
              1, "Access/permission denied\n Error with request: Access/permission denied");
      case "runawayjobs" ->
          call.failure(1, "You must have an AdminLevel>=Operator to fix runaway jobs");
      default -> CommandFailure.unsupported("sacctmgr", "show " + other);
    };
  }

  int print() {
    for (String id : conditions.values("ids")) {
      if (Ints.tryParse(id) == null) {
        throw call.failure(1, "Invalid value for AssocId (" + id + ")");
      }
    }
    if (arguments.has("json")) {
      return JsonOption.print(cluster, call, arguments.value("json").orElse(""), this::json);
    }
    String format =
        conditions.has("format") ? String.join(",", conditions.values("format")) : usualFormat();
    List<ReportTable.Column> columns = new ArrayList<>();
    for (String item : Options.items(format)) {
      boolean indented = conditions.has("tree") && Options.abbreviates(item, "Account", 3);
      columns.add(AccountFields.column(indented ? "Account%-20" : item));
    }
    var table = new ReportTable(columns, arguments);
    switch (entity) {
      case "accounts" ->
          addWithAssociations(table, rows.accounts(), Association::account, rows::ofAccount);
      case "users" -> addWithAssociations(table, rows.users(), Association::user, rows::ofUser);
      case "associations" ->
          rows.associations().forEach(it -> table.add(field -> rows.ofAssociation(field, it)));
      case "events" -> new PastRows(call, view, conditions).addEvents(table);
      case "reservations" -> new PastRows(call, view, conditions).addReservations(table);
      case "qos" -> qos().forEach(it -> table.add(field -> AccountFields.ofQos(field, it, view)));
      case "tres" ->
          TresAmounts.idsIn(view.cluster()).forEach((name, id) -> addTres(table, name, id));
      default ->
          rows.associations().stream()
              .limit(1)
              .forEach(root -> table.add(field -> ofCluster(field, root)));
    }
    call.print(table.toString());
    return 0;
  }

  private Map<String, Object> json(SlurmJson json) {
    return switch (entity) {
      case "accounts" -> json.accounts(rows.accounts(), withAssociations);
      case "users" -> json.users(rows.users(), withAssociations);
      case "associations" -> json.associations(rows.associations());
      case "qos" -> json.qos(qos());
      case "tres" -> json.tres();
      case "clusters" -> json.clusters();
      default -> throw CommandFailure.unsupported("sacctmgr", "--json with show " + entity);
    };
  }

  private String usualFormat() {
    boolean limits = !conditions.has("wolimits");
    String coordinators = conditions.has("withcoordinators") ? ",Coordinators" : "";
    return switch (entity) {
      case "accounts" ->
          "Account,Descr,Org"
              + (withAssociations ? ACCOUNT_LIMITS + JOB_LIMITS : "")
              + coordinators;
      case "users" ->
          "User,DefaultAccount,Admin"
              + (withAssociations ? ",Cluster,Account,Partition,Share,Priority," + JOB_LIMITS : "")
              + coordinators;
      case "associations" -> "Cluster,Account,User,Partition" + (limits ? ASSOCIATION_LIMITS : "");
      case "events" -> PastRows.EVENT_FORMAT;
      case "reservations" -> PastRows.RESERVATION_FORMAT;
      case "qos" -> QOS_FORMAT;
      case "tres" -> "Type,Name%15,ID";
      default -> "Cluster,ControlHost,ControlPort,RPC" + (limits ? CLUSTER_LIMITS : "");
    };
  }

  /** One with no association to show still has a row. */
  private void addWithAssociations(
      ReportTable table,
      List<String> names,
      Function<Association, String> owner,
      BiFunction<String, String, String> own) {
    ListMultimap<String, ShareView> byOwner =
        Multimaps.index(
            withAssociations ? rows.associations() : List.of(),
            it -> owner.apply(it.association()));
    for (String name : names) {
      if (!byOwner.containsKey(name)) {
        table.add(field -> own.apply(field, name));
      }
      for (ShareView it : byOwner.get(name)) {
        table.add(
            field ->
                own.apply(field, name).isEmpty() || field.equals("Account")
                    ? rows.ofAssociation(field, it)
                    : own.apply(field, name));
      }
    }
  }

  private List<Qos> qos() {
    return view.accounts().qos().stream()
        .filter(
            it ->
                conditions.admits("names", it.name())
                    && conditions.admits("ids", view.qosId(it.name())))
        .sorted(comparing(it -> conditions.has("names") ? it.name() : ""))
        .toList();
  }

  private void addTres(ReportTable table, String resource, int id) {
    String type = resource.replaceFirst("/.*", "");
    String name = resource.replaceFirst("[^/]*/?", "");
    if (conditions.admits("type", type)
        && conditions.admits("names", name)
        && conditions.admits("ids", id)) {
      table.add(
          field ->
              Map.<String, Object>of("Type", type, "Name", name, "ID", id).getOrDefault(field, ""));
    }
  }

  private Object ofCluster(String field, ShareView root) {
    return switch (field) {
      case "Cluster Nodes" -> Hostlist.sortedOf(view.nodes().stream().map(NodeView::name).toList());
      case "ControlHost" -> "127.0.0.1";
      case "ControlPort" -> view.cluster().settings().number("SlurmctldPort", 6817);
      case "NodeCount" -> view.nodes().size();
      case "RPC" -> SlurmJson.versionOf(view.cluster().version()) << 8;
      default -> rows.ofAssociation(field, root);
    };
  }
}
