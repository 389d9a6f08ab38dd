package org.slurmtwin.live.source;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.workload.Workload;

/** The queue of a simulation, as its events tell it. */
final class SimulatedJobs {
  /** Ended runs are kept for a snapshot's history and the exporter's counters, up to this many. */
  private static final int MOST_ENDED = 200_000;

  /** A job that holds nodes. */
  record Holding(Job job, String partition, Share share, String state, long start) {}

  /** A waiting job, or the waiting tasks of an array. */
  private static final class Waiting {
    final Job job;
    final Set<Integer> tasks = new TreeSet<>();
    String reason = "";

    Waiting(Job job) {
      this.job = job;
    }
  }

  private final long zero;
  private final Map<String, Waiting> waiting = new LinkedHashMap<>();
  private final Map<String, Holding> holding = new LinkedHashMap<>();
  private final Deque<JobRun> ended = new ArrayDeque<>();

  SimulatedJobs(Instant timeZero) {
    zero = timeZero.getEpochSecond();
  }

  void on(Event event) {
    if (event instanceof Event.JobSubmitted submitted) {
      Job job = submitted.job();
      var added = new Waiting(job);
      job.request()
          .option("array")
          .ifPresent(
              tasks -> Arrays.stream(ArraySpec.parse(tasks).indexes()).forEach(added.tasks::add));
      waiting.put(job.name(), added);
    } else if (event instanceof Event.JobWaits waits) {
      Waiting one =
          waiting.getOrDefault(waits.name(), waiting.get(waits.name().replaceFirst("_\\d+$", "")));
      if (one != null) {
        one.reason = waits.reason();
      }
    } else if (event instanceof Event.JobConfiguring got) {
      hold(
          got.name(),
          new Holding(got.job(), got.partition(), got.share(), "CONFIGURING", got.time()));
    } else if (event instanceof Event.JobStarted got) {
      Holding before = holding.get(got.name());
      Job.History past = got.job().history();
      long start =
          before != null && !before.state.equals("CONFIGURING")
              ? before.start
              : past != null && past.runningAtTimeZero() ? past.start() : got.time();
      hold(got.name(), new Holding(got.job(), got.partition(), got.share(), "RUNNING", start));
    } else if (event instanceof Event.JobSuspended paused) {
      holding.computeIfPresent(
          paused.name(),
          (name, was) -> new Holding(was.job, was.partition, was.share, "SUSPENDED", was.start));
    } else if (event instanceof Event.JobEnded end) {
      end(end.run());
    } else if (event instanceof Event.JobRolledBack back) {
      rollBack(back.name(), back.state());
    }
  }

  private void hold(String name, Holding held) {
    leaveQueue(name, held.job);
    holding.put(name, held);
  }

  private void end(JobRun run) {
    leaveQueue(run.name(), run.job());
    holding.remove(run.name());
    if (run.requeued()) {
      requeue(run.name(), run.job());
    }
    if (EndedJob.STATES.contains(run.state().name())) {
      ended.add(run);
      if (ended.size() > MOST_ENDED) {
        ended.remove();
      }
    }
  }

  private void rollBack(String name, @Nullable JobState state) {
    if (state == null || state == JobState.PENDING) {
      Holding was = holding.remove(name);
      if (state == null) {
        waiting.remove(name);
      } else if (was != null) {
        requeue(name, was.job);
      }
    }
  }

  private void requeue(String name, Job job) {
    Waiting again = waiting.computeIfAbsent(job.name(), key -> new Waiting(job));
    taskOf(name, job).ifPresent(again.tasks::add);
  }

  private void leaveQueue(String name, Job job) {
    Waiting one = waiting.get(job.name());
    if (one != null) {
      taskOf(name, job).ifPresent(one.tasks::remove);
      if (one.tasks.isEmpty()) {
        waiting.remove(job.name());
      }
    }
  }

  private static Optional<Integer> taskOf(String name, Job job) {
    return name.equals(job.name())
        ? Optional.empty()
        : Optional.of(Integer.valueOf(name.substring(job.name().length() + 1)));
  }

  Collection<Holding> holding() {
    return holding.values();
  }

  List<QueuedJob> queue(String defaultPartition) {
    List<QueuedJob> all = new ArrayList<>();
    holding.forEach(
        (name, one) ->
            all.add(
                new QueuedJob(
                    name,
                    1,
                    one.job.user(),
                    one.partition,
                    one.state,
                    "",
                    zero + one.job.submit())));
    waiting.forEach(
        (name, one) -> {
          List<String> asked = one.job.request().partitions();
          all.add(
              new QueuedJob(
                  name,
                  Math.max(1, one.tasks.size()),
                  one.job.user(),
                  asked.isEmpty() ? defaultPartition : String.join(",", asked),
                  "PENDING",
                  one.reason,
                  zero + one.job.submit()));
        });
    return all;
  }

  List<JobDetail> details() {
    List<JobDetail> all = new ArrayList<>();
    holding.forEach(
        (name, one) ->
            all.add(
                detail(
                    name,
                    one.job,
                    one.state,
                    one.job
                        .request()
                        .withPartitions(List.of(one.partition))
                        .withoutOption("array")
                        .withoutOption("hold"),
                    zero + one.start,
                    one.share.nodes().toString())));
    waiting.forEach(
        (name, one) -> {
          JobRequest request = one.job.request();
          if (!one.tasks.isEmpty()) {
            String throttle = request.options().text("array", "").replaceFirst("^[^%]*", "");
            request =
                request.withOption(
                    "array",
                    one.tasks.stream().map(String::valueOf).collect(joining(",")) + throttle);
          }
          request =
              one.reason.startsWith("JobHeld")
                  ? request.withOption("hold", "")
                  : request.withoutOption("hold");
          all.add(detail(name, one.job, "PENDING", request, 0, ""));
        });
    return all;
  }

  private JobDetail detail(
      String id, Job job, String state, JobRequest request, long start, String nodes) {
    JobRequest plain = request.withoutOption("dependency").withoutOption("begin");
    if (start == 0 && request.options().has("begin")) {
      Instant begin =
          SlurmTimes.parse(
              request.options().text("begin", ""), Instant.ofEpochSecond(zero + job.submit()));
      plain = plain.withOption("begin", begin.toString().replace("Z", ""));
    }
    return new JobDetail(
        id,
        request.options().text("job-name", job.name()),
        job.user(),
        state,
        plain,
        start == 0 ? request.options().text("dependency", "") : "",
        zero + job.submit(),
        start,
        nodes);
  }

  List<EndedJob> endedSince(Instant time) {
    return runsSince(time)
        .map(
            run ->
                new EndedJob(
                    run.name(),
                    run.partition(),
                    run.state().name(),
                    (run.state() == JobState.FAILED ? run.job().exitCode() : 0) + ":0",
                    zero + run.submit(),
                    run.started() ? zero + run.start() : 0,
                    zero + run.end()))
        .toList();
  }

  Workload history(Instant since) {
    return Workload.of(
        runsSince(since)
            .filter(JobRun::started)
            .map(
                run ->
                    new Job(
                        run.name(),
                        run.submit(),
                        run.end() - run.start(),
                        run.job().user(),
                        run.job().request().withoutOption("array").withoutOption("dependency"),
                        run.job().exitCode(),
                        new Job.History(
                            run.submit(),
                            run.start(),
                            run.end(),
                            run.state().name(),
                            run.share().nodes().toString())))
            .toList());
  }

  private Stream<JobRun> runsSince(Instant time) {
    return ended.stream().filter(run -> zero + run.end() >= time.getEpochSecond());
  }
}
