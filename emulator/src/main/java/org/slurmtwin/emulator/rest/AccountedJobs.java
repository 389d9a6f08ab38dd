package org.slurmtwin.emulator.rest;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.sacct.JobQuery;
import org.slurmtwin.emulator.view.JobView;

/** Chooses slurmdbd's jobs for a request, as sacct does for the same options. */
final class AccountedJobs {
  private static final ImmutableMap<String, String> OPTIONS =
      ImmutableMap.<String, String>builder()
          .put("account", "accounts")
          .put("association", "associations")
          .put("cluster", "clusters")
          .put("constraints", "constraints")
          .put("end_time", "endtime")
          .put("groups", "group")
          .put("job_name", "name")
          .put("node", "nodelist")
          .put("partition", "partition")
          .put("qos", "qos")
          .put("reason", "reason")
          .put("start_time", "starttime")
          .put("state", "state")
          .put("step", "jobs")
          .put("users", "user")
          .put("wckey", "wckeys")
          .buildOrThrow();

  static final String PARAMETERS =
      String.join(" ", OPTIONS.keySet())
          + """
           show_duplicates skip_steps format disable_truncate_usage_time disable_wait_for_result
          !scheduler_unset !scheduled_on_submit !scheduled_by_main !scheduled_by_backfill
          !job_started !job_altered !exit_code !whole_hetjob !disable_whole_hetjob !reservation
          !reservation_id !usage_time_as_submit_time !show_batch_script !show_job_environment
          """;

  private AccountedJobs() {}

  static List<JobView> select(EmulatedCluster cluster, Request request) {
    List<Arguments.Given> options = new ArrayList<>();
    if (!request.name().isEmpty()) {
      options.add(new Arguments.Given("jobs", request.name()));
    }
    if (request.values("users").isEmpty()) {
      options.add(new Arguments.Given("allusers", null));
    }
    if (request.isSet("show_duplicates")) {
      options.add(new Arguments.Given("duplicates", null));
    }
    OPTIONS.forEach(
        (parameter, option) -> {
          String value = String.join(",", request.values(parameter));
          boolean unixTime = parameter.endsWith("_time") && value.matches("\\d+");
          if (!value.isEmpty()) {
            options.add(new Arguments.Given(option, unixTime ? "uts" + value : value));
          }
        });
    var arguments = new Arguments(options, List.of());
    return CommandCalls.run(
        "sacct",
        List.of(),
        "Rejecting request. Failure parsing query parameters",
        call -> new JobQuery(call, arguments, cluster, new TimeText(call, cluster.view())).runs());
  }
}
