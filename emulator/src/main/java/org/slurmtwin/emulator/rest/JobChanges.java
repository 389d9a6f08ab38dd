package org.slurmtwin.emulator.rest;

import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.scontrol.Scontrol;
import org.slurmtwin.emulator.submit.ScancelCommand;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.io.Tree;

/** The requests that signal and update jobs. */
final class JobChanges {
  /** scancel's option for each field that chooses jobs. */
  private static final ImmutableMap<String, String> FILTERS =
      ImmutableMap.of(
          "account", "account",
          "job_name", "name",
          "job_state", "state",
          "nodes", "nodelist",
          "partition", "partition",
          "qos", "qos",
          "reservation", "reservation",
          "user_id", "user",
          "user_name", "user",
          "wckey", "wckey");

  /** scontrol's key for each field that can be updated. */
  private static final ImmutableMap<String, String> KEYS =
      ImmutableMap.of(
          "account", "Account",
          "comment", "Comment",
          "dependency", "Dependency",
          "name", "JobName",
          "nice", "Nice",
          "partition", "Partition",
          "priority", "Priority",
          "qos", "QOS",
          "time_limit", "TimeLimit");

  private static final String SIGNAL_FAILED = "Signal request failed";
  private static final String UPDATE_FAILED = "Job update requested failed";

  private final EmulatedCluster cluster;
  private final Command scancel;
  private final Command scontrol;

  JobChanges(EmulatedCluster cluster, JobRunner runner) {
    this.cluster = cluster;
    scancel = new ScancelCommand(cluster, runner);
    scontrol = new Scontrol(cluster, runner);
  }

  List<Route> routes() {
    return List.of(
        new Route("POST", "slurm", "job/{job_id}", "", this::update),
        new Route("DELETE", "slurm", "job/{job_id}", "signal flags", this::signalOne),
        new Route("DELETE", "slurm", "jobs/", "", this::signalMany));
  }

  private Map<String, Object> update(Request request) {
    String id = request.name();
    if (jobs(id, UPDATE_FAILED).isEmpty()) {
      throw new RestError(UPDATE_FAILED, RestError.UNKNOWN_JOB, "slurm_update_job2()");
    }
    List<String> words = new ArrayList<>(List.of("update", "JobId=" + id));
    String hold = request.body().get("hold").text();
    for (String field : request.body().fields().keySet()) {
      String value = JobDescription.text(request.body().get(field));
      if (!value.isEmpty() && KEYS.containsKey(field)) {
        words.add(KEYS.get(field) + "=" + value);
      } else if (!value.isEmpty() && !field.equals("hold")) {
        throw RestError.unsupported("An update of " + field);
      }
    }
    if (words.size() > 2) {
      run("scontrol", scontrol, words, UPDATE_FAILED);
    }
    if (!hold.isEmpty()) {
      run(
          "scontrol",
          scontrol,
          List.of(hold.equals("true") ? "hold" : "release", id),
          UPDATE_FAILED);
    }
    return object("results", List.of());
  }

  private Map<String, Object> signalOne(Request request) {
    List<String> options =
        signal(String.join("", request.values("signal")), request.values("flags").toString());
    Map<String, Object> outcome = signal(request, options, List.of(request.name()));
    return request.version() > 41 ? outcome : Map.of();
  }

  private Map<String, Object> signalMany(Request request) {
    Tree body = request.body();
    List<String> options =
        signal(body.get("signal").text(), JobDescription.text(body.get("flags")));
    FILTERS.forEach(
        (field, option) -> {
          String value = JobDescription.text(body.get(field));
          if (!value.isEmpty()) {
            options.add("--" + option + "=" + value);
          }
        });
    return signal(request, options, body.get("jobs").oneOrMany().stream().map(Tree::text).toList());
  }

  private static List<String> signal(String signal, String flags) {
    List<String> options = new ArrayList<>();
    if (!signal.isEmpty()) {
      options.add("--signal=" + signal);
    }
    if (flags.contains("FULL_JOB") || flags.contains("BATCH_JOB")) {
      options.add(flags.contains("FULL_JOB") ? "--full" : "--batch");
    }
    return options;
  }

  /** Jobs that are unknown or have ended are listed in the answer, and are no error. */
  private Map<String, Object> signal(Request request, List<String> options, List<String> ids) {
    var json = new SlurmJson(cluster.view(), request.version());
    List<Object> failures = new ArrayList<>();
    List<String> words = new ArrayList<>(options);
    for (String id : ids) {
      List<JobView> jobs = jobs(id, SIGNAL_FAILED);
      if (jobs.stream().allMatch(job -> job.state().hasEnded())) {
        String error = jobs.isEmpty() ? RestError.UNKNOWN_JOB : RestError.JOB_ENDED;
        long found = jobs.isEmpty() ? 0 : jobs.get(0).id();
        failures.add(json.signalFailure(id, found, RestError.numberOf(error), error));
      } else {
        words.add(id);
      }
    }
    if (ids.isEmpty() || failures.size() < ids.size()) {
      run("scancel", scancel, words, SIGNAL_FAILED);
    }
    return object("status", failures);
  }

  private List<JobView> jobs(String id, String description) {
    JobSelector selector = Request.selector(id);
    ControllerQueries.requireController(cluster, description);
    return JobSelector.select(List.of(selector), cluster.view().jobs(selector.id()), true);
  }

  private static void run(String name, Command command, List<String> words, String description) {
    var unused =
        CommandCalls.run(
            name,
            words,
            description,
            call -> {
              if (command.run(call) != 0) {
                throw new CommandFailure(1, "");
              }
              return true;
            });
  }
}
