package org.slurmtwin.emulator.sacct;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;

/** The fields of sacct, and those that its options ask for. */
final class SacctColumns {
  /** In the order in which an abbreviation is tried. */
  private static final List<ReportTable.Column> ALL =
      ReportTable.columns(
          """
          Account:10 AdminComment:15 AllocCPUS:10 AllocNodes:10 AllocTRES:10 AssocID:7 AveCPU:10
          AveCPUFreq:10 AveDiskRead:14 AveDiskWrite:14 AvePages:10 AveRSS:10 AveVMSize:10 BlockID:16
          Cluster:10 Comment:14 Constraints:19 ConsumedEnergy:14 ConsumedEnergyRaw:17 Container:19
          CPUTime:10 CPUTimeRAW:10 DBIndex:-21 DerivedExitCode:15 Elapsed:10 ElapsedRaw:10 Eligible:19
          End:19 Exclusive:14 ExitCode:8 Extra:14 FailedNode:8 Flags:19 GID:6 Group:9 JobID:-12
          JobIDRaw:-12 JobName:10 Layout:9 Licenses:10 MaxDiskRead:12 MaxDiskReadNode:15
          MaxDiskReadTask:15 MaxDiskWrite:12 MaxDiskWriteNode:16 MaxDiskWriteTask:16 MaxPages:8
          MaxPagesNode:12 MaxPagesTask:14 MaxRSS:10 MaxRSSNode:10 MaxRSSTask:10 MaxVMSize:10
          MaxVMSizeNode:14 MaxVMSizeTask:14 McsLabel:12 MinCPU:10 MinCPUNode:10 MinCPUTask:10 NCPUS:10
          NNodes:8 NodeList:15 NTasks:8 OriginalSLUID:14 OverSubscribe:14 Partition:10 Planned:10
          PlannedCPU:10 PlannedCPURAW:13 Priority:10 QOS:10 QOSRAW:6 QOSREQ:10 Reason:22 ReqCPUFreq:10
          ReqCPUFreqGov:13 ReqCPUFreqMax:13 ReqCPUFreqMin:13 ReqCPUS:8 ReqMem:10 ReqNodes:8 ReqTRES:10
          Reservation:20 ReservationId:8 ReqReservation:20 Restarts:8 SegmentSize:11 SLUID:14 Start:19
          State:10 StdErr:20 StdIn:20 StdOut:20 Submit:19 SubmitLine:20 Suspended:10 SystemComment:15
          SystemCPU:10 Timelimit:10 TimelimitRaw:10 TotalCPU:10 TRESUsageInAve:14 TRESUsageInMax:14
          TRESUsageInMaxNode:18 TRESUsageInMaxTask:18 TRESUsageInMin:14 TRESUsageInMinNode:18
          TRESUsageInMinTask:18 TRESUsageInTot:14 TRESUsageOutAve:15 TRESUsageOutMax:15
          TRESUsageOutMaxNode:19 TRESUsageOutMaxTask:19 TRESUsageOutMin:15 TRESUsageOutMinNode:19
          TRESUsageOutMinTask:19 TRESUsageOutTot:15 UID:6 User:9 UserCPU:10 WCKey:10 WCKeyID:10
          WorkDir:20
          """);

  private static final String USUAL = "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode";
  private static final String BRIEF = "JobID,State,ExitCode";
  private static final String LONG =
      """
      JobID,JobIDRaw,JobName,Partition,MaxVMSize,MaxVMSizeNode,MaxVMSizeTask,AveVMSize,MaxRSS,
      MaxRSSNode,MaxRSSTask,AveRSS,MaxPages,MaxPagesNode,MaxPagesTask,AvePages,MinCPU,MinCPUNode,
      MinCPUTask,AveCPU,NTasks,AllocCPUS,Elapsed,State,ExitCode,AveCPUFreq,ReqCPUFreqMin,
      ReqCPUFreqMax,ReqCPUFreqGov,ReqMem,ConsumedEnergy,MaxDiskRead,MaxDiskReadNode,MaxDiskReadTask,
      AveDiskRead,MaxDiskWrite,MaxDiskWriteNode,MaxDiskWriteTask,AveDiskWrite,ReqTRES,AllocTRES,
      TRESUsageInAve,TRESUsageInMax,TRESUsageInMaxNode,TRESUsageInMaxTask,TRESUsageInMin,
      TRESUsageInMinNode,TRESUsageInMinTask,TRESUsageInTot,TRESUsageOutMax,TRESUsageOutMaxNode,
      TRESUsageOutMaxTask,TRESUsageOutAve,TRESUsageOutTot""";

  private SacctColumns() {}

  static List<String> names() {
    return ALL.stream().map(ReportTable.Column::name).toList();
  }

  /** {@code --format}, {@code --brief} and {@code --long} add up. */
  static List<ReportTable.Column> of(Call call, Arguments arguments) {
    List<String> lists = new ArrayList<>(arguments.values("format"));
    if (arguments.has("brief")) {
      lists.add(BRIEF);
    }
    if (arguments.has("long")) {
      lists.add(LONG);
    }
    String format =
        lists.isEmpty() ? call.variable("SACCT_FORMAT").orElse(USUAL) : String.join(",", lists);
    List<ReportTable.Column> columns = new ArrayList<>();
    for (String item : Splitter.on(',').trimResults().omitEmptyStrings().split(format)) {
      String name = ReportTable.nameIn(item);
      if (Options.abbreviates(name, "ALL", 1)) {
        ALL.forEach(column -> columns.add(column.sizedBy(item)));
      } else if (name.matches("(?i)(Alloc|Req)GRES")) {
        String kind = name.length() == "ReqGRES".length() ? "Req" : "Alloc";
        throw Options.fatal(call, kind + "GRES has been removed, please use " + kind + "TRES");
      } else {
        columns.add(
            ReportTable.find(ALL, item)
                .orElseThrow(() -> call.failure(1, "Invalid field requested: \"" + name + "\"")));
      }
    }
    return columns;
  }
}
