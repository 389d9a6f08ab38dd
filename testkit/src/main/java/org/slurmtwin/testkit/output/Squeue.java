package org.slurmtwin.testkit.output;

import java.util.Comparator;
import java.util.List;
import org.slurmtwin.testkit.output.Format.Field;

/** {@code squeue}. Jobs of one partition and state are in order of id, not of priority. */
final class Squeue {
  static final String OPTIONS =
      "a/all h/noheader l/long r/array o/format= O/Format= j/jobs= n/name= p/partition= t/states= u/user= w/nodelist= A/account=";

  private Squeue() {}

  static Output run(Options options, List<JobRow> jobs, long now) {
    List<JobRow> shown = jobs.stream().filter(job -> isShown(job, options)).toList();
    boolean oneJob = options.get("jobs").filter(ids -> !ids.contains(",")).isPresent();
    if (oneJob && jobs.stream().noneMatch(job -> job.isNamedBy(options, "jobs"))) {
      return Output.failure("slurm_load_jobs error: Invalid job id specified");
    }
    boolean header = !options.has("noheader");
    String usual =
        "%.18i %.9P %.8j %.8u "
            + (options.has("long") ? "%.8T %.10M %.9l" : "%.2t %.10M")
            + " %.6D %R";
    List<JobRow> rows =
        (options.has("array") ? shown : JobRow.folded(shown))
            .stream()
                .sorted(Comparator.comparing(JobRow::partition).thenComparing(JobRow::code))
                .toList();
    return Output.ok(
        (header && options.has("long") ? Words.title(now) : "")
            + Format.of(options, usual, fields(now)).print(rows, header));
  }

  private static boolean isShown(JobRow job, Options options) {
    return (options.has("states")
            ? options.admits("states", "all", job.code(), job.state().name())
            : !job.state().hasEnded())
        && job.isNamedBy(options, "jobs")
        && options.admits("name", job.job().name())
        && options.admits("partition", job.partition().split(",", -1))
        && options.admits("user", job.job().user())
        && options.admits("account", job.option("account", ""))
        && options.admitsAnyOf("nodelist", job.status().nodes());
  }

  private static List<Field<JobRow>> fields(long now) {
    return List.of(
        new Field<>("i", "jobarrayid", "JOBID", JobRow::id),
        new Field<>("A", "jobid", "JOBID", JobRow::rawId),
        new Field<>("F", "arrayjobid", "ARRAY_JOB_ID", it -> it.status().id()),
        new Field<>(
            "K",
            "arraytaskid",
            "ARRAY_TASK_ID",
            it -> it.task().isEmpty() ? "N/A" : it.task().replaceAll("[\\[\\]]", "")),
        new Field<>("P", "partition", "PARTITION", JobRow::partition),
        new Field<>("j", "name", "NAME", it -> it.job().name()),
        new Field<>("u", "username", "USER", it -> it.job().user()),
        new Field<>("a", "account", "ACCOUNT", it -> it.option("account", "(null)")),
        new Field<>("q", "qos", "QOS", it -> it.option("qos", "(null)")),
        new Field<>("t", "statecompact", "ST", JobRow::code),
        new Field<>("T", "state", "STATE", JobRow::state),
        new Field<>("M", "timeused", "TIME", it -> Words.shortSpan(it.elapsed(now))),
        new Field<>("l", "timelimit", "TIME_LIMIT", it -> Words.shortSpan(it.limit().seconds())),
        new Field<>(
            "L",
            "timeleft",
            "TIME_LEFT",
            it ->
                it.limit().isUnlimited()
                    ? "UNLIMITED"
                    : Words.shortSpan(Math.max(0, it.limit().seconds() - it.elapsed(now)))),
        new Field<>("D", "numnodes", "NODES", JobRow::nodeCount),
        new Field<>("C", "numcpus", "CPUS", JobRow::cpus),
        new Field<>("N", "nodelist", "NODELIST", it -> it.status().nodes()),
        new Field<>("r", "reason", "REASON", JobRow::reason),
        new Field<>(
            "R",
            "reasonlist",
            "NODELIST(REASON)",
            it ->
                it.hasNodes() && it.reason().equals("None")
                    ? it.status().nodes()
                    : "(" + it.reason() + ")"),
        new Field<>("V", "submittime", "SUBMIT_TIME", it -> Words.stamp(it.submit(), "N/A")),
        new Field<>("S", "starttime", "START_TIME", it -> Words.stamp(it.start(), "N/A")),
        new Field<>("e", "endtime", "END_TIME", it -> Words.stamp(it.expectedEnd(), "N/A")));
  }
}
