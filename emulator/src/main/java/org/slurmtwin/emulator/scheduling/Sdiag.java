package org.slurmtwin.emulator.scheduling;

import java.util.function.LongFunction;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobStatistics;
import org.slurmtwin.simulator.event.JobState;

/** {@code sdiag}. The twin's cycles take no time and it has no RPCs, so only jobs are counted. */
public final class Sdiag implements Command {
  private static final String TABLE =
      "a/all M/clusters,cluster= no-trunc r/reset i/sort-by-id t/sort-by-time T/sort-by-time2 json? h/"
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sdiag", TABLE);
  private static final String REPORT =
      """
      *******************************************************
      sdiag output at %1$s
      Data since      %2$s
      *******************************************************
      Server thread count:  1
      RPC queue enabled:    0
      Agent queue size:     0
      Agent count:          0
      Agent thread count:   0
      DBD Agent queue size: 0

      Jobs submitted: %3$s
      Jobs started:   %4$s
      Jobs completed: %5$s
      Jobs canceled:  %6$s
      Jobs failed:    %7$s

      Job states ts:  %1$s
      Jobs pending:   %8$s
      Jobs running:   %9$s

      Main schedule statistics (microseconds):
      \tLast cycle:   0
      \tMax cycle:    0
      \tTotal cycles: 0
      \tMean cycle:   0
      \tMean depth cycle:  0
      \tLast queue length: 0

      Main scheduler exit:
      \tEnd of job queue: 0
      \tHit default_queue_depth: 0
      \tHit sched_max_job_start: 0
      \tBlocked on licenses: 0
      \tHit max_rpc_cnt: 0
      \tTimeout (max_sched_time): 0

      Backfilling stats
      \tTotal backfilled jobs (since last slurm start): 0
      \tTotal backfilled jobs (since last stats cycle start): 0
      \tTotal backfilled heterogeneous job components: 0
      \tTotal cycles: 0
      \tLast cycle when: N/A
      \tLast cycle: 0
      \tMax cycle:  0
      \tLast depth cycle: 0
      \tLast depth cycle (try sched): 0
      \tLast queue length: 0
      \tLast table size: 0

      Backfill exit
      \tEnd of job queue: 0
      \tHit bf_max_job_start: 0
      \tHit bf_max_job_test: 0
      \tSystem state changed: 0
      \tHit table size limit (bf_node_space_size): 0
      \tTimeout (bf_max_time): 0

      Latency for 1000 calls to gettimeofday(): 0 microseconds

      Remote Procedure Call statistics by message type

      Remote Procedure Call statistics by user

      Pending RPC statistics
      \tNo pending RPCs
      """;

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sdiag(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    }
    Options.namesCluster(call, arguments, view);
    boolean resets = arguments.has("reset");
    Options.requireController(
        cluster, 255, resets ? "slurm_reset_statistics: " : "slurm_get_statistics: ");
    if (resets && !Privileges.isAdministrator(cluster)) {
      throw new CommandFailure(255, "slurm_reset_statistics: Access/permission denied");
    } else if (resets) {
      view.resetStatistics();
      call.println("Reset scheduling statistics");
    } else if (arguments.has("json")) {
      return JsonOption.print(
          cluster, call, arguments.value("json").orElse(""), SlurmJson::statistics);
    } else {
      var times = new TimeText(call, view);
      LongFunction<String> stamp = time -> times.dateLine(time) + " (" + time + ")";
      JobStatistics jobs = view.statistics();
      call.print(
          REPORT.formatted(
              stamp.apply(view.now()),
              stamp.apply(jobs.since()),
              jobs.submitted(),
              jobs.started(),
              jobs.completed(),
              jobs.cancelled(),
              jobs.failed(),
              view.countJobs(JobState.PENDING),
              view.countJobs(JobState.RUNNING)));
    }
    return 0;
  }
}
