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
    return Json.each(
        in,
        "nodes",
        key -> true,
        node -> {
          String state = Json.text(node.path("state")) + "," + Json.text(node.path("state_flags"));
          return Optional.of(
                  new NodeStatus(
                      Json.text(node.path("name")),
                      Json.text(node.path("address")),
                      NodeState.parse(state.replace(',', '+')),
                      Json.text(node.path("reason")),
                      Words.list(Json.text(node.path("partitions"))),
                      Words.list(Json.text(node.path("features"))),
                      Json.count(node.path("cpus")),
                      Json.count(node.path("alloc_cpus")),
                      Json.count(node.path("real_memory")),
                      Json.count(Json.either(node, "free_mem", "free_memory")),
                      Words.gpus(Json.text(node.path("gres"))),
                      Words.gpus(Json.text(node.path("gres_used"))),
                      Words.kernel(Json.text(node.path("operating_system")))))
              .filter(status -> !status.name().isEmpty() && !status.state().is("FUTURE"));
        });
  }

  /** Reads {@code /jobs} and keeps those that squeue shows: the ones that have not ended. */
  public static List<QueuedJob> queue(InputStream in) throws IOException {
    Map<String, String> known = new HashMap<>();
    UnaryOperator<String> shared = text -> known.computeIfAbsent(text, Function.identity());
    return Json.each(
        in,
        "jobs",
        POLLED::contains,
        job -> {
          String state = JsonJobs.state(job);
          String tasks = Json.text(job.path("array_task_string"));
          String id = JsonJobs.id(job) + (tasks.isEmpty() ? "" : "_[" + tasks + "]");
          return EndedJob.STATES.contains(state)
              ? Optional.empty()
              : Optional.of(
                  new QueuedJob(
                      id,
                      Words.tasks(id),
                      shared.apply(JsonJobs.user(job)),
                      shared.apply(Json.text(job.path("partition"))),
                      shared.apply(state),
                      shared.apply(Words.text(Json.text(job.path("state_reason")))),
                      Json.time(job.path("submit_time"))));
        });
  }

  /** Reads {@code /jobs} or {@code squeue --json}, and keeps the jobs that wait or hold nodes. */
  public static List<JobDetail> jobs(InputStream in) throws IOException {
    return Json.each(in, "jobs", key -> !key.equals("job_resources"), JsonJobs::detail);
  }

  /** Reads slurmdbd's {@code /jobs} or {@code sacct --json}, and keeps the runs that have ended. */
  public static List<EndedJob> ended(InputStream in) throws IOException {
    return Json.each(
        in,
        "jobs",
        ACCOUNTED::contains,
        job -> {
          JsonNode exit = job.path("exit_code");
          JsonNode time = job.path("time");
          long signal = Json.count(Json.either(exit.path("signal"), "id", "signal_id"));
          return Words.list(Json.text(job.path("state").path("current"))).stream()
              .filter(EndedJob.STATES::contains)
              .findFirst()
              .map(
                  state ->
                      new EndedJob(
                          job.path("job_id").asText(),
                          Json.text(job.path("partition")),
                          state,
                          (signal > 0 ? 0 : Json.count(exit.path("return_code"))) + ":" + signal,
                          Json.time(time.path("submission")),
                          Json.time(time.path("start")),
                          Json.time(time.path("end"))));
        });
  }

  public static List<ControllerStatus> ping(InputStream in) throws IOException {
    return Json.each(
        in,
        "pings",
        key -> true,
        ping ->
            Optional.of(
                new ControllerStatus(
                    Json.text(ping.path("hostname")),
                    ping.path("responding").asBoolean()
                        || Json.either(ping, "pinged", "ping").asText().equals("UP"))));
  }

  public static SchedulerStatistics statistics(InputStream in) throws IOException {
    JsonNode all = Json.whole(in).path("statistics");
    checkArgument(all.has("server_thread_count"), "the reply has no statistics");
    return new SchedulerStatistics(
        Json.count(all.path("server_thread_count")),
        Json.count(all.path("agent_queue_size")),
        Json.count(all.path("dbd_agent_queue_size")),
        Json.count(all.path("schedule_cycle_mean_depth")),
        Json.count(all.path("schedule_cycle_last")),
        Json.count(all.path("schedule_cycle_max")),
        Json.count(all.path("schedule_cycle_mean")));
  }

  public static List<ReservationStatus> reservations(InputStream in) throws IOException {
    return Json.each(
        in,
        "reservations",
        key -> true,
        one ->
            Optional.of(
                new ReservationStatus(
                    Json.text(one.path("name")),
                    Json.time(one.path("start_time")),
                    Json.time(one.path("end_time")),
                    Json.text(one.path("node_list")),
                    Json.text(one.path("users")),
                    Json.text(one.path("accounts")),
                    Json.text(one.path("flags")))));
  }

  /** Reads each partition's state, such as {@code UP}. */
  public static SortedMap<String, String> partitionStates(InputStream in) throws IOException {
    SortedMap<String, String> states = new TreeMap<>();
    for (JsonNode one : Json.whole(in).path("partitions")) {
      states.put(
          Json.text(one.path("name")),
          Json.text((one.has("partition") ? one.path("partition") : one).path("state")));
    }
    return states;
  }

  /** Reads the release, such as {@code 24.11.5}, that any reply names. */
  public static String release(InputStream in) throws IOException {
    return Json.text(Json.either(Json.whole(in).path("meta"), "slurm", "Slurm").path("release"));
  }
}
