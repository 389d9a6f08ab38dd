package org.slurmtwin.emulator.scheduling;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Limit;

/** {@code sshare}. */
public final class Sshare implements Command {
  private static final String TABLE =
      """
      A/accounts= a/all M/clusters,cluster= o/format= e/helpformat l/long nh/noheader p/parsable
      P/parsable2 m/partition u/users= U/Users json?"""
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sshare", TABLE);
  private static final List<ReportTable.Column> COLUMNS =
      ReportTable.columns(
          """
          Account:-20 Cluster:10 EffectvUsage:13 FairShare:10 GrpTRESMins:30 GrpTRESRaw:30 ID:6 LevelFS:10
          NormShares:11 NormUsage:11 Partition:12 RawShares:10 RawUsage:11 TRESRunMins:30 User:10
          """);

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sshare(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    } else if (arguments.has("helpformat")) {
      call.print(ReportTable.grid(Lists.transform(COLUMNS, ReportTable.Column::name), 17));
      return 0;
    }
    boolean clusterNamed = Options.namesCluster(call, arguments, view);
    Options.requireController(cluster, 255, "Couldn't get shares from controller: ");
    List<ShareView> shown = view.hasAccounting() ? select(arguments) : List.of();
    if (arguments.has("json")) {
      return JsonOption.print(
          cluster, call, arguments.value("json").orElse(""), json -> json.shares(shown));
    }
    var table =
        new ReportTable(
            Options.items(format(arguments)).stream()
                .map(
                    item ->
                        ReportTable.find(COLUMNS, item)
                            .orElseThrow(
                                () -> call.failure(1, "Invalid field requested: \"" + item + "\"")))
                .toList(),
            arguments);
    // An account is indented below its parent only if that is shown too.
    Map<String, Integer> indents = new HashMap<>();
    for (ShareView share : shown) {
      Association it = share.association();
      int indent = indents.getOrDefault(it.parent(), -1) + 1;
      if (!it.isUser()) {
        indents.put(it.account(), indent);
      }
      table.add(
          field ->
              field.equals("Account") ? " ".repeat(indent) + it.account() : value(field, share));
    }
    call.print((clusterNamed ? "CLUSTER: " + view.cluster().name() + "\n" : "") + table);
    return 0;
  }

  private List<ShareView> select(Arguments arguments) {
    List<String> accounts =
        Options.items(Ascii.toLowerCase(String.join(",", arguments.values("accounts"))));
    List<String> users =
        Options.items(
            arguments.has("users")
                ? String.join(",", arguments.values("users"))
                : cluster.user().name());
    Predicate<Association> shown =
        it ->
            (accounts.isEmpty() || accounts.contains(it.account()))
                && (it.isUser()
                    ? arguments.has("all")
                        || (users.contains(it.user()) && !Privileges.isSpareRoot(cluster, it))
                    : !arguments.has("Users"));
    return view.sharesAsTree().stream().filter(it -> shown.test(it.association())).toList();
  }

  private String format(Arguments arguments) {
    String level = view.usesFairTree() ? ",LevelFS" : "";
    return arguments.has("format")
        ? String.join(",", arguments.values("format"))
        : "Account,User"
            + (arguments.has("partition") ? ",Partition" : "")
            + ",RawShares,NormShares,RawUsage"
            + (arguments.has("long")
                ? ",NormUsage,EffectvUsage,FairShare" + level + ",GrpTRESMins,TRESRunMins"
                : ",EffectvUsage,FairShare");
  }

  private Object value(String field, ShareView share) {
    Association it = share.association();
    boolean root = share.depth() == 0;
    return switch (field) {
      case "Cluster" -> view.cluster().name();
      case "EffectvUsage" -> decimals(share.effectiveUsage());
      case "FairShare" -> it.isUser() || !view.usesFairTree() ? decimals(share.fairShare()) : "";
      case "GrpTRESMins" ->
          Cells.tresByName(it.limits().tres(Limit.GRP_TRES_MINS), String::valueOf);
      case "GrpTRESRaw" -> minutes(share, true);
      case "ID" -> share.id();
      case "LevelFS" ->
          root || (it.usesParentShares() && !it.isUser()) ? "" : decimals(share.levelFairShare());
      case "NormShares" -> decimals(share.normalizedShares());
      case "NormUsage" -> root ? "" : decimals(share.normalizedUsage());
      case "Partition" -> it.partition();
      case "RawShares" -> root ? "" : it.usesParentShares() ? "parent" : it.shares();
      case "RawUsage" -> (long) share.rawUsage();
      case "TRESRunMins" -> minutes(share, false);
      default -> it.user();
    };
  }

  private String minutes(ShareView share, boolean spent) {
    return TresAmounts.idsIn(view.cluster()).keySet().stream()
        .map(name -> name + "=" + view.minutesOf(share, name, spent))
        .collect(joining(","));
  }

  private static Object decimals(double value) {
    return new LineFormat.Uncut(Cells.decimals(value, 6));
  }
}
