package org.slurmtwin.emulator.json;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;
import static org.slurmtwin.emulator.json.Values.positive;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.view.AssociationIds;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobDetails;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.JobState;

/** A job as the controller tells of it. */
final class JobJson {
  /** What {@code thread_spec} holds when no thread is set aside. */
  private static final int NO_SPECIALIZED_THREADS = 32_766;

  private final ClusterView view;
  private final int version;
  private final AssociationIds associations;
  private final JobResourcesJson resources;

  JobJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
    associations = new AssociationIds(view);
    resources = new JobResourcesJson(view, version);
  }

  Map<String, Object> of(JobView job) {
    var fields = new Fields(version);
    identity(job, fields);
    status(job, fields);
    times(job, fields);
    size(job, fields);
    request(job, fields);
    submission(job, fields);
    return notModelled(fields).toMap();
  }

  private void identity(JobView job, Fields fields) {
    boolean task = job.isArray() && !job.isTaskRange();
    fields
        .put("job_id", job.id())
        .put("name", job.name())
        .put("cluster", view.cluster().name())
        .put("user_id", job.user().uid())
        .put("user_name", job.user().name())
        .put("group_id", job.user().gid())
        .put("group_name", job.user().group())
        .put("account", job.account())
        .put("association_id", associations.of(job))
        .put("qos", job.qos())
        .put("partition", job.partition())
        .put("array_job_id", number(job.isArray() ? job.arrayJobId() : 0))
        .put("array_task_id", task ? number(job.tasks()[0]) : UNSET)
        .put("array_task_string", job.isTaskRange() ? job.taskText() : "")
        .put("array_max_tasks", number(job.throttle()))
        .put("het_job_id", number(job.hetJobId()))
        .put("het_job_offset", number(job.hetJobOffset()))
        .put("het_job_id_set", job.hetJobIdSet())
        .since(44, "step_id.sluid", job.sluid())
        .since(44, "step_id.job_id", number(job.id()))
        .since(44, "step_id.step_het_component", UNSET)
        .since(44, "step_id.step_id", "entire");
  }

  private static void status(JobView job, Fields fields) {
    fields
        .put("job_state", state(job))
        .put("state_reason", job.reason())
        .put("flags", flags(job))
        .put("hold", job.isHeld())
        .put("priority", number(job.priority()))
        .put("dependency", job.dependency())
        .put("restart_cnt", job.restarts())
        .put("exit_code", Values.exit(job.exit()))
        .put("derived_exit_code", Values.exit(job.derivedExit()));
  }

  static List<String> state(JobView job) {
    List<String> words = Values.state(job.state());
    return job.isCompleting()
        ? Stream.concat(words.stream(), Stream.of("COMPLETING")).toList()
        : words;
  }

  private static List<String> flags(JobView job) {
    Resources asked = job.request().resources();
    boolean defaultPartition = job.request().partitions().isEmpty();
    List<String> flags = new ArrayList<>();
    addIf(asked.tasks() > 0, "EXACT_TASK_COUNT_REQUESTED", flags);
    addIf(asked.cpusPerTask() > 0, "EXACT_CPU_COUNT_REQUESTED", flags);
    addIf(job.hasNodes() && !job.isArray(), "ACCRUE_COUNT_CLEARED", flags);
    addIf(job.state() == JobState.RUNNING, "JOB_WAS_RUNNING", flags);
    addIf(asked.memory() != null, "EXACT_MEMORY_REQUESTED", flags);
    addIf(job.option("account").isEmpty(), "USING_DEFAULT_ACCOUNT", flags);
    addIf(defaultPartition, "USING_DEFAULT_PARTITION", flags);
    addIf(job.option("qos").isEmpty(), "USING_DEFAULT_QOS", flags);
    addIf(job.option("wckey").isEmpty(), "USING_DEFAULT_WCKEY", flags);
    addIf(job.eligibleTime() == 0, "DEPENDENT", flags);
    addIf(defaultPartition, "PARTITION_ASSIGNED", flags);
    return flags;
  }

  private static void addIf(boolean condition, String flag, List<String> flags) {
    if (condition) {
      flags.add(flag);
    }
  }

  private void times(JobView job, Fields fields) {
    String least = job.option("time-min");
    fields
        .put("submit_time", number(job.submitTime()))
        .fill(number(job.eligibleTime()), "eligible_time accrue_time")
        .put("start_time", number(job.expectedStartTime()))
        .put("end_time", number(job.expectedEndTime()))
        .put("deadline", number(job.deadline()))
        .put("preempt_time", number(job.preemptTime()))
        .put("suspend_time", number(job.suspendTime()))
        .put("pre_sus_time", number(job.suspendTime() == 0 ? 0 : job.elapsed(view.now())))
        .put("last_sched_evaluation", number(Math.max(job.submitTime(), job.startTime())))
        .put("time_limit", Values.minutes(job.timeLimit()))
        .put("time_minimum", least.isEmpty() ? ZERO : Values.minutes(TimeLimit.parse(least)));
  }

  private void size(JobView job, Fields fields) {
    JobSize size = job.size();
    boolean placed = job.hasNodes();
    fields
        .put("nodes", size.nodes().toString())
        .put("batch_host", size.batchHost())
        .put("node_count", number(size.nodeCount()))
        .put("max_nodes", number(placed ? 0 : size.maxNodes()))
        .put("cpus", number(size.cpus()))
        .put("tasks", number(size.tasks()))
        .put("tres_req_str", size.requestedTres().toString())
        .put("tres_alloc_str", size.allocatedTres().toString())
        .put(
            "billable_tres",
            placed ? Values.real((double) size.allocatedTres().get("billing")) : UNSET)
        .put("gres_detail", gresByNode(job))
        .put("job_resources", placed ? resources.of(job) : Optional.empty())
        .put("resv_name", job.reservation())
        .put("licenses", job.option("licenses"))
        .since(43, "licenses_allocated", placed ? job.option("licenses") : "");
  }

  /** The twin counts a node's devices and does not name them, so they are numbered from 0. */
  private static List<String> gresByNode(JobView job) {
    return IntStream.range(0, job.state().holdsNodes() ? job.size().nodeCount() : 0)
        .mapToObj(job.size()::gres)
        .filter(held -> !held.isEmpty())
        .map(
            held ->
                held.stream()
                    .map(it -> it + "(IDX:0" + (it.count() > 1 ? "-" + (it.count() - 1) : "") + ")")
                    .collect(joining(",")))
        .toList();
  }

  private static void request(JobView job, Fields fields) {
    Resources asked = job.request().resources();
    Resources.Memory memory = job.size().memory();
    int cpusPerTask = Math.max(1, asked.cpusPerTask());
    String perTask =
        Stream.of(asked.cpusPerTask() > 0 ? "cpu=" + cpusPerTask : "", job.size().gresPer(Per.TASK))
            .filter(part -> !part.isEmpty())
            .collect(joining(","));
    fields
        .put("cpus_per_task", number(cpusPerTask))
        .put("minimum_cpus_per_node", number(Cells.minCpusPerNode(job)))
        .put("tasks_per_node", number(asked.tasksPerNode()))
        .put("tasks_per_tres", number(asked.tasksPerGpu()))
        .put("threads_per_core", positive(asked.threadsPerCore()))
        .put("memory_per_cpu", memory.per() == Per.CPU ? number(memory.megabytes()) : UNSET)
        .put("memory_per_node", memory.per() == Per.NODE ? number(memory.megabytes()) : UNSET)
        .put("memory_per_tres", memory.per() == Per.GPU ? "gres/gpu:" + memory.megabytes() : "")
        .put("cpus_per_tres", asked.cpusPerGpu() > 0 ? "gres/gpu:" + asked.cpusPerGpu() : "")
        .put("tres_per_job", job.size().gresPer(Per.JOB))
        .put("tres_per_node", job.size().gresPer(Per.NODE))
        .put("tres_per_task", perTask)
        .put("features", asked.constraint())
        .put("prefer", asked.preferred())
        .put("required_nodes", asked.required().toString())
        .put("excluded_nodes", asked.excluded().toString())
        .put("contiguous", asked.contiguous())
        .put("shared", shared(job))
        .put("nice", job.nice())
        .put("requeue", job.mayRequeue())
        .since(42, "required_switches", asked.switches())
        .until(41, "minimum_switches", asked.switches())
        .until(41, "exclusive", exclusive(asked))
        .until(41, "oversubscribe", asked.exclusive() != Resources.Exclusive.NODE)
        .since(43, "segment_size", asked.segment());
  }

  private static List<String> shared(JobView job) {
    return switch (job.request().resources().exclusive()) {
      case NO ->
          job.request().options().has("oversubscribe") ? List.of("oversubscribe") : List.of();
      case NODE -> List.of("none");
      case USER -> List.of("user");
      case TOPO -> List.of("topo");
    };
  }

  private static List<String> exclusive(Resources asked) {
    return switch (asked.exclusive()) {
      case NO -> List.of();
      case NODE -> List.of("true");
      case USER -> List.of("user");
      case TOPO -> List.of("topo");
    };
  }

  private void submission(JobView job, Fields fields) {
    JobDetails.Submitted submitted = job.details().submitted();
    String mailUser = job.option("mail-user");
    fields
        .put("batch_flag", submitted.batch())
        .put("command", submitted.command())
        .put("current_working_directory", submitted.workDir())
        .put("allocating_node", submitted.host())
        .put("comment", job.option("comment"))
        .put("extra", job.option("extra"))
        .put("wckey", job.option("wckey"))
        .put("mail_type", mailTypes(job.option("mail-type")))
        .put("mail_user", mailUser.isEmpty() ? job.user().name() : mailUser)
        .since(44, "submit_line", submitted.submitLine());
    // Before version 43, the one key of each stream held the expanded name.
    Values.STREAMS.forEach(
        (option, key) -> {
          String path = FilePatterns.pathOf(job, option);
          fields
              .put("standard_" + option, version < 43 ? path : FilePatterns.patternOf(job, option))
              .since(43, key + "_expanded", path);
        });
  }

  private static List<String> mailTypes(String option) {
    return Splitter.on(',')
        .omitEmptyStrings()
        .splitToStream(Ascii.toUpperCase(option))
        .flatMap(
            type ->
                switch (type) {
                  case "NONE" -> Stream.<String>empty();
                  case "ALL" ->
                      Stream.of(
                          "BEGIN", "END", "FAIL", "REQUEUE", "STAGE_OUT", "INVALID_DEPENDENCY");
                  case "INVALID_DEPEND" -> Stream.of("INVALID_DEPENDENCY");
                  case "TIME_LIMIT" -> Stream.of("TIME=100%");
                  default -> Stream.of(type.replaceFirst("TIME_LIMIT_(\\d+)", "TIME=$1%"));
                })
        .distinct()
        .toList();
  }

  /** These keep the values of a job that uses none of their features. */
  private static Fields notModelled(Fields fields) {
    return fields
        .fill(
            "",
            """
            admin_comment batch_features burst_buffer burst_buffer_state cluster_features container
            container_id cron failed_node federation_origin federation_siblings_active
            federation_siblings_viable mcs_label network scheduled_nodes selinux_context
            state_description system_comment tres_bind tres_freq tres_per_socket
            """)
        .fill(0, "core_spec maximum_switch_wait_time sockets_per_board")
        .fill(
            ZERO,
            """
            delay_boot max_cpus minimum_tmp_disk_per_node preemptable_time resize_time
            tasks_per_board
            """)
        .fill(
            UNSET,
            """
            cores_per_socket cpu_frequency_governor cpu_frequency_maximum cpu_frequency_minimum
            sockets_per_node
            """)
        .fill(INFINITE, "tasks_per_core tasks_per_socket")
        .put("job_size_str", NO_ITEMS)
        .put("profile", List.of("NOT_SET"))
        .put("reboot", false)
        .put("thread_spec", NO_SPECIALIZED_THREADS)
        .until(41, "show_flags", NO_ITEMS)
        .until(44, "power.flags", NO_ITEMS)
        .since(42, "priority_by_partition", NO_ITEMS)
        .since(45, "container_type", "")
        .since(45, "memory_update_delay memory_update_margin", 0);
  }
}
