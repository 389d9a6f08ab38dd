package org.slurmtwin.emulator.sacctmgr;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** The fields of sacctmgr. Each entity leaves those of the others empty. */
final class AccountFields {
  /** A name may be shortened down to where its first dot stands. */
  private static final List<ReportTable.Column> COLUMNS =
      ReportTable.columns(
          """
          Acc.ount:10 Acct.:10:Account Ad.minLevel:9:Admin Cl.uster:10 ClusterN.odes:20:Cluster~Nodes
          Comm.ent:20 ControlH.ost:15 ControlP.ort:12 Coo.rdinators:20:Coord~Accounts
          DefaultA.ccount:10:Def~Acct DefaultQ.OS:9:Def~QOS DefaultW.CKey:10:Def~WCKey
          Des.cription:20:Descr Fa.irshare:9:Share S.hares:9:Share Fl.ags:20 Gra.ceTime:10
          GrpCPUM.ins:11 GrpCPUR.unMins:13 GrpCPUs.:8 GrpJ.obs:7 GrpJobsA.ccrue:13 GrpM.emory:7:GrpMem
          GrpN.odes:8 GrpS.ubmitJobs:9:GrpSubmit GrpTRES.:13 GrpTRESM.ins:13 GrpTRESR.unMins:13
          GrpW.all:11 ID.:6 Lim.itFactor:11 Lin.eage:-20 MaxCPUM.insPerJob:11:MaxCPUMins
          MaxCPUs.PerJob:8:MaxCPUs MaxCPUsPerU.ser:9:MaxCPUsPU MaxCPUsPU.:9 MaxJ.obs:7
          MaxJobsA.ccrue:13 MaxJobsAccruePerA.ccount:15:MaxJobsAccruePA MaxJobsAccruePA.:15
          MaxJobsAccruePerU.ser:15:MaxJobsAccruePU MaxJobsAccruePU.:15
          MaxJobsPerA.ccount:9:MaxJobsPA MaxJobsPA.:9 MaxJobsPerU.ser:9:MaxJobsPU MaxJobsPU.:9
          MaxN.odesPerJob:8:MaxNodes MaxNodesPerU.ser:10:MaxNodesPU MaxNodesPU.:10
          MaxS.ubmitJobs:9:MaxSubmit MaxSubmitJobsPerA.ccount:11:MaxSubmitPA
          MaxSubmitJobsPA.:11:MaxSubmitPA MaxSubmitPA.:11 MaxSubmitJobsPerU.ser:11:MaxSubmitPU
          MaxSubmitJobsPU.:11:MaxSubmitPU MaxSubmitPU.:11 MaxTRES.PerJob:13:MaxTRES MaxTRESPJ.:13:MaxTRES
          MaxTRESPerN.ode:14 MaxTRESPN.:14:MaxTRESPerNode MaxTRESM.insPerJob:13:MaxTRESMins
          MaxTRESPerA.ccount:13:MaxTRESPA MaxTRESPA.:13 MaxTRESPerU.ser:13:MaxTRESPU MaxTRESPU.:13
          MaxTRESRunMinsPerA.ccount:22:MaxTRESRunMinsPA MaxTRESRunMinsPA.:16
          MaxTRESRunMinsPerU.ser:22:MaxTRESRunMinsPU MaxTRESRunMinsPU.:16
          MaxW.allDurationPerJob:11:MaxWall MinC.PUsPerJob:8:MinCPUs MinP.rioThreshold:12:MinPrioThres
          MinT.RESPerJob:13:MinTRES Na.me:10 NodeC.ount:9 O.rganization:20:Org ParentI.D:8 ParentN.ame:10
          Part.ition:10 Pre.empt:10 PreemptE.xemptTime:19 PreemptM.ode:11 Pri.ority:10 QOS.Level:20:QOS
          QOSR.AWLevel:10:QOS_RAW RPC.:5 TRES.:20 Ty.pe:8 U.ser:10 UsageF.actor:11
          UsageT.hreshold:10:UsageThres NodeN.ame:-15 Nodes.:-15:NodeName TimeS.tart:19
          Star.t:19:TimeStart TimeE.nd:19 End.:19:TimeEnd Stat.e:6 Rea.son:30 Du.ration:13 Unu.sedWall:10
          """);

  /** By header: a limit, and for the older fields the one resource of it that they show. */
  private static final Map<String, String> LIMITS =
      Splitter.on(CharMatcher.whitespace())
          .omitEmptyStrings()
          .withKeyValueSeparator('=')
          .split(
              """
              GrpCPUMins=GRP_TRES_MINS/cpu GrpCPURunMins=GRP_TRES_RUN_MINS/cpu GrpCPUs=GRP_TRES/cpu
              GrpJobs=GRP_JOBS GrpJobsAccrue=GRP_JOBS_ACCRUE GrpMem=GRP_TRES/mem GrpNodes=GRP_TRES/node
              GrpSubmit=GRP_SUBMIT_JOBS GrpTRES=GRP_TRES GrpTRESMins=GRP_TRES_MINS
              GrpTRESRunMins=GRP_TRES_RUN_MINS GrpWall=GRP_WALL MaxCPUMins=MAX_TRES_MINS_PER_JOB/cpu
              MaxCPUs=MAX_TRES_PER_JOB/cpu MaxCPUsPU=MAX_TRES_PER_USER/cpu MaxJobs=MAX_JOBS_PER_USER
              MaxJobsAccrue=MAX_JOBS_ACCRUE_PER_USER MaxJobsAccruePA=MAX_JOBS_ACCRUE_PER_ACCOUNT
              MaxJobsAccruePU=MAX_JOBS_ACCRUE_PER_USER MaxJobsPA=MAX_JOBS_PER_ACCOUNT
              MaxJobsPU=MAX_JOBS_PER_USER MaxNodes=MAX_TRES_PER_JOB/node MaxNodesPU=MAX_TRES_PER_USER/node
              MaxSubmit=MAX_SUBMIT_JOBS_PER_USER MaxSubmitPA=MAX_SUBMIT_JOBS_PER_ACCOUNT
              MaxSubmitPU=MAX_SUBMIT_JOBS_PER_USER MaxTRES=MAX_TRES_PER_JOB MaxTRESPerNode=MAX_TRES_PER_NODE
              MaxTRESMins=MAX_TRES_MINS_PER_JOB MaxTRESPA=MAX_TRES_PER_ACCOUNT MaxTRESPU=MAX_TRES_PER_USER
              MaxTRESRunMinsPA=MAX_TRES_RUN_MINS_PER_ACCOUNT MaxTRESRunMinsPU=MAX_TRES_RUN_MINS_PER_USER
              MaxWall=MAX_WALL_PER_JOB MinCPUs=MIN_TRES_PER_JOB/cpu MinPrioThres=MIN_PRIO_THRESHOLD
              MinTRES=MIN_TRES_PER_JOB
              """);

  private AccountFields() {}

  /** The column that an item of a format names. Its header is also its name. */
  static ReportTable.Column column(String item) {
    String asked = ReportTable.nameIn(item);
    for (ReportTable.Column it : COLUMNS) {
      if (Options.abbreviates(asked, it.name().replace(".", ""), it.name().indexOf('.'))) {
        String header = it.header().replace(".", "");
        return new ReportTable.Column(header, header, it.width()).sizedBy(item);
      }
    }
    throw new CommandFailure(1, "Unknown field '" + asked + "'");
  }

  static Object ofQos(String field, Qos qos, ClusterView view) {
    return switch (field) {
      case "Descr" ->
          view.accounts()
              .attribute("qos", qos.name(), "description")
              .orElse(qos.name().equals("normal") ? "Normal QOS default" : qos.name());
      case "Flags" -> qos.flags().stream().map(AccountFields::spelling).collect(joining(","));
      case "GraceTime" -> span(qos.graceSeconds());
      case "ID" -> view.qosId(qos.name());
      case "LimitFactor" -> decimals(qos.limitFactor());
      case "Name" -> qos.name();
      case "Preempt" -> String.join(",", qos.preempts());
      case "PreemptExemptTime" -> qos.preemptExemptTime().map(TimeLimit::toString).orElse("");
      case "PreemptMode" ->
          Cells.or(
              qos.preemptMode().stream()
                  .map(mode -> Ascii.toLowerCase(mode.name()))
                  .collect(joining(",")),
              "cluster");
      case "Priority" -> qos.priority();
      case "UsageFactor" -> Cells.decimals(qos.usageFactor(), 6);
      case "UsageThres" -> decimals(qos.usageThreshold());
      default -> limit(field, qos.limits());
    };
  }

  static Object limit(String field, Limits limits) {
    if (!LIMITS.containsKey(field)) {
      return "";
    }
    List<String> parts = Splitter.on('/').splitToList(LIMITS.get(field));
    Limit limit = Limit.valueOf(parts.get(0));
    if (limit.isTres()) {
      Long one = parts.size() == 1 ? null : limits.tres(limit).get(parts.get(1));
      return parts.size() == 1
          ? Cells.tresByName(limits.tres(limit), TresAmounts::memory)
          : one == null ? "" : one;
    }
    OptionalLong count = limits.count(limit);
    return count.isEmpty()
        ? ""
        : field.endsWith("Wall") ? span(count.getAsLong() * 60) : count.getAsLong();
  }

  private static String spelling(Qos.Flag flag) {
    return CaseFormat.UPPER_UNDERSCORE
        .to(CaseFormat.UPPER_CAMEL, flag.name())
        .replace("Qos", "QOS");
  }

  private static Object span(long seconds) {
    return new LineFormat.Uncut(TimeText.span(seconds));
  }

  private static String decimals(OptionalDouble value) {
    return value.isEmpty() ? "" : Cells.decimals(value.getAsDouble(), 6);
  }
}
