package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.history.Rules;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.Workloads;
import org.slurmtwin.study.internal.Words;

/** What-ifs that change the jobs. */
final class JobParameters {
  private JobParameters() {}

  static void load(Draft draft, double factor) {
    draft.changeJobs(jobs -> factor == 1 ? jobs : Workloads.scale(jobs, factor, 1));
    draft.step("the load is multiplied by " + Words.exact(factor));
  }

  static void rules(Draft draft, String file) {
    if (!file.equalsIgnoreCase("none")) {
      draft.changeJobs(Rules.read(Path.of(file))::applyTo);
      draft.step("the jobs are rewritten by the rules in " + file);
    }
  }

  /**
   * Cuts a request of each job down to its use times a factor.
   *
   * @param whose empty for all jobs, or a kind and a name such as {@code user.ann}
   */
  static void rightSize(Draft draft, RequestPart request, String whose, String value) {
    double factor = Numbers.factor(value);
    checkArgument(
        factor >= 1,
        "less than %s would kill the job or slow it; give a factor of 1 or more",
        request.use);
    String[] parts = whose.split("\\.", 2);
    checkArgument(
        whose.isEmpty() || (parts.length == 2 && parts[0].matches("user|account|partition|qos")),
        "this names no jobs; write %s, or %s.user.NAME with user, account, partition or qos",
        request.key,
        request.key);
    Cluster cluster = draft.cluster();
    Optional<Accounts> accounts = draft.accounts();
    Predicate<Job> chosen =
        whose.isEmpty() ? job -> true : job -> belongs(job, parts[0], parts[1], cluster, accounts);
    if (!whose.isEmpty()) {
      checkArgument(
          anyMatch(draft.base().workload(), chosen),
          "no job has the %s %s; check the name",
          parts[0],
          parts[1]);
    }
    var sizing = new RightSizing(cluster);
    checkArgument(
        request == RequestPart.TIME_LIMITS
            || anyMatch(draft.base().workload(), job -> sizing.fit(job, request).isPresent()),
        "the history does not say what jobs used; export it without -X, with TotalCPU, MaxRSS and NTasks");
    draft.changeJobs(
        jobs ->
            Workloads.rewrite(
                jobs,
                "",
                job -> Optional.of(chosen.test(job) ? sizing.cut(job, request, factor) : job)));
    draft.step(
        request.label
            + (whose.isEmpty() ? "" : " of the " + parts[0] + " " + parts[1])
            + " are at most "
            + Words.exact(factor)
            + " times "
            + request.use);
  }

  private static boolean anyMatch(Workload workload, Predicate<Job> test) {
    try (JobStream jobs = workload.open()) {
      Job job = jobs.next();
      while (job != null && !test.test(job)) {
        job = jobs.next();
      }
      return job != null;
    }
  }

  /** A job that names no account, partition or QOS has the default one. */
  private static boolean belongs(
      Job job, String kind, String name, Cluster cluster, Optional<Accounts> accounts) {
    List<String> partitions = partitionsOf(job, cluster).map(Partition::name).toList();
    Optional<Association> own =
        accounts.flatMap(
            all ->
                all.find(
                    job.user(),
                    job.request().option("account").orElse(""),
                    partitions.isEmpty() ? "" : partitions.get(0)));
    return switch (kind) {
      case "user" -> job.user().equals(name);
      case "partition" -> partitions.contains(name);
      default ->
          job.request()
              .option(kind)
              .or(
                  () ->
                      own.map(kind.equals("qos") ? Association::impliedQos : Association::account))
              .filter(name::equalsIgnoreCase)
              .isPresent();
    };
  }

  static Stream<Partition> partitionsOf(Job job, Cluster cluster) {
    return job.request().partitions().isEmpty()
        ? cluster.defaultPartition().stream()
        : job.request().partitions().stream().flatMap(name -> cluster.partition(name).stream());
  }
}
