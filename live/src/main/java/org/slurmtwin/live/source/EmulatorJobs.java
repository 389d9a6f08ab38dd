package org.slurmtwin.live.source;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.Workloads;

/** Copies the emulator's jobs into the records that every source returns. */
final class EmulatorJobs {
  private EmulatorJobs() {}

  /** A job goes by its name in the scenario, which its dependencies and its author use. */
  private static String id(JobView job) {
    String name = job.job().name();
    return job.isArray() && !job.isTaskRange() ? name + "_" + job.taskText() : name;
  }

  static List<QueuedJob> queue(ClusterView view) {
    return view.jobs().stream()
        .filter(job -> job.isCompleting() || !job.state().hasEnded())
        .map(
            job ->
                new QueuedJob(
                    id(job),
                    Math.max(1, job.tasks().length),
                    job.user().name(),
                    job.partition(),
                    job.stateName(),
                    job.reason().equals("None") ? "" : job.reason(),
                    job.submitTime()))
        .toList();
  }

  /** A heterogeneous job that waits is listed once, whole. */
  static List<JobDetail> details(ClusterView view) {
    return view.jobs().stream()
        .filter(job -> !job.state().hasEnded() && !job.isCompleting())
        .filter(job -> job.hasNodes() || job.hetJobOffset() == 0)
        .map(
            job ->
                new JobDetail(
                    id(job) + (job.hetJobOffset() > 0 ? "+" + job.hetJobOffset() : ""),
                    job.name(),
                    job.user().name(),
                    job.stateName(),
                    job.hasNodes() || job.hetJobId() == 0
                        ? request(job)
                        : JobRequest.ofComponents(
                            view.jobs(job.hetJobId()).stream().map(EmulatorJobs::request).toList()),
                    job.hasNodes() ? "" : job.request().options().text("dependency", ""),
                    job.submitTime(),
                    job.startTime(),
                    job.size().nodes().toString()))
        .toList();
  }

  /** What it would take to submit the job again as it now stands. */
  private static JobRequest request(JobView job) {
    JobRequest request =
        job.request()
            .withoutOption("dependency")
            .withoutOption("begin")
            .withoutOption("array")
            .withoutOption("hold");
    if (job.hasNodes()) {
      return request.withPartitions(List.of(job.partition()));
    }
    if (job.request().options().has("begin")) {
      String given = job.request().options().text("begin", "");
      Instant begin = SlurmTimes.parse(given, Instant.ofEpochSecond(job.submitTime()));
      request = request.withOption("begin", begin.toString().replace("Z", ""));
    }
    request = job.isTaskRange() ? request.withOption("array", job.taskText()) : request;
    return job.isHeld() ? request.withOption("hold", "") : request;
  }

  static List<EndedJob> endedSince(Instant time, ClusterView view) {
    return runsSince(time, view)
        .map(
            run ->
                new EndedJob(
                    id(run),
                    run.partition(),
                    run.state().name(),
                    run.accountedExit().toString(),
                    run.submitTime(),
                    run.startTime(),
                    run.endTime()))
        .toList();
  }

  /** As in sacct's export, a job that has not ended has run for as long as it has so far. */
  static Workload history(Instant since, ClusterView view) {
    long zero = Math.max(view.epoch(), since.getEpochSecond());
    return Workloads.dated(
        Workload.of(
            view.history().stream()
                .filter(run -> run.hasNodes() || run.eligibleTime() != 0)
                .filter(run -> run.endTime() == 0 || run.endTime() >= zero)
                .map(run -> past(run, view.now()).shifted(-zero))
                .toList()),
        Instant.ofEpochSecond(zero));
  }

  private static Job past(JobView run, long now) {
    JobRequest request = request(run).withoutOption("begin").withoutOption("hold");
    return new Job(
        id(run),
        run.submitTime(),
        run.hasNodes() ? run.elapsed(now) : 0,
        run.user().name(),
        request,
        run.job().exitCode(),
        new Job.History(
            Math.max(run.submitTime(), run.eligibleTime()),
            run.hasNodes() ? run.startTime() : Job.History.NEVER,
            run.endTime() == 0 ? Job.History.NEVER : run.endTime(),
            run.state().name(),
            run.size().nodes().toString()));
  }

  private static Stream<JobView> runsSince(Instant time, ClusterView view) {
    return view.history().stream()
        .filter(run -> EndedJob.STATES.contains(run.state().name()))
        .filter(run -> run.endTime() >= time.getEpochSecond());
  }
}
