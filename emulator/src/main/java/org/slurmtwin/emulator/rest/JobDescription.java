package org.slurmtwin.emulator.rest;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.io.Tree;

/** The API's description of a job, as the options of sbatch that ask for the same. */
final class JobDescription {
  /** The option for each field whose value it takes as it stands. */
  private static final Map<String, String> VALUES =
      pairs(
          """
          account=account account_gather_frequency=acctg-freq array=array batch_features=batch
          burst_buffer=bb cluster_constraint=cluster-constraint clusters=clusters comment=comment
          constraints=constraint container=container core_specification=core-spec
          cores_per_socket=cores-per-socket cpu_frequency=cpu-freq cpus_per_task=cpus-per-task
          current_working_directory=chdir dependency=dependency distribution=distribution
          excluded_nodes=exclude extra=extra licenses=licenses mail_user=mail-user
          mcs_label=mcs-label memory_per_cpu=mem-per-cpu memory_per_node=mem
          minimum_cpus_per_node=mincpus name=job-name network=network nice=nice nodes=nodes
          ntasks_per_tres=ntasks-per-gpu partition=partition prefer=prefer priority=priority qos=qos
          required_nodes=nodelist required_switches=switches reservation=reservation
          segment_size=segment sockets_per_node=sockets-per-node standard_error=error
          standard_input=input standard_output=output tasks=ntasks tasks_per_core=ntasks-per-core
          tasks_per_node=ntasks-per-node tasks_per_socket=ntasks-per-socket
          temporary_disk_per_node=tmp threads_per_core=threads-per-core time_limit=time
          time_minimum=time-min tres_bind=tres-bind wckey=wckey
          """);

  /** The API's other fields. One that is given and has no case below is not supported. */
  private static final String OTHERS =
      """
       admin_comment allocation_node_list allocation_node_port container_id container_type
       cpu_binding cpu_binding_flags crontab delay_boot distribution_plane_size end_time group_id
       hetjob_group immediate job_id maximum_cpus memory_binding memory_binding_type
       minimum_boards_per_node minimum_sockets_per_board oom_kill_step profile reserve_ports rlimits
       selinux_context site_factor spank_environment tasks_per_board thread_specification tres_freq
       user_id wait_for_switch x11 x11_magic_cookie x11_target_host x11_target_port
      """;

  private final Tree job;
  private final List<String> options = new ArrayList<>();

  private JobDescription(Tree job) {
    this.job = job;
  }

  static List<String> options(Tree job, Request request) {
    var description = new JobDescription(job);
    for (String field : job.fields().keySet()) {
      String value = text(job.get(field));
      if (!value.isEmpty() && !description.add(field, value)) {
        request.warnOfUnknown(field, "#/job/");
      }
    }
    return description.options;
  }

  /** A field's value on one line; empty if it is absent or not set. */
  static String text(Tree value) {
    if (value.kind() == Tree.Kind.LIST) {
      return value.items().stream().map(JobDescription::text).collect(joining(","));
    } else if (value.kind() == Tree.Kind.NUMBER) {
      return value.text().replaceFirst("\\.0+$", ""); // many languages write 5 as 5.0
    } else if (value.kind() != Tree.Kind.RECORD) {
      return value.text();
    } else if (value.get("infinite").text().equals("true")) {
      return "UNLIMITED";
    }
    return value.get("set").text().equals("true") ? text(value.get("number")) : "";
  }

  /** Returns false for a field that the API does not have. */
  private boolean add(String field, String value) {
    boolean on = !value.equals("false") && !value.equals("0");
    switch (field) {
      case "script", "argv", "environment", "kill_warning_flags", "kill_warning_delay" -> {}
      case "hold", "contiguous", "overcommit", "reboot" -> flag(on, field);
      case "requeue" -> flag(true, on ? "requeue" : "no-requeue");
      case "kill_on_node_fail" -> flag(!on, "no-kill");
      case "wait_all_nodes" -> option("wait-all-nodes", on ? "1" : "0");
      case "begin_time" -> flag(on, "begin=uts" + value);
      case "deadline" -> flag(on, "deadline=uts" + value);
      case "open_mode" -> option("open-mode", Ascii.toLowerCase(value));
      case "mail_type" -> option("mail-type", mailTypes(value));
      case "minimum_cpus" -> flag(!has("tasks") && !has("cpus_per_task"), "ntasks=" + value);
      case "minimum_nodes" -> option("nodes", value + suffix("-", "maximum_nodes"));
      case "maximum_nodes" -> flag(!has("minimum_nodes"), "nodes=1-" + value);
      case "kill_warning_signal" -> {
        String batch = text(job.get("kill_warning_flags")).contains("BATCH_JOB") ? "B:" : "";
        option("signal", batch + value + suffix("@", "kill_warning_delay"));
      }
      case "shared", "exclusive" -> sharing(value);
      case "flags" -> Splitter.on(',').split(value).forEach(this::jobFlag);
      case "tres_per_node" -> option("gres", value.replace("gres/", "").replace('=', ':'));
      case "tres_per_job" -> option("gpus", perGpu(field, value));
      case "tres_per_task" -> option("gpus-per-task", perGpu(field, value));
      case "tres_per_socket" -> option("gpus-per-socket", perGpu(field, value));
      case "cpus_per_tres" -> option("cpus-per-gpu", perGpu(field, value));
      case "memory_per_tres" -> option("mem-per-gpu", perGpu(field, value));
      default -> {
        if (VALUES.containsKey(field)) {
          option(VALUES.get(field), value);
        } else if (!OTHERS.replace('\n', ' ').contains(" " + field + " ")) {
          return false;
        } else if (on) {
          throw RestError.unsupported("The field " + field);
        }
      }
    }
    return true;
  }

  private void sharing(String how) {
    switch (how) {
      case "none", "true" -> flag(true, "exclusive");
      case "oversubscribe", "false" -> flag(true, "oversubscribe");
      default -> option("exclusive", how);
    }
  }

  private void jobFlag(String name) {
    switch (name) {
      case "KILL_INVALID_DEPENDENCY" -> option("kill-on-invalid-dep", "yes");
      case "NO_KILL_INVALID_DEPENDENCY" -> option("kill-on-invalid-dep", "no");
      case "SPREAD_JOB" -> flag(true, "spread-job");
      case "PREFER_MINIMUM_NODE_COUNT" -> flag(true, "use-min-nodes");
      default -> throw RestError.unsupported("The flag " + name);
    }
  }

  private static String mailTypes(String types) {
    return types
        .replace("TIME=100%", "TIME_LIMIT")
        .replaceAll("TIME=(\\d+)%", "TIME_LIMIT_$1")
        .replace("INVALID_DEPENDENCY", "INVALID_DEPEND");
  }

  /** Turns {@code gres/gpu:a100=2} into {@code a100:2}. */
  private static String perGpu(String field, String value) {
    if (!value.matches("gres[/:]gpu[:=][^,]+")) {
      throw RestError.unsupported(field + " of anything but gres/gpu");
    }
    return value.substring("gres/gpu:".length()).replace('=', ':');
  }

  private boolean has(String field) {
    return !text(job.get(field)).isEmpty();
  }

  private String suffix(String separator, String field) {
    return has(field) ? separator + text(job.get(field)) : "";
  }

  private void flag(boolean wanted, String option) {
    if (wanted) {
      options.add("--" + option);
    }
  }

  private void option(String name, String value) {
    flag(true, name + "=" + value);
  }

  /** A list of {@code NAME=VALUE}, or an object, as clients of older versions send. */
  static Map<String, String> environment(Tree job) {
    Map<String, String> variables = new LinkedHashMap<>();
    Tree given = job.get("environment");
    given.fields().forEach((name, value) -> variables.put(name, value.text()));
    for (Tree item : given.oneOrMany()) {
      int equals = item.text().indexOf('=');
      if (equals > 0) {
        variables.put(item.text().substring(0, equals), item.text().substring(equals + 1));
      }
    }
    return variables;
  }

  private static Map<String, String> pairs(String table) {
    return Splitter.onPattern("\\s+").omitEmptyStrings().withKeyValueSeparator('=').split(table);
  }
}
