package org.slurmtwin.emulator.sacct;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.AssociationIds;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.JobState;

/**
 * What sacct prints of a run and of its steps. No process is measured, so use of CPU, memory and
 * disks is shown as without a JobAcctGatherType: zero or empty.
 */
final class SacctFields {
  private static final String UNITS = "KMGTP";

  private final ClusterView view;
  private final TimeText times;
  private final Optional<TimeWindow> truncation;
  private final boolean expandsPatterns;
  private final boolean convertsUnits;
  private final Supplier<AssociationIds> associations;

  /** The place in {@link #UNITS} of the unit that was asked for; -1 for none. */
  private final int unit;

  SacctFields(Call call, Arguments arguments, ClusterView view, TimeText times, TimeWindow window) {
    this.view = view;
    this.times = times;
    truncation = Optional.of(window).filter(any -> arguments.has("truncate"));
    expandsPatterns = arguments.has("expand-patterns");
    convertsUnits = !arguments.has("noconvert");
    associations = Suppliers.memoize(() -> new AssociationIds(view));
    String asked = Ascii.truncate(arguments.value("units").orElse(""), 1, "");
    unit = asked.isEmpty() ? -1 : UNITS.indexOf(Ascii.toUpperCase(asked));
    if (!asked.isEmpty() && unit < 0) {
      call.error("Invalid unit type '" + asked + "'. Possible options are '" + UNITS + "'");
      throw Options.fatal(call, "Invalid unit type");
    }
  }

  Object ofJob(String field, JobView run) {
    JobSize size = run.size();
    return switch (field) {
      case "AllocCPUS", "NCPUS" -> run.hasNodes() ? size.cpus() : 0;
      case "AllocNodes" -> run.hasNodes() ? size.nodeCount() : 0;
      case "AllocTRES" -> tres(size.allocatedTres());
      case "AdminComment" -> run.option("admin-comment");
      case "Comment" -> view.stores("job_comment") ? run.option("comment") : "";
      case "Constraints" -> run.request().resources().constraint();
      case "ConsumedEnergy", "ConsumedEnergyRaw" -> run.hasNodes() ? "" : 0;
      case "DerivedExitCode" -> run.derivedExit();
      case "Exclusive" -> Cells.exclusive(run);
      case "ExitCode" -> run.accountedExit();
      case "Extra" -> view.stores("job_extra") ? run.option("extra") : "";
      case "Flags" ->
          (run.hasNodes() ? run.details().submitted().batch() ? "SchedMain," : "SchedSubmit," : "")
              + "StartReceived";
      case "GID" -> run.user().gid();
      case "Group" -> run.user().group();
      case "JobID" -> run.label();
      case "JobIDRaw" -> Long.toString(run.id());
      case "JobName" -> run.name();
      case "Licenses" -> run.option("licenses");
      case "NNodes" -> size.nodeCount();
      case "NodeList" -> Cells.or(size.nodes(), "None assigned");
      case "OverSubscribe" -> Cells.oversubscribe(run);
      case "Partition" -> run.partition();
      case "Priority" -> run.accountedPriority();
      case "QOS" -> run.qos();
      case "QOSRAW" -> view.qosId(run.qos());
      case "QOSREQ" -> run.option("qos");
      case "Reason" -> "None";
      case "ReqCPUFreq", "ReqCPUFreqGov", "ReqCPUFreqMax", "ReqCPUFreqMin" -> "Unknown";
      case "ReqCPUS" -> size.askedCpus();
      case "ReqMem" -> memory(size.requestedTres().get("mem"));
      case "ReqNodes" -> nodeCount(size.minNodes());
      case "ReqReservation" -> run.option("reservation");
      case "ReqTRES" -> tres(size.requestedTres());
      case "Reservation" -> run.hasNodes() ? run.reservation() : "";
      case "Restarts" -> run.restarts();
      case "SegmentSize" ->
          run.request().resources().segment() == 0 ? "" : run.request().resources().segment();
      case "State" ->
          state(
              run.state() == JobState.CONFIGURING ? JobState.RUNNING : run.state(),
              run.cancelledBy());
      case "StdErr" -> stream(run, "error");
      case "StdIn" -> stream(run, "input");
      case "StdOut" -> stream(run, "output");
      case "SubmitLine" -> run.details().submitted().submitLine();
      case "UID" -> run.user().uid();
      case "User" -> run.user().name();
      case "WCKey" -> run.option("wckey");
      case "WCKeyID" -> 0;
      case "WorkDir" -> run.details().submitted().workDir();
      default -> timeOfJob(field, run);
    };
  }

  private Object timeOfJob(String field, JobView run) {
    long started =
        run.hasNodes() ? run.startTime() : run.endTime() != 0 ? run.endTime() : view.now();
    long waited = run.eligibleTime() == 0 ? 0 : started - run.eligibleTime();
    TimeLimit limit = run.timeLimit();
    return switch (field) {
      case "Eligible" -> date(run.eligibleTime(), "Unknown");
      // A job that the controller ends while it waits gets that time as its start.
      case "Start" ->
          date(
              run.hasNodes()
                  ? clamped(run.startTime())
                  : run.cancelledBy().isEmpty() ? run.endTime() : 0,
              run.endTime() == 0 ? "Unknown" : "None");
      case "Planned" -> span(waited);
      case "PlannedCPU" -> span(waited * run.size().askedCpus());
      case "PlannedCPURAW" -> Math.max(0, waited) * run.size().askedCpus();
      case "Submit" -> date(run.submitTime(), "Unknown");
      case "Suspended" ->
          span(
              run.suspendedSeconds()
                  + (run.suspendTime() == 0 ? 0 : view.now() - run.suspendTime()));
      case "Timelimit" ->
          limit.isUnlimited() ? "UNLIMITED" : TimeText.span(limit.roundedUpToMinutes().seconds());
      case "TimelimitRaw" ->
          limit.isUnlimited()
              ? "UNLIMITED"
              : Long.toString(limit.roundedUpToMinutes().seconds() / 60);
      default ->
          shared(
              field,
              run,
              run.startTime(),
              run.endTime(),
              run.elapsed(view.now()),
              run.size().cpus());
    };
  }

  Object ofStep(String field, JobView run, StepView step) {
    boolean batch = step.id() == StepView.BATCH;
    return switch (field) {
      case "AllocCPUS", "NCPUS", "ReqCPUS" -> step.tres().get("cpu");
      case "AllocNodes", "NNodes" -> step.nodes().size();
      case "AllocTRES" -> tres(step.tres());
      case "AveCPUFreq", "ConsumedEnergy", "ConsumedEnergyRaw" -> 0;
      case "Eligible", "Submit" -> date(step.start(), "Unknown");
      case "ExitCode" -> step.exit();
      case "JobID" -> run.label() + "." + step.label();
      case "JobIDRaw" -> run.id() + "." + step.label();
      case "JobName" -> step.name();
      case "Layout" -> batch ? "Unknown" : Cells.layout(run, step);
      case "NodeList" -> step.nodes();
      case "NTasks" -> step.tasks();
      case "ReqCPUFreq", "ReqCPUFreqGov", "ReqCPUFreqMax", "ReqCPUFreqMin" ->
          batch ? "0" : "Unknown";
      case "ReqNodes" -> nodeCount(step.nodes().size());
      case "State" ->
          state(
              step.end() == 0 && run.state() == JobState.SUSPENDED ? run.state() : step.state(),
              step.cancelledBy());
      case "SubmitLine" -> step.submitLine();
      case "Suspended" -> span(0);
      default ->
          shared(
              field,
              run,
              step.start(),
              step.end(),
              step.elapsed(view.now()),
              step.tres().get("cpu"));
    };
  }

  /** The fields that a job and a step have alike. */
  private Object shared(String field, JobView run, long start, long end, long elapsed, long cpus) {
    long from = clamped(start);
    long to =
        truncation
            .filter(any -> start != 0)
            .map(window -> window.clamp(end == 0 ? view.now() : end))
            .orElse(end);
    long seconds = truncation.isPresent() && start != 0 ? Math.min(elapsed, to - from) : elapsed;
    return switch (field) {
      case "Account" -> run.account();
      case "AssocID" -> associations.get().of(run);
      case "Cluster" -> view.cluster().name();
      case "CPUTime" -> span(seconds * cpus);
      case "CPUTimeRAW" -> seconds * cpus;
      case "DBIndex" -> run.id();
      case "Elapsed" -> span(seconds);
      case "ElapsedRaw" -> seconds;
      case "End" -> date(to, "Unknown");
      case "OriginalSLUID", "SLUID" -> run.sluid();
      case "Start" -> date(from, "Unknown");
      case "SystemCPU", "TotalCPU", "UserCPU" -> TimeText.span(0);
      default -> "";
    };
  }

  private long clamped(long time) {
    return truncation.map(window -> window.clamp(time)).orElse(time);
  }

  private static String state(JobState state, OptionalInt canceller) {
    return state.name() + (canceller.isPresent() ? " by " + canceller.getAsInt() : "");
  }

  private ReportTable.Date date(long time, String absent) {
    return new ReportTable.Date(times.of(time, absent));
  }

  private static LineFormat.Uncut span(long seconds) {
    return new LineFormat.Uncut(seconds < 0 ? "INVALID" : TimeText.span(seconds));
  }

  private String stream(JobView run, String option) {
    return expandsPatterns ? FilePatterns.pathOf(run, option) : FilePatterns.patternOf(run, option);
  }

  private String tres(TresAmounts amounts) {
    return Cells.tresByName(amounts.amounts(), this::memory);
  }

  private String memory(long megabytes) {
    if (unit >= 0) {
      return inUnit(megabytes * 1024.0 * 1024);
    }
    return convertsUnits ? TresAmounts.memory(megabytes) : megabytes + "M";
  }

  /** Slurm applies {@code --units} to this count too. */
  private String nodeCount(int nodes) {
    return unit >= 0 ? inUnit(nodes) : Integer.toString(nodes);
  }

  private String inUnit(double amount) {
    double scaled = amount / Math.pow(1024, unit + 1);
    return amount == 0
        ? "0"
        : Cells.decimals(scaled, scaled == Math.rint(scaled) ? 0 : 2) + UNITS.charAt(unit);
  }
}
