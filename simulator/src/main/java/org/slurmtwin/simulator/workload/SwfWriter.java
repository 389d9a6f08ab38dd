package org.slurmtwin.simulator.workload;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

/** Writes the Standard Workload Format, with a line for each task of an array. */
final class SwfWriter {
  private static final int UNKNOWN = -1;

  private final Map<String, Map<String, Integer>> numbers = new HashMap<>();
  private final boolean trueStarts;
  private long count;

  private SwfWriter(boolean trueStarts) {
    this.trueStarts = trueStarts;
  }

  static void write(Workload workload, Writer out) throws IOException {
    var writer = new SwfWriter(workload.hasTrueStarts());
    try (JobStream jobs = workload.open()) {
      Job job = jobs.next();
      long zero = job == null ? 0 : Math.min(0, job.submit()); // SWF has no negative times
      out.write("; Version: 2.2\n");
      if (workload.start().isPresent()) {
        out.write("; UnixStartTime: " + (workload.start().get().getEpochSecond() + zero) + "\n");
      }
      if (workload.processors().isPresent()) {
        out.write("; MaxProcs: " + workload.processors().getAsInt() + "\n");
      }
      for (; job != null; job = jobs.next()) {
        int tasks =
            job.request().option("array").map(ArraySpec::parse).map(ArraySpec::size).orElse(1);
        for (int task = 0; task < tasks; task++) {
          out.write(Longs.join(" ", writer.fields(job.shifted(-zero))) + "\n");
        }
      }
    }
  }

  private long[] fields(Job job) {
    JobRequest request = job.request();
    Job.History history = trueStarts ? job.history() : null;
    TimeLimit limit = request.timeLimit();
    long cpus = request.components().stream().mapToLong(each -> each.resources().cpusAsked()).sum();
    return new long[] {
      ++count,
      job.submit(),
      history != null && history.started() ? history.start() - job.submit() : UNKNOWN,
      job.runtime(),
      cpus,
      UNKNOWN,
      UNKNOWN,
      cpus,
      limit == null || limit.isUnlimited() ? UNKNOWN : limit.seconds(),
      UNKNOWN,
      status(job),
      number("user", job.user()),
      number("group", request.options().text("account", "")),
      UNKNOWN,
      number("queue", request.options().text("qos", "")),
      number("partition", String.join(",", request.partitions())),
      UNKNOWN,
      UNKNOWN
    };
  }

  private static int status(Job job) {
    return switch (job.history() == null ? "" : job.history().state()) {
      case "", "COMPLETED" -> job.exitCode() == 0 ? 1 : 0;
      case "CANCELLED" -> 5;
      case "PENDING", "RUNNING", "SUSPENDED" -> UNKNOWN;
      default -> 0;
    };
  }

  private int number(String kind, String name) {
    Map<String, Integer> known = numbers.computeIfAbsent(kind, key -> new HashMap<>());
    int next = known.size() + 1;
    return name.isEmpty() ? UNKNOWN : known.computeIfAbsent(name, key -> next);
  }
}
