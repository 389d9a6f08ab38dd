package org.slurmtwin.emulator.scontrol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.event.JobState;

/** scontrol's hold, release, requeue, suspend, resume, wait_job and write batch_script. */
final class JobActions {
  static final String UNKNOWN = "Invalid job id specified";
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
    boolean ofHolds = verb.matches("u?hold|release");
    boolean answers = cluster.awaitController().isEmpty();
    int status = 0;
    for (String word : words) {
      String last = "";
      for (JobTarget target : targets(verb, word)) {
        Optional<String> refusal = answers ? apply(verb, target) : Optional.of(UNEXPECTED);
        if (refusal.isPresent()) {
          call.printError(target.refusal(refusal.get()));
          last = target.array().isEmpty() ? refusal.get() : last;
          status = 1;
        }
      }
      if (ofHolds && !last.isEmpty()) {
        call.printError("slurm_suspend error:" + last);
      }
    }
    return status;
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

  private Optional<String> apply(String verb, JobTarget target) {
    boolean suspends = verb.equals("suspend") || verb.equals("resume");
    List<JobView> jobs = target.jobs();
    if (jobs.isEmpty()) {
      return Optional.of(suspends && target.text().matches("\\d+") ? UNEXPECTED : UNKNOWN);
    } else if (!Privileges.mayManage(cluster, jobs.get(0))) {
      return Optional.of(verb.matches("u?hold|release") ? "Invalid user id" : DENIED);
    } else if (suspends && jobs.stream().allMatch(job -> job.state() == JobState.PENDING)) {
      return Optional.of("Job is pending execution");
    } else if (suspends && jobs.stream().allMatch(job -> job.state().hasEnded())) {
      return Optional.of("Job/step already completing or completed");
    } else if (verb.equals("top") && Privileges.isAdministrator(cluster)) {
      throw CommandFailure.unsupported("scontrol", verb);
    } else if (verb.equals("top")
        || (verb.equals("release")
            && !Privileges.isAdministrator(cluster)
            && jobs.get(0).reason().equals("JobHeldAdmin"))) {
      return Optional.of(DENIED);
    } else if (verb.startsWith("requeue") && !jobs.get(0).details().submitted().batch()) {
      return Optional.of("Only batch jobs are accepted or processed");
    }
    if (verb.startsWith("requeue") && jobs.stream().allMatch(job -> job.state().hasEnded())) {
      return requeueEnded(jobs, verb.equals("requeuehold"));
    }
    String own = verb.equals("hold") && !Privileges.isAdministrator(cluster) ? "uhold" : verb;
    return cluster.command("scontrol " + own + " " + String.join(",", target.refs()));
  }

  private Optional<String> requeueEnded(List<JobView> jobs, boolean held) {
    List<String> refusals =
        jobs.stream()
            .flatMap(job -> cluster.control().interactive().requeueEnded(job.id(), held).stream())
            .toList();
    cluster.settle();
    return refusals.stream().findFirst();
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
