package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobStatistics;
import org.slurmtwin.emulator.view.LicenseView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.event.JobState;

/** The controller's pings, statistics, reservations and licences. */
final class ControllerJson {
  private static final int USUAL_PURGE_SECONDS = 300;

  private final ClusterView view;
  private final int version;

  ControllerJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
  }

  List<Map<String, Object>> pings() {
    List<ClusterView.ControllerHost> hosts = view.controllers();
    return IntStream.range(0, hosts.size())
        .mapToObj(
            rank -> {
              boolean up = hosts.get(rank).up();
              String backup = hosts.size() == 2 ? "backup" : "backup" + rank;
              return new Fields(version)
                  .put("hostname", hosts.get(rank).name())
                  .put("latency", 0)
                  .until(44, "pinged", up ? "UP" : "DOWN")
                  .until(44, "mode", rank == 0 ? "primary" : backup)
                  .since(42, "responding", up)
                  .since(42, "primary", rank == 0)
                  .since(
                      45,
                      "status",
                      up ? "No error" : "Unable to contact slurm controller (connect failure)")
                  .toMap();
            })
        .toList();
  }

  /** The twin's cycles take no time and it has no threads or queues, so only jobs are counted. */
  Map<String, Object> statistics() {
    JobStatistics counts = view.statistics();

    return new Fields(version)
        .fill(number(view.now()), "req_time job_states_ts")
        .put("req_time_start", number(counts.since()))
        .put("jobs_submitted", counts.submitted())
        .put("jobs_started", counts.started())
        .put("jobs_completed", counts.completed())
        .put("jobs_canceled", counts.cancelled())
        .put("jobs_failed", counts.failed())
        .put("jobs_pending", view.countJobs(JobState.PENDING))
        .put("jobs_running", view.countJobs(JobState.RUNNING))
        .put("server_thread_count", 1)
        .until(44, "parts_packed", 1)
        .fill(
            0,
            """
            agent_queue_size agent_count agent_thread_count dbd_agent_queue_size
            gettimeofday_latency schedule_cycle_max schedule_cycle_last schedule_cycle_sum
            schedule_cycle_total schedule_cycle_mean schedule_cycle_mean_depth
            schedule_cycle_per_minute schedule_cycle_depth schedule_queue_length
            schedule_exit.end_job_queue schedule_exit.default_queue_depth
            schedule_exit.max_job_start schedule_exit.max_rpc_cnt schedule_exit.max_sched_time
            schedule_exit.licenses bf_backfilled_jobs bf_last_backfilled_jobs
            bf_backfilled_het_jobs bf_cycle_counter bf_cycle_mean bf_depth_mean bf_depth_mean_try
            bf_cycle_sum bf_cycle_last bf_cycle_max bf_exit.end_job_queue bf_exit.bf_max_job_start
            bf_exit.bf_max_job_test bf_exit.bf_max_time bf_exit.bf_node_space_size
            bf_exit.state_changed bf_last_depth bf_last_depth_try bf_depth_sum bf_depth_try_sum
            bf_queue_len bf_queue_len_mean bf_queue_len_sum bf_table_size bf_table_size_sum
            bf_table_size_mean
            """)
        .put("bf_when_last_cycle", ZERO)
        .put("bf_active", false)
        .fill(NO_ITEMS, "rpcs_by_message_type rpcs_by_user pending_rpcs pending_rpcs_by_hostlist")
        .toMap();
  }

  Map<String, Object> reservation(ReservationView it) {
    Settings settings = it.settings();
    return new Fields(version)
        .put("name", it.name())
        .put("start_time", number(it.start()))
        .put("end_time", number(it.end()))
        .put("node_list", it.nodes().toString())
        .put("node_count", it.nodes().size())
        .put("core_count", it.cores())
        .put("tres", "cpu=" + it.cpus())
        .put("users", settings.text("Users", ""))
        .put("accounts", settings.text("Accounts", ""))
        .put("licenses", settings.text("Licenses", ""))
        .put("partition", settings.text("PartitionName", ""))
        .put("flags", it.flags())
        .fill("", "burst_buffer features groups")
        .put("core_specializations", NO_ITEMS)
        .put("max_start_delay", 0)
        .put("purge_completed.time", number(USUAL_PURGE_SECONDS))
        .toMap();
  }

  Map<String, Object> license(LicenseView it) {
    return new Fields(version)
        .put("LicenseName", it.name())
        .put("Total", it.total())
        .put("Used", it.used())
        .put("Free", it.total() - it.used())
        .put("Reserved", it.reserved())
        .put("Remote", false)
        .fill(0, "LastConsumed LastDeficit LastUpdate")
        .since(44, "Nodes", "")
        .toMap();
  }
}
