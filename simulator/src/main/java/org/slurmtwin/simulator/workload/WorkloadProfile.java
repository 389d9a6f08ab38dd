package org.slurmtwin.simulator.workload;

import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;

/**
 * A workload in a few figures.
 *
 * @param cpuHours of all jobs and array tasks together
 * @param notModelled for each option that has no effect in a replay, the jobs that give it
 */
public record WorkloadProfile(
    long jobs,
    int users,
    long lastSubmit,
    long largestCpus,
    double meanRuntime,
    double cpuHours,
    long runningAtTimeZero,
    long waitingAtTimeZero,
    SortedMap<String, Long> notModelled) {

  public static WorkloadProfile of(Workload workload) {
    Set<String> users = new HashSet<>();
    SortedMap<String, Long> notModelled = new TreeMap<>();
    var runtimes = new LongSummaryStatistics();
    long lastSubmit = 0;
    long largest = 0;
    double cpuSeconds = 0;
    long early = 0;
    long running = 0;
    try (JobStream jobs = workload.open()) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        long cpus = job.request().resources().cpusAsked();
        int tasks =
            job.request().option("array").map(ArraySpec::parse).map(ArraySpec::size).orElse(1);
        users.add(job.user());
        job.request().notModelled().forEach(option -> notModelled.merge(option, 1L, Long::sum));
        runtimes.accept(job.runtime());
        lastSubmit = Math.max(lastSubmit, job.submit());
        largest = Math.max(largest, cpus);
        cpuSeconds += (double) cpus * tasks * job.runtime();
        early += job.submit() < 0 ? 1 : 0;
        running += job.history() != null && job.history().runningAtTimeZero() ? 1 : 0;
      }
    }
    return new WorkloadProfile(
        runtimes.getCount(),
        users.size(),
        lastSubmit,
        largest,
        runtimes.getAverage(),
        cpuSeconds / 3600,
        running,
        early - running,
        notModelled);
  }
}
