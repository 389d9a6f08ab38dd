package org.slurmtwin.emulator.submit;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.view.JobDetails;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.InteractiveRequests;

/** Takes one call's job to the controller. */
final class Submitter {
  static final String BAD_GRES = "Invalid generic resource (gres) specification";

  /** While the job table is full, sbatch sleeps for 1 s, then 2 s and so on, this many times. */
  private static final int MOST_RETRIES = 15;

  private final EmulatedCluster cluster;
  private final Call call;
  private final List<JobOptions> components;
  private final JobOptions first;
  private final JobRequests requests;
  private Optional<String> refusal = Optional.empty();
  private long id;

  /** Checks the options. The job is named {@code name} unless they say otherwise. */
  Submitter(EmulatedCluster cluster, Call call, List<JobOptions> components, String name) {
    this.cluster = cluster;
    this.call = call;
    this.components = components;
    first = components.get(0);
    requests = new JobRequests(cluster, call);
    if (!first.has("job-name")) {
      first.set("job-name", name);
    }
    components.forEach(requests::prepare);
    first.get("clusters").ifPresent(this::requireCluster);
  }

  /** The directory in which the job runs. */
  String workDir() {
    String own = HostPaths.text(call.directory());
    return first.get("chdir").map(given -> HostPaths.resolve(own, given)).orElse(own);
  }

  /**
   * Returns the job's id, or ends the call with Slurm's refusal.
   *
   * @param accepted gets each component, also if the controller takes the job after a time-out
   */
  long submit(RunTime time, String command, String script, Consumer<JobView> accepted) {
    boolean batch = !script.isEmpty();
    var how =
        new JobDetails.Submitted(
            batch, command, script, workDir(), call.line(), HostPaths.hostName(), 0);
    JobRequest request = checkedRequest();
    for (int retries = 0; ; retries++) {
      Optional<String> failure = cluster.request(() -> deliver(request, time, how, accepted));
      cluster.settle();
      if (failure.isPresent()) {
        throw refused(failure.get());
      } else if (refusal.isEmpty()) {
        return id;
      } else if (!refusal.get().equals(Controller.JOB_TABLE_FULL)) {
        throw explained(request, refusal.get());
      } else if (retries == MOST_RETRIES) {
        throw refused("Resource temporarily unavailable");
      } else if (retries == 0) {
        call.error("Slurm temporarily unable to accept job, sleeping and retrying");
        cluster.unlocked(call.client()::flush);
      }
      cluster.sleep(retries + 1);
    }
  }

  /** {@code --test-only}. */
  int test() {
    Job job = jobOf(checkedRequest().components().get(0), RunTime.UNKNOWN);
    Optional<String> failure =
        cluster.awaitController().or(() -> cluster.control().interactive().refusalOf(job));
    InteractiveRequests.Start start = failure.isPresent() ? null : firstStartOf(job).orElse(null);
    if (start == null) {
      failure
          .filter(reason -> reason.matches("(Invalid partition|Job violates accounting).*"))
          .flatMap(reason -> Refusals.detail(cluster, job, first, reason))
          .ifPresent(call::error);
      throw new CommandFailure(
          1, "allocation failure: " + failure.orElse(InteractiveRequests.NO_SUCH_NODES));
    }
    Instant time = Instant.ofEpochSecond(cluster.view().epoch() + start.second());
    call.printError(
        "%s: Job %d to start at %s a using %d processors on nodes %s in partition %s"
            .formatted(
                call.command(),
                start.jobId(),
                LocalDateTime.ofInstant(time, JobRequests.zoneOf(call))
                    .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME),
                start.cpus(),
                start.nodes(),
                start.partition()));
    return 0;
  }

  /** Slurm also answers for a job that is too long for its partition, as if it were not. */
  private Optional<InteractiveRequests.Start> firstStartOf(Job job) {
    InteractiveRequests controller = cluster.control().interactive();
    Job brief = job.withRequest(job.request().withTimeLimit(Duration.ofMinutes(1)));
    return controller.firstStartOf(job).or(() -> controller.firstStartOf(brief));
  }

  /** The failure of a call that gets no job, for that reason of the controller's. */
  CommandFailure refused(String reason) {
    String lead =
        switch (call.command()) {
          case "srun" -> "Unable to allocate resources: ";
          case "salloc" -> "Job submit/allocate failed: ";
          default -> "Batch job submission failed: ";
        };
    return call.failure(1, (reason.equals(BAD_GRES) ? "" : lead) + reason);
  }

  private void requireCluster(String names) {
    try {
      var given = new Arguments(List.of(new Arguments.Given("clusters", names)), List.of());
      Options.namesCluster(call, given, cluster.view());
    } catch (CommandFailure withALastLine) { // which these three commands do not print
      throw new CommandFailure(1, "");
    }
  }

  private JobRequest checkedRequest() {
    for (JobOptions options : components) {
      Optional<String> reason = Refusals.ofOptions(cluster, call, options);
      if (reason.isPresent()) {
        throw refused(reason.get());
      }
    }
    return requests.of(components);
  }

  private void deliver(
      JobRequest request, RunTime time, JobDetails.Submitted how, Consumer<JobView> accepted) {
    id = cluster.view().nextJobId();
    Job job = jobOf(request, time);
    refusal = cluster.control().submit(job);
    if (refusal.isEmpty()) {
      for (JobView part : cluster.view().jobs(id)) {
        describe(part.details(), how);
        part.details().run(part.id(), 0).setFirstPriority(part.priority());
        accepted.accept(part);
      }
    } else if (refusal.get().equals(InteractiveRequests.NO_SUCH_NODES)
        && !request.isHeterogeneous()) {
      id = cluster.control().interactive().keepRefused(job);
      describe(cluster.view().details(id), how);
    }
  }

  private void describe(JobDetails details, JobDetails.Submitted how) {
    details.setSubmitted(how);
    details.setOptions(
        Settings.of(
            Maps.filterKeys(
                first.all(),
                // --gres is shown as it was typed.
                name -> name.equals("gres") || !JobRequests.SCHEDULED.contains(name))));
  }

  /** The simulation knows a job by its name, so the id makes that its own. */
  private Job jobOf(JobRequest request, RunTime time) {
    return new Job(
        first.text("job-name") + "#" + cluster.view().nextJobId(),
        cluster.simulation().now(),
        time.seconds(),
        cluster.user().name(),
        request,
        time.exitCode());
  }

  private CommandFailure explained(JobRequest request, String reason) {
    Refusals.detail(cluster, jobOf(request, RunTime.UNKNOWN), first, reason).ifPresent(call::error);
    boolean preferred = reason.startsWith("Invalid feature") && !first.has("constraint");
    CommandFailure failure =
        refused(preferred ? "Invalid preferred feature specification" : reason);
    boolean kept = reason.equals(InteractiveRequests.NO_SUCH_NODES) && !request.isHeterogeneous();
    return kept && call.command().equals("salloc") && !first.has("quiet")
        ? new CommandFailure(
            1, failure.getMessage() + "\nsalloc: Job allocation " + id + " has been revoked.")
        : failure;
  }
}
