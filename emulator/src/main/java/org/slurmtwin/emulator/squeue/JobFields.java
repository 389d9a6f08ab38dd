package org.slurmtwin.emulator.squeue;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.FieldTable;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.AssociationIds;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobDetails;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.JobState;

/** The fields of a job in squeue. */
final class JobFields {
  static final FieldTable TABLE =
      new FieldTable(
          """
          a/Account:ACCOUNT AccrueTime:ACCRUE_TIME admin_comment:ADMIN_COMMENT
          AllocNodes:ALLOC_NODES AllocSID:ALLOC_SID F/ArrayJobId:ARRAY_JOB_ID
          K/ArrayTaskId:ARRAY_TASK_ID AssocId:ASSOC_ID BatchFlag:BATCH_FLAG B/BatchHost:EXEC_HOST
          BoardsPerNode:BOARDS_PER_NODE=0 BurstBuffer:BURST_BUFFER=(null)
          BurstBufferState:BURST_BUFFER_STATE=(null) Cluster:CLUSTER
          ClusterFeature:CLUSTER_FEATURES=(null) o/Command:COMMAND k/Comment:COMMENT
          Container:CONTAINER=(null) ContainerId:CONTAINERID=(null) ContainerType:CONTAINERTYPE=(null)
          O/Contiguous:CONTIGUOUS I/Cores:CORES_PER_SOCKET=* X/CoreSpec:CORE_SPEC=N/A
          CPUsPerTask,cpus-per-task:CPUS_PER_TASK cpus-per-tres:CPUS_PER_TRES CronJob:CRON_JOB=No
          Deadline:DEADLINE DelayBoot:DELAY_BOOT=0:00 E/Dependency:DEPENDENCY DerivedEC:DERIVED_EC
          EligibleTime:ELIGIBLE_TIME e/EndTime:END_TIME x/ExcNodes:EXC_NODES Exclusive:EXCLUSIVE
          exit_code:EXIT_CODE f/Feature:FEATURES G/GroupId:GROUP g/GroupName:GROUP HetJobId:HET_JOB_ID
          HetJobIdSet:HET_JOB_ID_SET HetJobOffset:HET_JOB_OFFSET i/JobArrayId:JOBID A/JobId:JOBID
          LastSchedEval:LAST_SCHED_EVAL W/Licenses:LICENSES LicensesAlloc:LICENSES_ALLOC
          MaxCPUs:MAX_CPUS MaxNodes:MAX_NODES mem-per-tres:MEM_PER_TRES MCSLabel:MCSLABEL=(null)
          c/MinCPUs:MIN_CPUS m/MinMemory:MIN_MEMORY MinTime:TIME_MIN d/MinTmpDisk:MIN_TMP_DISK=0
          j/Name:NAME Network:NETWORK=(null) y/Nice:NICE N/NodeList:NODELIST NTPerCore:NTASKS_PER_CORE
          NTPerNode:NTASKS_PER_NODE NTPerSocket:NTASKS_PER_SOCKET=N/A NTPerBoard:NTASKS_PER_BOARD=0
          C/NumCPUs:CPUS D/NumNodes:NODES NumTasks:TASKS Origin:ORIGIN=NA OriginRaw:ORIGIN_RAW=NA
          h/OverSubscribe:OVER_SUBSCRIBE P/Partition:PARTITION PendingTime:PENDING_TIME
          PreemptTime:PREEMPT_TIME Prefer:PREFER p/Priority:PRIORITY Q/PriorityLong:PRIORITY
          Profile:PROFILE=NotSet q/QOS:QOS r/Reason:REASON R/ReasonList:NODELIST(REASON) Reboot:REBOOT=0
          n/ReqNodes:REQ_NODES ReqSwitch:REQ_SWITCH Requeue:REQUEUE v/Reservation:RESERVATION
          ResizeTime:RESIZE_TIME=N/A RestartCnt:RESTART_COUNT Y/SchedNodes:SCHEDNODES z/SCT:S:C:T
          SegmentSize:SEGMENT_SIZE SiblingsActive:ACTIVE_SIBLINGS=NA
          SiblingsActiveRaw:ACTIVE_SIBLINGS_RAW=NA SiblingsViable:VIABLE_SIBLINGS=NA
          SiblingsViableRaw:VIALBLE_SIBLINGS_RAW=NA s/SLUID:SLUID H/Sockets:SOCKETS_PER_NODE=*
          SPerBoard:SOCKETS_PER_BOARD=0 S/StartTime:START_TIME T/State:STATE t/StateCompact:ST
          StdErr:STDERR StdIn:STDIN StdOut:STDOUT V/SubmitTime:SUBMIT_TIME
          system_comment:SYSTEM_COMMENT=(null) J/Threads:THREADS_PER_CORE L/TimeLeft:TIME_LEFT
          l/TimeLimit:TIME_LIMIT M/TimeUsed:TIME tres-alloc:TRES_ALLOC tres-bind:TRES_BIND
          tres-freq:TRES_FREQ=N/A tres-per-job:TRES_PER_JOB b/tres-per-node,gres:TRES_PER_NODE
          tres-per-socket:TRES_PER_SOCKET=N/A tres-per-task:TRES_PER_TASK U/UserId:UID u/UserName:USER
          Wait4Switch:WAIT4SWITCH w/WCKey:WCKEY Z/WorkDir:WORK_DIR
          """);

  /** The ends for which {@code %R} gives the reason and not the nodes. */
  private static final Set<JobState> EXPLAINED =
      EnumSet.of(
          JobState.PENDING,
          JobState.SPECIAL_EXIT,
          JobState.TIMEOUT,
          JobState.DEADLINE,
          JobState.FAILED);

  private final ClusterView view;
  private final TimeText times;

  /** Unless SLURM_BITSTR_LEN says more, Slurm cuts a long list of tasks. */
  private final Optional<Integer> longestTasks;

  private final boolean convertsUnits;
  private final boolean expandsPatterns;
  private final Supplier<AssociationIds> associations;

  JobFields(Call call, Arguments arguments, ClusterView view, TimeText times) {
    longestTasks =
        call.variable("SLURM_BITSTR_LEN")
            .map(Ints::tryParse)
            .map(it -> it <= 4 ? Integer.MAX_VALUE : it - 1);
    this.view = view;
    this.times = times;
    associations = Suppliers.memoize(() -> new AssociationIds(view));
    convertsUnits = !arguments.has("noconvert");
    expandsPatterns = arguments.has("expand-patterns");
  }

  Object value(String field, QueueRow row) {
    JobView job = row.job();
    JobDetails.Submitted submitted = job.details().submitted();
    return switch (field) {
      case "Account" -> Cells.orNull(job.account());
      case "admin_comment" -> Cells.orNull(job.option("admin-comment"));
      case "AllocNodes" -> Cells.orNull(submitted.host());
      case "AllocSID" -> submitted.session();
      case "ArrayJobId" -> job.arrayJobId();
      case "ArrayTaskId" ->
          Cells.or(Ascii.truncate(row.tasks(), longestTasks.orElse(63), "..."), "N/A");
      case "AssocId" -> associations.get().of(job);
      case "BatchFlag" -> submitted.batch() ? 1 : 0;
      case "BatchHost" ->
          Cells.or(submitted.batch() ? job.size().batchHost() : submitted.host(), "n/a");
      case "Cluster" -> view.cluster().name();
      case "Command" -> Cells.orNull(submitted.command());
      case "Comment" -> Cells.orNull(job.option("comment"));
      case "Dependency" -> Cells.orNull(job.dependency());
      case "DerivedEC" -> job.derivedExit();
      case "exit_code" -> job.exit();
      case "GroupId" -> job.user().gid();
      case "GroupName" -> job.user().group();
      case "HetJobId" -> job.hetJobId() == 0 ? "N/A" : job.hetJobId();
      case "HetJobIdSet" -> Cells.or(job.hetJobIdSet(), "N/A");
      case "HetJobOffset" -> job.hetJobId() == 0 ? "N/A" : job.hetJobOffset();
      case "JobArrayId" ->
          Ascii.truncate(row.label(), longestTasks.isPresent() ? Integer.MAX_VALUE : 31, "");
      case "JobId" -> job.id();
      case "Name" -> job.name();
      case "Nice" -> job.nice();
      case "NodeList" -> new LineFormat.Uncut(job.size().nodes().toString());
      case "Partition" -> row.partition();
      case "Priority" -> Cells.normalizedPriority(view.priorityOf(job, row.partition()));
      case "PriorityLong" -> view.priorityOf(job, row.partition());
      case "QOS" -> Cells.orNull(job.qos());
      case "Reason" -> row.reason();
      case "ReasonList" ->
          EXPLAINED.contains(job.state()) && !job.isCompleting()
              ? "(" + row.reason() + ")"
              : value("NodeList", row);
      case "Requeue" -> job.mayRequeue() ? 1 : 0;
      case "Reservation" -> Cells.orNull(job.reservation());
      case "RestartCnt" -> job.restarts();
      case "SchedNodes" -> job.plan().map(it -> it.nodes().toString()).orElse("(null)");
      case "SLUID" -> job.sluid();
      case "State" -> job.stateName();
      case "StateCompact" -> JobStates.code(job.stateName());
      case "StdErr" -> stream(job, "error");
      case "StdIn" -> stream(job, "input");
      case "StdOut" -> stream(job, "output");
      case "UserId" -> job.user().uid();
      case "UserName" -> job.user().name();
      case "WCKey" -> Cells.orNull(job.option("wckey"));
      case "WorkDir" -> Cells.orNull(submitted.workDir());
      default -> time(field, job);
    };
  }

  private Object time(String field, JobView job) {
    TimeLimit limit = job.timeLimit();
    return switch (field) {
      case "AccrueTime" -> times.of(job.accrueTime(view.now()), "N/A");
      case "Deadline" -> times.of(job.deadline(), "N/A");
      case "EligibleTime" -> times.of(job.eligibleTime(), "N/A");
      case "EndTime" ->
          job.hasNodes() && job.expectedEndTime() == 0
              ? "NONE"
              : times.of(job.expectedEndTime(), "N/A");
      case "LastSchedEval" -> times.of(Math.max(job.submitTime(), job.startTime()), "N/A");
      case "MinTime" ->
          span(
              job.request()
                  .options()
                  .time("time-min")
                  .map(it -> it.roundedUpToMinutes().seconds())
                  .orElse(0L));
      case "PendingTime" ->
          (job.hasNodes() ? job.startTime() : job.endTime() != 0 ? job.endTime() : view.now())
              - job.submitTime();
      case "PreemptTime" -> times.of(job.preemptTime(), "N/A");
      case "StartTime" -> times.of(job.expectedStartTime(), "N/A");
      case "SubmitTime" -> times.of(job.submitTime(), "N/A");
      case "TimeLeft" ->
          limit.isUnlimited() ? "UNLIMITED" : span(limit.seconds() - job.elapsed(view.now()));
      case "TimeLimit" -> limit.isUnlimited() ? "UNLIMITED" : span(limit.seconds());
      case "TimeUsed" -> span(job.elapsed(view.now()));
      case "Wait4Switch" -> span(job.request().options().number("switches-wait", 0));
      default -> size(field, job);
    };
  }

  private Object size(String field, JobView job) {
    Resources asked = job.request().resources();
    JobSize size = job.size();
    return switch (field) {
      case "Contiguous" -> asked.contiguous() ? 1 : 0;
      case "CPUsPerTask" -> Math.max(1, asked.cpusPerTask());
      case "cpus-per-tres" -> Cells.or(Cells.cpusPerTres(job), "N/A");
      case "ExcNodes" -> asked.excluded();
      case "Exclusive" -> Cells.exclusive(job);
      case "Feature" -> Cells.orNull(asked.constraint());
      case "Licenses" -> Cells.orNull(job.option("licenses"));
      case "LicensesAlloc" -> Cells.orNull(job.hasNodes() ? job.option("licenses") : "");
      case "MaxCPUs", "NumCPUs" -> size.cpus();
      case "MaxNodes" -> Math.max(size.nodeCount(), Cells.mostNodes(job));
      case "NumNodes" -> size.nodeCount();
      case "mem-per-tres" -> Cells.or(Cells.memoryPerTres(job), "N/A");
      case "MinCPUs" -> Cells.minCpusPerNode(job);
      case "MinMemory" ->
          convertsUnits
              ? TresAmounts.memory(size.memory().megabytes())
              : size.memory().megabytes() + "M";
      case "NTPerCore" ->
          asked.tasksPerCore() == 0 || asked.tasksPerCore() == Resources.ANY_TASKS_PER_CORE
              ? "N/A"
              : asked.tasksPerCore();
      case "NTPerNode" -> asked.tasksPerNode();
      case "NumTasks" -> size.tasks();
      case "OverSubscribe" -> Cells.oversubscribe(job);
      case "Prefer" -> Cells.orNull(asked.preferred());
      case "ReqNodes" -> asked.required();
      case "ReqSwitch" -> asked.switches();
      case "SCT" -> "*:*:" + size("Threads", job);
      case "SegmentSize" -> asked.segment() == 0 ? "N/A" : asked.segment();
      case "Threads" -> asked.threadsPerCore() == 0 ? "*" : asked.threadsPerCore();
      case "tres-alloc" -> job.hasNodes() ? size.allocatedTres() : size.requestedTres();
      case "tres-bind" -> Cells.or(Cells.tresBind(job), "N/A");
      case "tres-per-job" -> Cells.or(size.gresPer(Resources.Per.JOB), "N/A");
      case "tres-per-node" -> Cells.or(size.gresPer(Resources.Per.NODE), "N/A");
      case "tres-per-task" -> Cells.or(size.gresPer(Resources.Per.TASK), "N/A");
      default -> throw new IllegalArgumentException("squeue has no field " + field);
    };
  }

  static LineFormat.Uncut span(long seconds) {
    return new LineFormat.Uncut(TimeText.shortSpan(seconds));
  }

  private String stream(JobView job, String option) {
    return Cells.orNull(
        expandsPatterns ? FilePatterns.pathOf(job, option) : FilePatterns.patternOf(job, option));
  }
}
