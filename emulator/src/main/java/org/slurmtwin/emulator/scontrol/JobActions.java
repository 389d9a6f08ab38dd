package org.slurmtwin.emulator.scontrol;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.event.JobState;

/** scontrol's hold, release, requeue, suspend, resume, notify, wait_job and write batch_script. */
final class JobActions {
  static final String UNKNOWN = "Invalid job id specified";
  static final String FINISHED = "Job has already finished";
  private static final String DONE = "No error";
  static final String DENIED = "Access/permission denied";

  /** What scontrol makes of any failure of the call itself. */
  static final String UNEXPECTED = "Unexpected message received";

  private final EmulatedCluster cluster;
  private final ClusterView view;
  private final Call call;

  JobActions(EmulatedCluster cluster, Call call) {
    this.cluster = cluster;
    this.call = call;
    view = cluster.view();
  }

  int apply(String verb, List<String> words) {
    if (verb.startsWith("requeue")) {
      cluster.shieldFromOwnJob(call);
    }
    boolean answers = cluster.awaitController().isEmpty();
    int status = 0;
    for (String word : words) {
      String last = "";
      for (JobTarget target : targets(verb, word)) {
        Map<String, JobTarget> outcomes =
            answers ? apply(verb, target) : Map.of(UNEXPECTED, target);
        if (!outcomes.keySet().equals(Set.of(DONE))) {
          outcomes.forEach((message, part) -> call.printError(part.refusal(message)));
          last = target.array().isEmpty() ? outcomes.keySet().iterator().next() : last;
          status = 1;
        }
      }
      if (isOfHolds(verb) && !last.isEmpty()) {
        call.printError("slurm_suspend error:" + last);
      }
    }
    return status;
  }

  private static boolean isOfHolds(String verb) {
    return verb.matches("u?hold|release");
  }

  private List<JobTarget> targets(String verb, String word) {
    String value = word.substring(word.indexOf('=') + 1);
    if (word.matches("(?i)(job)?name=.*")) {
      return JobTarget.named(value, cluster);
    } else if (word.matches("(?i)state=.*|incomplete")) {
      throw CommandFailure.unsupported("scontrol", verb + " " + word);
    }
    return JobTarget.parseList(value, view);
  }

  /** Returns each answer of the controller with the tasks that got it, success first. */
  private Map<String, JobTarget> apply(String verb, JobTarget target) {
    if (target.jobs().isEmpty()) {
      return Map.of(
          verb.matches("suspend|resume") && target.text().matches("\\d+") ? UNEXPECTED : UNKNOWN,
          target);
    }
    Map<String, JobTarget> outcomes = new LinkedHashMap<>();
    JobTarget allowed = target.only(job -> refusal(verb, job).equals(DONE));
    if (!allowed.jobs().isEmpty()) {
      outcomes.put(send(verb, allowed).orElse(DONE), allowed);
    }
    for (JobView job : target.jobs()) {
      String message = refusal(verb, job);
      if (!message.equals(DONE)) {
        outcomes.computeIfAbsent(
            message, same -> target.only(other -> refusal(verb, other).equals(message)));
      }
    }
    return outcomes;
  }

  private String refusal(String verb, JobView job) {
    boolean admin = Privileges.isAdministrator(cluster);
    if (!Privileges.mayManage(cluster, job)) {
      return isOfHolds(verb) ? "Invalid user id" : DENIED;
    } else if (verb.equals("release") && !admin && job.reason().equals("JobHeldAdmin")) {
      return DENIED;
    } else if (isOfHolds(verb)) {
      return job.state().hasEnded() ? FINISHED : DONE;
    } else if (job.state() == JobState.PENDING) {
      return "Job is pending execution";
    } else if (verb.startsWith("requeue")) {
      return job.details().submitted().batch() ? DONE : "Only batch jobs are accepted or processed";
    }
    return job.state().hasEnded() ? "Job/step already completing or completed" : DONE;
  }

  private Optional<String> send(String verb, JobTarget target) {
    List<String> refusals = new ArrayList<>();
    List<String> live = new ArrayList<>();
    for (JobView job : target.jobs()) {
      if (job.state().hasEnded()) {
        cluster
            .control()
            .interactive()
            .requeueEnded(job.id(), verb.equals("requeuehold"))
            .ifPresent(refusals::add);
      } else {
        live.add(job.isArray() ? job.label() : Long.toString(job.id()));
      }
    }
    if (!live.isEmpty()) {
      String own = verb.equals("hold") && !Privileges.isAdministrator(cluster) ? "uhold" : verb;
      // Of an array, only a hold also applies to the tasks that wait.
      List<String> refs = isOfHolds(verb) || target.array().isEmpty() ? target.refs() : live;
      cluster
          .command("scontrol " + own + " " + String.join(",", refs))
          .filter(it -> !it.equals(FINISHED))
          .ifPresent(refusals::add);
    }
    cluster.settle();
    return refusals.stream().findFirst();
  }

  /** Slurm refuses an ordinary user before it looks at the jobs, unless enable_user_top is set. */
  CommandFailure refusalOfTop(String ids) {
    String parameters = view.cluster().settings().text("SchedulerParameters", "");
    return Privileges.isAdministrator(cluster)
            || Settings.ofOptions(parameters).has("enable_user_top")
        ? CommandFailure.unsupported("scontrol", "top")
        : new CommandFailure(1, DENIED + " for job " + ids);
  }

  /** Writes the message to the error output of a running job's script. */
  void notify(JobRunner runner, String id, String message) {
    String failure = "job notify failure: ";
    Options.requireController(cluster, 1, failure);
    JobView job =
        Optional.ofNullable(Longs.tryParse(id))
            .flatMap(view::job)
            .orElseThrow(() -> new CommandFailure(1, failure + UNKNOWN));
    if (!Privileges.mayManage(cluster, job)) {
      throw new CommandFailure(1, failure + "Invalid user id");
    } else if (job.state() != JobState.RUNNING) {
      throw new CommandFailure(
          1,
          failure
              + (job.state().hasEnded()
                  ? "Job/step already completing or completed"
                  : "Requested operation is presently disabled"));
    } else if (!job.details().submitted().batch()) {
      throw CommandFailure.unsupported("scontrol", "notify of a job of srun or salloc");
    }
    runner.running(job.id()).ifPresent(run -> run.tell(message));
  }

  /** Waits while the job's nodes boot. */
  int awaitNodes(String id) {
    Supplier<Optional<JobState>> state =
        () ->
            JobTarget.parseList(id, view).stream()
                .flatMap(it -> it.jobs().stream())
                .map(JobView::state)
                .findFirst();
    if (state.get().isEmpty()) {
      throw new CommandFailure(1, "scontrol: Problem running job " + id);
    }

    cluster.await(() -> !state.get().equals(Optional.of(JobState.CONFIGURING)));
    boolean ready = state.get().equals(Optional.of(JobState.RUNNING));
    call.printError(
        ready
            ? "scontrol: Nodes are ready for job " + id
            : "scontrol: Job " + id + " no longer running");
    return ready ? 0 : 1;
  }

  /** Slurm exits with 0 even if it cannot write the script. */
  void write(List<String> words) {
    if (!Options.abbreviates(words.get(0), "batch_script", 5)) {
      throw Options.abbreviates(words.get(0), "config", 6)
          ? CommandFailure.unsupported("scontrol", "write config")
          : new CommandFailure(1, "invalid write argument:" + words.get(0));
    } else if (words.size() == 1) {
      return;
    }
    String failure = "job script retrieval failed: ";
    Options.requireController(cluster, 0, failure);
    JobView job =
        JobTarget.parseList(words.get(1), view).stream()
            .flatMap(it -> it.jobs().stream())
            .findFirst()
            .orElseThrow(() -> new CommandFailure(0, failure + UNKNOWN));
    String script = job.details().submitted().script();
    if (!Privileges.mayManage(cluster, job) || script.isEmpty()) {
      throw new CommandFailure(
          0,
          failure
              + (Privileges.mayManage(cluster, job)
                  ? "Job script not specified"
                  : "Invalid user id"));
    }
    String file = words.size() > 2 ? words.get(2) : "slurm-" + words.get(1) + ".sh";
    if (file.equals("-")) {
      call.print(script);
      return;
    }
    try {
      Files.writeString(call.directory().resolve(file), script);
    } catch (IOException e) {
      throw new CommandFailure(
          0,
          "failed to open file `"
              + file
              + "`: "
              + (e instanceof NoSuchFileException
                  ? "No such file or directory"
                  : "Permission denied"));
    }
    call.println("batch script for job " + words.get(1) + " written to " + file);
  }
}
