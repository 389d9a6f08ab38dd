package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;

/** Reads slurmrestd's replies, which {@code --json} prints too, from v0.0.38 on. */
public final class JsonOutput {
  private static final ImmutableSet<String> POLLED =
      ImmutableSet.of(
          "job_id",
          "array_job_id",
          "array_task_id",
          "array_task_string",
          "het_job_id",
          "het_job_offset",
          "user_name",
          "user_id",
          "partition",
          "job_state",
          "state_reason",
          "submit_time");
  private static final ImmutableSet<String> ACCOUNTED =
      ImmutableSet.of("job_id", "partition", "state", "exit_code", "time");

  private JsonOutput() {}

  public static List<NodeStatus> nodes(InputStream in) throws IOException {
    return JsonValues.each(
        in,
        "nodes",
        key -> true,
        node -> {
          String state =
              JsonValues.text(node.path("state")) + "," + JsonValues.text(node.path("state_flags"));
          return Optional.of(
                  new NodeStatus(
                      JsonValues.text(node.path("name")),
                      JsonValues.text(node.path("address")),
                      NodeState.parse(state.replace(',', '+')),
                      JsonValues.text(node.path("reason")),
                      OutputValues.list(JsonValues.text(node.path("partitions"))),
                      OutputValues.list(JsonValues.text(node.path("features"))),
                      JsonValues.count(node.path("cpus")),
                      JsonValues.count(node.path("alloc_cpus")),
                      JsonValues.count(node.path("real_memory")),
                      JsonValues.count(JsonValues.either(node, "free_mem", "free_memory")),
                      OutputValues.gpus(JsonValues.text(node.path("gres"))),
                      OutputValues.gpus(JsonValues.text(node.path("gres_used"))),
                      OutputValues.kernel(JsonValues.text(node.path("operating_system")))))
              .filter(status -> !status.name().isEmpty() && !status.state().is("FUTURE"));
        });
  }

  /** Reads {@code /jobs} and keeps those that squeue shows: the ones that have not ended. */
  public static List<QueuedJob> queue(InputStream in) throws IOException {
    Map<String, String> known = new HashMap<>();
    UnaryOperator<String> shared = text -> known.computeIfAbsent(text, Function.identity());
    return JsonValues.each(
        in,
        "jobs",
        POLLED::contains,
        job -> {
          String state = JsonJobs.state(job);
          String tasks = JsonValues.text(job.path("array_task_string"));
          String id = JsonJobs.id(job) + (tasks.isEmpty() ? "" : "_[" + tasks + "]");
          return EndedJob.STATES.contains(state)
              ? Optional.empty()
              : Optional.of(
                  new QueuedJob(
                      id,
                      OutputValues.tasks(id),
                      shared.apply(JsonJobs.user(job)),
                      shared.apply(JsonValues.text(job.path("partition"))),
                      shared.apply(state),
                      shared.apply(OutputValues.text(JsonValues.text(job.path("state_reason")))),
                      JsonValues.time(job.path("submit_time"))));
        });
  }

  /** Reads {@code /jobs} or {@code squeue --json}, and keeps the jobs that wait or hold nodes. */
  public static List<JobDetail> jobs(InputStream in) throws IOException {
    return JsonValues.each(in, "jobs", key -> !key.equals("job_resources"), JsonJobs::detail);
  }

  /** Reads slurmdbd's {@code /jobs} or {@code sacct --json}, and keeps the runs that have ended. */
  public static List<EndedJob> ended(InputStream in) throws IOException {
    return JsonValues.each(
        in,
        "jobs",
        ACCOUNTED::contains,
        job -> {
          JsonNode exit = job.path("exit_code");
          JsonNode time = job.path("time");
          long signal = JsonValues.count(JsonValues.either(exit.path("signal"), "id", "signal_id"));
          return OutputValues.list(JsonValues.text(job.path("state").path("current"))).stream()
              .filter(EndedJob.STATES::contains)
              .findFirst()
              .map(
                  state ->
                      new EndedJob(
                          job.path("job_id").asText(),
                          JsonValues.text(job.path("partition")),
                          state,
                          (signal > 0 ? 0 : JsonValues.count(exit.path("return_code")))
                              + ":"
                              + signal,
                          JsonValues.time(time.path("submission")),
                          JsonValues.time(time.path("start")),
                          JsonValues.time(time.path("end"))));
        });
  }

  public static List<ControllerStatus> ping(InputStream in) throws IOException {
    return JsonValues.each(
        in,
        "pings",
        key -> true,
        ping ->
            Optional.of(
                new ControllerStatus(
                    JsonValues.text(ping.path("hostname")),
                    ping.path("responding").asBoolean()
                        || JsonValues.either(ping, "pinged", "ping").asText().equals("UP"))));
  }

  public static SchedulerStatistics statistics(InputStream in) throws IOException {
    JsonNode all = JsonValues.whole(in).path("statistics");
    checkArgument(all.has("server_thread_count"), "the reply has no statistics");
    return new SchedulerStatistics(
        JsonValues.count(all.path("server_thread_count")),
        JsonValues.count(all.path("agent_queue_size")),
        JsonValues.count(all.path("dbd_agent_queue_size")),
        JsonValues.count(all.path("schedule_cycle_mean_depth")),
        JsonValues.count(all.path("schedule_cycle_last")),
        JsonValues.count(all.path("schedule_cycle_max")),
        JsonValues.count(all.path("schedule_cycle_mean")));
  }

  public static List<ReservationStatus> reservations(InputStream in) throws IOException {
    return JsonValues.each(
        in,
        "reservations",
        key -> true,
        one ->
            Optional.of(
                new ReservationStatus(
                    JsonValues.text(one.path("name")),
                    JsonValues.time(one.path("start_time")),
                    JsonValues.time(one.path("end_time")),
                    JsonValues.text(one.path("node_list")),
                    JsonValues.text(one.path("users")),
                    JsonValues.text(one.path("accounts")),
                    JsonValues.text(one.path("flags")))));
  }

  /** Reads each partition's state, such as {@code UP}. */
  public static SortedMap<String, String> partitionStates(InputStream in) throws IOException {
    SortedMap<String, String> states = new TreeMap<>();
    for (JsonNode one : JsonValues.whole(in).path("partitions")) {
      states.put(
          JsonValues.text(one.path("name")),
          JsonValues.text((one.has("partition") ? one.path("partition") : one).path("state")));
    }
    return states;
  }

  /** Reads the release, such as {@code 24.11.5}, that any reply names. */
  public static String release(InputStream in) throws IOException {
    return JsonValues.text(
        JsonValues.either(JsonValues.whole(in).path("meta"), "slurm", "Slurm").path("release"));
  }
}
