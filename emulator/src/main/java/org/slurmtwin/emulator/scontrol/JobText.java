package org.slurmtwin.emulator.scontrol;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobDetails;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.emulator.view.Users;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;

/** The records of {@code scontrol show job} and {@code show step}. */
final class JobText {
  private static final String NULL = "(null)";

  private final RecordText text;
  private final TimeText times;
  private final long now;
  private final boolean details;

  JobText(RecordText text, TimeText times, long now, boolean details) {
    this.text = text;
    this.times = times;
    this.now = now;
    this.details = details;
  }

  void add(JobView job) {
    addIdentity(job);
    addTimes(job);
    addNodes(job);
    addResources(job);
    addSubmission(job);
    text.end();
  }

  void add(JobView job, StepView step) {
    boolean batch = step.id() == StepView.BATCH;
    text.line("StepId", (job.isArray() ? job.label() : job.id()) + "." + step.label())
        .and("UserId", job.user().uid());
    text.and("StartTime", date(step.start())).and("TimeLimit", "UNLIMITED");
    text.line("State", step.state())
        .and("Partition", job.partition())
        .and("NodeList", step.nodes());
    text.line("Nodes", step.nodes().size())
        .and("CPUs", batch ? 0 : step.tres().get("cpu"))
        .and("Tasks", step.tasks());
    text.and("Name", step.name()).and("Network", NULL);
    text.line("TRES", batch ? NULL : step.tres()).line("ResvPorts", NULL);
    text.line("CPUFreqReq", batch ? "Default" : "Default Dist=" + Cells.layout(job, step));
    text.line("SrunHost:Pid", (batch ? NULL : job.details().submitted().host()) + ":0");
    int cpusPerTask = batch ? 0 : job.request().resources().cpusPerTask();
    text.lineIfAny("TresPerTask", cpusPerTask == 0 ? "" : "cpu=" + cpusPerTask).end();
  }

  private void addIdentity(JobView job) {
    text.line("JobId", job.id());
    if (job.isArray()) {
      text.and("ArrayJobId", job.arrayJobId()).and("ArrayTaskId", job.taskText());
      if (job.throttle() > 0) {
        text.and("ArrayTaskThrottle", job.throttle());
      }
    } else if (job.hetJobId() != 0) {
      text.and("HetJobId", job.hetJobId()).and("HetJobOffset", job.hetJobOffset());
    }
    text.and("JobName", job.name())
        .lineIfAny("HetJobIdSet", job.hetJobIdSet())
        .lineIfAny("SLUID", details ? job.sluid() : "");
    Users.User user = job.user();
    text.line("UserId", user.name() + "(" + user.uid() + ")")
        .and("GroupId", user.group() + "(" + user.gid() + ")")
        .and("MCS_label", "N/A");
    text.line("Priority", job.priority())
        .and("Nice", job.nice())
        .and("Account", Cells.orNull(job.account()))
        .and("QOS", Cells.orNull(job.qos()));
    text.line("JobState", job.stateName())
        .and("Reason", job.reason().replace(' ', '_'))
        .and("Dependency", Cells.orNull(job.dependency()));
    text.line("Requeue", job.mayRequeue() ? 1 : 0).and("Restarts", job.restarts());
    text.and("BatchFlag", job.details().submitted().batch() ? 1 : 0)
        .and("Reboot", 0)
        .and("ExitCode", job.exit());
    text.lineIfAny("DerivedExitCode", details ? job.derivedExit().toString() : "");
  }

  private void addTimes(JobView job) {
    TimeLimit limit = job.timeLimit();
    text.line("RunTime", TimeText.span(job.elapsed(now)))
        .and("TimeLimit", limit.roundedUpToMinutes());
    text.and(
        "TimeMin",
        job.request()
            .options()
            .time("time-min")
            .map(it -> it.roundedUpToMinutes().toString())
            .orElse("N/A"));
    text.line("SubmitTime", date(job.submitTime())).and("EligibleTime", date(job.eligibleTime()));
    // A job that starts as it is submitted never accrues age.
    boolean waited = job.details().submitted().batch() || job.startTime() != job.submitTime();
    text.line("AccrueTime", date(waited ? job.accrueTime(now) : 0));
    text.line("StartTime", date(job.expectedStartTime()))
        .and("EndTime", date(job.expectedEndTime()))
        .and("Deadline", times.of(job.deadline(), "N/A"));
    if (job.preemptTime() != 0) {
      text.line("PreemptEligibleTime", date(job.startTime()))
          .and("PreemptTime", date(job.preemptTime()));
    }
    text.line("SuspendTime", times.of(job.suspendTime(), "None"))
        .and("SecsPreSuspend", job.suspendTime() == 0 ? 0 : job.elapsed(now));
    text.and("LastSchedEval", date(Math.max(job.submitTime(), job.startTime())))
        .and("Scheduler", job.plan().isPresent() ? "Backfill:*" : "Main");
  }

  private void addNodes(JobView job) {
    Resources asked = job.request().resources();
    JobSize size = job.size();
    JobDetails.Submitted submitted = job.details().submitted();
    text.line("Partition", job.partition())
        .and("AllocNode:Sid", Cells.orNull(submitted.host()) + ":" + submitted.session());
    text.line("ReqNodeList", Cells.orNull(asked.required()))
        .and("ExcNodeList", Cells.orNull(asked.excluded()));
    text.line("NodeList", size.nodes());
    job.plan().ifPresent(it -> text.and("SchedNodeList", it.nodes()));
    text.lineIfAny("BatchHost", size.batchHost());
    boolean tasksKnown = job.hasNodes() || job.endTime() == 0 || asked.tasks() > 0;
    text.line(
            "NumNodes",
            size.nodeCount() + (Cells.mostNodes(job) == 0 ? "" : "-" + Cells.mostNodes(job)))
        .and("NumCPUs", size.cpus())
        .and("NumTasks", tasksKnown ? size.tasks() : "N/A");
    text.and("CPUs/Task", Math.max(1, asked.cpusPerTask()))
        .and(
            "ReqB:S:C:T",
            "0:0:"
                + orAny(job, "cores-per-socket")
                + ":"
                + (asked.threadsPerCore() == 0 ? "*" : asked.threadsPerCore()));
  }

  private static String orAny(JobView job, String option) {
    return job.option(option).isEmpty() ? "*" : job.option(option);
  }

  private void addResources(JobView job) {
    Resources asked = job.request().resources();
    JobSize size = job.size();
    text.line("ReqTRES", size.requestedTres())
        .line("AllocTRES", Cells.orNull(size.allocatedTres()));
    boolean anyPerCore =
        asked.tasksPerCore() == 0 || asked.tasksPerCore() == Resources.ANY_TASKS_PER_CORE;
    text.line("Socks/Node", orAny(job, "sockets-per-node"))
        .and(
            "NtasksPerN:B:S:C",
            asked.tasksPerNode()
                + ":0:"
                + orAny(job, "ntasks-per-socket")
                + ":"
                + (anyPerCore ? "*" : asked.tasksPerCore()))
        .and("CoreSpec", "*");
    if (details && job.hasNodes()) {
      addAllocation(job);
    }
    Resources.Memory memory = size.memory();
    String per =
        memory.per() == Resources.Per.NODE
            ? "Node"
            : memory.per() == Resources.Per.CPU ? "CPU" : "TRES";
    text.line("MinCPUsNode", Cells.minCpusPerNode(job))
        .and("MinMemory" + per, TresAmounts.memory(memory.megabytes()))
        .and("MinTmpDiskNode", 0);
    text.line("Features", Cells.orNull(asked.constraint())).and("DelayBoot", "00:00:00");
    text.lineIfAny("Prefer", asked.preferred()).lineIfAny("Reservation", job.reservation());
    String licenses = job.option("licenses");
    text.line("OverSubscribe", Cells.oversubscribe(job))
        .and("Exclusive", Cells.exclusive(job))
        .and("Contiguous", asked.contiguous() ? 1 : 0);
    text.and("Licenses", Cells.orNull(licenses))
        .and("LicensesAlloc", Cells.orNull(job.hasNodes() ? licenses : ""))
        .and("Network", NULL);
  }

  /** The twin counts a job's CPUs and does not name them, so they are shown as the first ones. */
  private void addAllocation(JobView job) {
    JobSize size = job.size();
    List<String> names = size.nodes().names();
    text.line(
        "JOB_GRES",
        Cells.orNull(size.totalGres().stream().map(Gres::toString).collect(joining(","))));
    List<String> shares = new ArrayList<>();
    for (int k = 0; k < names.size(); k++) {
      List<Integer> gpus = size.gpuIndexes(k);
      String gres =
          job.endTime() != 0
              ? ""
              : size.gres(k).stream()
                  .map(it -> it + (it.isGpu() ? Cells.indexes(gpus) : ""))
                  .collect(joining(","));
      shares.add(
          " CPU_IDs=0"
              + (size.cpus(k) > 1 ? "-" + (size.cpus(k) - 1) : "")
              + " Mem="
              + size.memoryMb(k)
              + " GRES="
              + gres);
    }
    for (int from = 0, k = 0; k < names.size(); k++) {
      if (k + 1 == names.size() || !shares.get(k + 1).equals(shares.get(k))) {
        text.line("  Nodes", Hostlist.of(names.subList(from, k + 1)) + shares.get(k));
        from = k + 1;
      }
    }
  }

  private void addSubmission(JobView job) {
    JobDetails.Submitted submitted = job.details().submitted();
    text.line("Command", Cells.orNull(submitted.command()))
        .line("SubmitLine", Cells.orNull(submitted.submitLine()))
        .line("WorkDir", Cells.orNull(submitted.workDir()));
    text.lineIfAny("AdminComment", job.option("admin-comment"))
        .lineIfAny("Comment", job.option("comment"))
        .lineIfAny("Extra", job.option("extra"));
    if (submitted.batch()) {
      text.line("StdErr", FilePatterns.pathOf(job, "error"))
          .line("StdIn", FilePatterns.pathOf(job, "input"))
          .line("StdOut", FilePatterns.pathOf(job, "output"));
    }
    int switches = job.request().resources().switches();
    text.lineIfAny(
        "Switches",
        switches == 0
            ? ""
            : switches + "@" + TimeText.span(job.request().options().number("switches-wait", 0)));
    text.lineIfAny("CpusPerTres", Cells.cpusPerTres(job))
        .lineIfAny("MemPerTres", Cells.memoryPerTres(job))
        .lineIfAny("TresBind", Cells.tresBind(job));
    text.lineIfAny("TresPerJob", job.size().gresPer(Resources.Per.JOB))
        .lineIfAny("TresPerNode", job.size().gresPer(Resources.Per.NODE));
    text.lineIfAny("TresPerTask", job.size().gresPer(Resources.Per.TASK));
    String mail = Ascii.toUpperCase(job.option("mail-type"));
    if (!mail.isEmpty() && !mail.equals("NONE")) {
      text.line("MailUser", Cells.or(job.option("mail-user"), job.user().name()));
      text.and(
          "MailType",
          mail.equals("ALL") ? "INVALID_DEPEND,BEGIN,END,FAIL,REQUEUE,STAGE_OUT" : mail);
    }
  }

  private String date(long time) {
    return times.of(time, "Unknown");
  }
}
