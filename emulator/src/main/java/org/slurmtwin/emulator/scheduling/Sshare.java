package org.slurmtwin.emulator.scheduling;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.TimeLimit;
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

  /** What Slurm takes for no time limit, in seconds. */
  private static final long YEAR = 365 * 86_400L;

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
                                () ->
                                    call.failure(
                                        1,
                                        "Invalid field requested: \""
                                            + Ascii.toLowerCase(item)
                                            + "\"")))
                .toList(),
            arguments);
    Supplier<TresMinutes> spent =
        Suppliers.memoize(
            () -> new TresMinutes(view, view.history(), run -> run.elapsed(view.now())));
    Supplier<TresMinutes> left =
        Suppliers.memoize(() -> new TresMinutes(view, view.jobs(), this::secondsLeft));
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
              switch (field) {
                case "Account" -> " ".repeat(indent) + it.account();
                case "GrpTRESRaw" -> spent.get().of(it);
                case "TRESRunMins" -> left.get().of(it);
                default -> value(field, share);
              });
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

      case "ID" -> share.id();
      case "LevelFS" ->
          root || (it.usesParentShares() && !it.isUser()) ? "" : decimals(share.levelFairShare());
      case "NormShares" -> decimals(share.normalizedShares());
      case "NormUsage" -> root ? "" : decimals(share.normalizedUsage());
      case "Partition" -> it.partition();
      case "RawShares" -> root ? "" : it.usesParentShares() ? "parent" : it.shares();
      case "RawUsage" -> (long) share.rawUsage();

      default -> it.user();
    };
  }

  /** Slurm counts down what a job's limit leaves once each PriorityCalcPeriod. */
  private long secondsLeft(JobView job) {
    long period =
        Math.max(
            60,
            view.cluster()
                .settings()
                .time("PriorityCalcPeriod")
                .map(TimeLimit::seconds)
                .orElse(300L));
    return job.state().holdsNodes()
        ? Math.max(
            0,
            Math.min(job.timeLimit().seconds(), YEAR) - job.elapsed(view.now()) / period * period)
        : 0;
  }

  private static Object decimals(double value) {
    return new LineFormat.Uncut(Cells.decimals(value, 6));
  }
}
