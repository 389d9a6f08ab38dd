package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.slurmtwin.emulator.view.AssociationIds;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.emulator.view.Users;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.simulator.event.JobState;

/** A job's run and its steps, as slurmdbd tells of them. */
final class AccountedJobJson {
  private static final String CPU_TIMES =
      """
      time.system.seconds time.system.microseconds time.total.seconds time.total.microseconds
      time.user.seconds time.user.microseconds
      """;

  private final ClusterView view;
  private final int version;
  private final AssociationIds associations;
  private final TresIds tres;

  AccountedJobJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
    associations = new AssociationIds(view);
    tres = new TresIds(view.cluster());
  }

  Map<String, Object> of(JobView job, boolean withSteps) {
    var fields = new Fields(version);
    identity(job, fields);
    outcome(job, fields);
    request(job, fields);
    Values.STREAMS.forEach(
        (option, key) ->
            fields
                .put(key, FilePatterns.patternOf(job, option))
                .put(key + "_expanded", FilePatterns.pathOf(job, option)));
    return fields
        .put("steps", withSteps ? job.steps().stream().map(step -> step(job, step)) : NO_ITEMS)
        .fill(
            "",
            """
            association.account association.partition association.user block comment.administrator
            comment.system container failed_node mcs.label script used_gres
            """)
        .fill(0, CPU_TIMES + " reservation.id")
        .put("wckey.flags", NO_ITEMS)
        .toMap();
  }

  private void identity(JobView job, Fields fields) {
    boolean task = job.isArray() && !job.isTaskRange();
    fields
        .put("job_id", job.id())
        .put("name", job.name())
        .fill(view.cluster().name(), "cluster association.cluster")
        .put("user", job.user().name())
        .put("group", job.user().group())
        .put("account", job.account())
        .put("association.id", associations.of(job))
        .put("qos", job.qos())
        .put("partition", job.partition())
        .put("array.job_id", job.isArray() ? job.arrayJobId() : 0)
        .put("array.task_id", task ? number(job.tasks()[0]) : UNSET)
        .put("array.task", job.isTaskRange() ? job.taskText() : "")
        .put("array.limits.max.running.tasks", job.isTaskRange() ? job.throttle() : 0)
        .put("het.job_id", job.hetJobId())
        .put("het.job_offset", job.hetJobId() == 0 ? UNSET : number(job.hetJobOffset()))
        .since(45, "sluid original_sluid", job.sluid());
  }

  private void outcome(JobView job, Fields fields) {
    JobSize size = job.size();
    long waitEnd = job.hasNodes() ? job.startTime() : job.endTime();
    long waited = (waitEnd == 0 ? view.now() : waitEnd) - job.eligibleTime();
    fields
        .put("state.current", state(job.state()))
        .put("state.reason", job.hasNodes() ? "None" : job.reason())
        .put("flags", job.hasNodes() ? List.of("STARTED_ON_SCHEDULE", "START_RECEIVED") : NO_ITEMS)
        .put("exit_code", Values.exit(job.accountedExit()))
        .put("derived_exit_code", Values.exit(job.derivedExit()))
        .put("kill_request_user", userName(job.cancelledBy()))
        .put("hold", job.isHeld())
        .put("priority", number(job.accountedPriority()))
        .since(42, "restart_cnt", job.restarts())
        .put("nodes", job.hasNodes() ? size.nodes().toString() : "None assigned")
        .put("allocation_nodes", job.hasNodes() ? size.nodeCount() : 0)
        .put("tres.allocated", tres.list(size.allocatedTres().amounts()))
        .put("reservation.name", job.hasNodes() ? job.reservation() : "")
        .put("time.submission", job.submitTime())
        .put("time.eligible", job.eligibleTime())
        .put("time.planned", number(job.eligibleTime() == 0 ? 0 : Math.max(0, waited)))
        .put("time.start", job.startTime())
        .put("time.end", job.endTime())
        .put("time.elapsed", job.elapsed(view.now()))
        .put("time.suspended", job.suspendedSeconds());
  }

  /** The database keeps no flags, and so has a job that waits for its nodes' boot as running. */
  private static List<String> state(JobState state) {
    return state == JobState.REQUEUED ? Values.state(state) : Values.state(state).subList(0, 1);
  }

  private void request(JobView job, Fields fields) {
    Resources asked = job.request().resources();
    Resources.Memory memory = job.size().memory();
    fields
        .put("time.limit", Values.minutes(job.timeLimit()))
        .put("required.CPUs", job.size().askedCpus())
        .put(
            "required.memory_per_cpu", memory.per() == Per.CPU ? number(memory.megabytes()) : UNSET)
        .put(
            "required.memory_per_node",
            memory.per() == Per.NODE ? number(memory.megabytes()) : UNSET)
        .put("tres.requested", tres.list(job.size().requestedTres().amounts()))
        .put("constraints", asked.constraint())
        .put("licenses", job.option("licenses"))
        .put("comment.job", stores("job_comment") ? job.option("comment") : "")
        .put("extra", stores("job_extra") ? job.option("extra") : "")
        .put("wckey.wckey", job.option("wckey"))
        .put("submit_line", job.details().submitted().submitLine())
        .put("working_directory", job.details().submitted().workDir())
        .since(42, "qosreq", job.option("qos"))
        .since(43, "reservation.requested", job.option("reservation"))
        .since(43, "segment_size", asked.segment())
        .since(45, "exclusive", asked.exclusive().name())
        .since(45, "oversubscribe", job.request().options().has("oversubscribe") ? "YES" : "NO");
  }

  private boolean stores(String flag) {
    return view.cluster().settings().options("AccountingStoreFlags").has(flag);
  }

  private Map<String, Object> step(JobView job, StepView step) {
    boolean batch = step.id() == StepView.BATCH;
    return new Fields(version)
        .put("step.id", job.id() + "." + step.label())
        .put("step.name", step.name())
        .put("state", state(step.state()))
        .put("exit_code", Values.exit(step.exit()))
        .put("kill_request_user", userName(step.cancelledBy()))
        .put("nodes.count", step.nodes().size())
        .put("nodes.range", step.nodes().toString())
        .put("nodes.list", step.nodes().names())
        .put("tasks.count", step.tasks())
        .put("task.distribution", batch ? "Unknown" : "Block")
        .put("tres.allocated", tres.list(step.tres().amounts()))
        .put("time.start", number(step.start()))
        .put("time.end", number(step.end()))
        .put("time.elapsed", step.elapsed(view.now()))
        .since(45, "submit_line", step.submitLine())
        // What jobs consume is not measured, as with JobAcctGatherType=jobacct_gather/none.
        .fill(0, CPU_TIMES + " time.suspended statistics.CPU.actual_frequency")
        .put("statistics.energy.consumed", ZERO)
        .fill(batch ? ZERO : UNSET, "CPU.requested_frequency.min CPU.requested_frequency.max")
        .put("CPU.governor", batch ? "0" : "Unknown")
        .fill(
            NO_ITEMS,
            """
            tres.requested.max tres.requested.min tres.requested.average tres.requested.total
            tres.consumed.max tres.consumed.min tres.consumed.average tres.consumed.total
            """)
        .until(44, "pid", "")
        .since(43, "time.limit", INFINITE)
        .since(43, "step.stdin step.stdout step.stderr", "")
        .since(43, "step.stdin_expanded step.stdout_expanded step.stderr_expanded", "")
        .toMap();
  }

  private String userName(OptionalInt uid) {
    return uid.isEmpty()
        ? ""
        : view.users().find(Integer.toString(uid.getAsInt())).map(Users.User::name).orElse("");
  }
}
