package org.slurmtwin.emulator.scontrol;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobDetails;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;

/** One {@code scontrol update} of jobs. */
final class JobUpdate {

  private static final String KEYS =
      """
      JobId:3 JobName:4 Name:2 UserID:3 Account:1 AdminComment:6 ArrayTaskThrottle:10 Comment:3
      Contiguous:3 CPUsPerTask:9 Deadline:3 Dependency:1 EligibleTime:2 EndTime:2 ExcNodeList:3 Extra:3
      Features:1 Gres:2 Licenses:1 MailType:5 MailUser:5 MinCPUsNode:4 MinMemoryCPU:10 MinMemoryNode:10
      Nice:2 NodeList:8 NumCPUs:6 NumNodes:8 NumTasks:8 OverSubscribe:2 Partition:2 Prefer:3 Priority:2
      QOS:2 ReqNodeList:8 ReqNodes:8 Requeue:4 ReservationName:3 SiteFactor:5 StartTime:3 StdErr:6
      StdIn:5 StdOut:6 TasksPerNode:2 TimeLimit:5 TimeMin:5 TresPerNode:11 WCKey:1 WorkDir:4
      BurstBuffer:1 Clusters:8 CoreSpec:4 DelayBoot:5 MCSLabel:3 MinTmpDiskNode:5 Reboot:3 Switches:5
      """;
  private static final ImmutableMap<String, String> ALIASES =
      ImmutableMap.of(
          "EligibleTime",
          "StartTime",
          "NodeList",
          "ReqNodeList",
          "ReqNodes",
          "NumNodes",
          "TresPerNode",
          "Gres",
          "JobName",
          "Name");

  /** What the controller does not keep, by the names that {@link JobDetails#options} has. */
  private static final ImmutableMap<String, String> DETAILS =
      ImmutableMap.of(
          "Name",
          "job-name",
          "Comment",
          "comment",
          "AdminComment",
          "admin-comment",
          "Extra",
          "extra",
          "MailType",
          "mail-type",
          "MailUser",
          "mail-user",
          "WCKey",
          "wckey",
          "StdErr",
          "error",
          "StdIn",
          "input",
          "StdOut",
          "output");

  private static final Set<String> PRIVILEGED =
      Set.of(
          "AdminComment", "Contiguous", "Deadline", "OverSubscribe", "SiteFactor", "TasksPerNode");

  private final EmulatedCluster cluster;
  private final ClusterView view;
  private final Call call;
  private final Map<String, String> changes = new LinkedHashMap<>();

  /** Whether the words of an update name jobs. */
  static boolean isOfJobs(List<String> words) {
    return words.stream().anyMatch(word -> word.matches("(?is)job(id?|n(a(me?)?)?)?(=.*)?"));
  }

  JobUpdate(EmulatedCluster cluster, Call call, List<String> words) {
    this.cluster = cluster;
    this.call = call;
    view = cluster.view();
    for (Iterator<String> each = words.iterator(); each.hasNext(); ) {
      String word = each.next();
      if (word.matches("(?i)job(id)?") && each.hasNext()) {
        changes.put("JobId", each.next());
      } else {
        read(word.equalsIgnoreCase("Nice") ? "Nice=100" : word);
      }
    }
  }

  /** {@code TimeLimit+=5} is read as {@code TimeLimit=+5}. */
  private void read(String word) {
    List<String> parts =
        Splitter.on('=').limit(2).splitToList(word.replaceFirst("^(\\w+)([+-])=", "$1=$2"));
    String key = Options.keyword(parts.get(0), KEYS);
    if (parts.size() == 1 || key.isEmpty()) {
      throw new CommandFailure(
          1,
          (parts.size() == 1 ? "Invalid input: " : "Update of this parameter is not supported: ")
              + word
              + "\nRequest aborted");
    }
    String value = parts.get(1);
    boolean valid =
        switch (key) {
          case "TimeLimit", "TimeMin" ->
              TimeText.limit(value.replaceFirst("^[+-]", "")).isPresent();
          case "Nice" -> value.matches("[+-]?\\d{1,9}");
          case "ArrayTaskThrottle",
              "CPUsPerTask",
              "MinMemoryCPU",
              "MinMemoryNode",
              "NumTasks",
              "Priority",
              "Requeue" ->
              value.matches("\\d{1,9}");
          default -> true;
        };
    if (!valid) {
      throw call.failure(
          1, "Invalid " + key + " value" + (key.startsWith("Time") ? "" : ": " + value));
    } else if (key.matches("StartTime|EligibleTime|EndTime|Deadline")) {
      // The controller's clock is in UTC, and the caller's may not be.
      OptionalLong time = new TimeText(call, view).parse(value);
      time.ifPresentOrElse(
          at -> changes.put(ALIASES.getOrDefault(key, key), "now+" + Math.max(0, at - view.now())),
          () -> call.printError(TimeText.invalid(value)));
    } else if (!key.equals("UserID")) {
      changes.put(
          ALIASES.getOrDefault(key, key),
          value.replaceFirst(key.equals("TresPerNode") ? "^gres[/:]" : "^", ""));
    }
  }

  int apply() {
    String ids = changes.remove("JobId");
    String name = ids == null ? changes.remove("Name") : null;
    if (changes.isEmpty()) {
      throw new CommandFailure(1, "No changes specified");
    }
    boolean answers = cluster.awaitController().isEmpty();
    int status = 0;
    for (JobTarget target :
        ids != null
            ? JobTarget.parseList(ids, view)
            : JobTarget.named(String.valueOf(name), cluster)) {
      Optional<String> refusal =
          answers ? forbids(target).or(() -> apply(target)) : Optional.of(JobActions.UNEXPECTED);
      JobTarget ended = target.only(job -> job.state().hasEnded());
      if (refusal.isPresent() || !ended.jobs().isEmpty()) {
        call.printError(
            refusal.map(target::refusal).orElseGet(() -> ended.refusal(JobActions.FINISHED)));
        status = 1;
      }
    }
    return status;
  }

  private Optional<String> forbids(JobTarget target) {
    JobView job =
        target.jobs().stream().filter(it -> !it.state().hasEnded()).findFirst().orElse(null);
    if (job == null) {
      return Optional.of(target.jobs().isEmpty() ? JobActions.UNKNOWN : JobActions.FINISHED);
    } else if (!Privileges.mayManage(cluster, job)) {
      return Optional.of("Invalid user id");
    } else if (job.isHeld() && number("Priority", 0) > 0) {
      return Optional.of("Job is in held state, pending scheduler release");
    } else if (job.hasNodes()
        && changes.keySet().stream().anyMatch(key -> key.matches("Std.*|WorkDir"))) {
      return Optional.of("Job is no longer pending execution");
    } else if (changes.containsKey("TimeMin")
        && TimeLimit.parse(changes.get("TimeMin")).exceeds(newLimit(job))) {
      return Optional.of("Invalid time-min specification (exceeds job's time or other limits)");
    }
    return Privileges.isAdministrator(cluster) || !needsPrivilege(job)
        ? Optional.empty()
        : Optional.of(JobActions.DENIED);
  }

  /**
   * A user may not move a job ahead, nor give it more time once it runs or than its partition has.
   */
  private boolean needsPrivilege(JobView job) {
    TimeLimit longest =
        job.hasNodes()
            ? job.timeLimit()
            : view.cluster()
                .partition(job.partition())
                .map(Partition::maxTime)
                .orElse(TimeLimit.UNLIMITED);
    return !Collections.disjoint(PRIVILEGED, changes.keySet())
        || number("Nice", 0) < 0
        || number("Priority", 0) > job.priority()
        || (newLimit(job).exceeds(job.timeLimit()) && newLimit(job).exceeds(longest))
        || (job.hasNodes()
            && job.expectedEndTime() != 0
            && view.now() + number("EndTime", 0) > job.expectedEndTime()
            && changes.containsKey("EndTime"));
  }

  private Optional<String> apply(JobTarget target) {
    JobView job = target.only(it -> !it.state().hasEnded()).jobs().get(0);
    var line = new StringBuilder();
    changes.forEach(
        (key, value) -> {
          if (!DETAILS.containsKey(key) && !key.equals("WorkDir")) {
            line.append(' ')
                .append(Shell.quote(key + "=" + (key.equals("TimeLimit") ? newLimit(job) : value)));
          }
        });
    boolean ofSomeTasks = job.isArray() && !target.text().equals(target.array());
    if (line.isEmpty() && ofSomeTasks) { // any update gives a waiting task a record of its own
      line.append(" Nice=").append(job.nice());
    }
    for (String ref : line.isEmpty() ? List.<String>of() : target.refs()) {
      Optional<String> refusal = AdminActions.send(cluster, "scontrol update JobId=" + ref + line);
      if (refusal.isPresent()) {
        return refusal;
      }
    }
    JobDetails details = job.details();
    Maps.filterKeys(changes, DETAILS::containsKey)
        .forEach(
            (key, value) -> {
              String option = requireNonNull(DETAILS.get(key));
              if (ofSomeTasks) {
                target.jobs().stream()
                    .flatMapToInt(it -> Arrays.stream(it.tasks()))
                    .forEach(task -> details.setOption(task, option, value));
              } else {
                details.setOption(option, value);
              }
            });
    if (changes.containsKey("Gres") && !ofSomeTasks) {
      details.setOption("gres", changes.get("Gres"));
    }
    if (changes.containsKey("WorkDir")) {
      details.setSubmitted(details.submitted().in(changes.get("WorkDir")));
    }
    return Optional.empty();
  }

  private TimeLimit newLimit(JobView job) {
    String text = changes.get("TimeLimit");
    if (text == null || (text.matches("[+-].*") && job.timeLimit().isUnlimited())) {
      return job.timeLimit();
    }
    TimeLimit given = TimeLimit.parse(text.replaceFirst("^[+-]", "")).roundedUpToMinutes();
    int sign = text.startsWith("+") ? 1 : text.startsWith("-") ? -1 : 0;
    return sign == 0 || given.isUnlimited()
        ? given
        : new TimeLimit(Math.max(60, job.timeLimit().seconds() + sign * given.seconds()));
  }

  private long number(String key, long absent) {
    return changes.containsKey(key) ? Long.parseLong(changes.get(key).replace("now", "")) : absent;
  }
}
