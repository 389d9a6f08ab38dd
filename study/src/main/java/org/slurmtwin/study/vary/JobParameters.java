package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.history.Rules;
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
   * Gives each job a time limit of its run time times a factor, unless it has a shorter one.
   *
   * @param whose empty for all jobs, or a kind and a name such as {@code user.ann}
   */
  static void timeLimits(Draft draft, String whose, String value) {
    double factor = Numbers.factor(value);
    checkArgument(
        factor >= 1, "a limit below the run time would kill the job; give a factor of 1 or more");
    String[] parts = whose.split("\\.", 2);
    checkArgument(
        whose.isEmpty() || (parts.length == 2 && parts[0].matches("user|account|partition|qos")),
        "this names no jobs; write time_limits, or time_limits.user.NAME with user, account, partition or qos");
    Cluster cluster = draft.cluster();
    Optional<Accounts> accounts = draft.accounts();
    Predicate<Job> chosen =
        whose.isEmpty() ? job -> true : job -> belongs(job, parts[0], parts[1], cluster, accounts);
    if (!whose.isEmpty()) {
      checkArgument(
          Workloads.filter(draft.base().workload(), chosen).size() > 0,
          "no job has the %s %s; check the name",
          parts[0],
          parts[1]);
    }
    draft.changeJobs(
        jobs ->
            Workloads.rewrite(
                jobs,
                "",
                job -> Optional.of(chosen.test(job) ? tightened(job, factor, cluster) : job)));
    draft.step(
        "time limits"
            + (whose.isEmpty() ? "" : " of the " + parts[0] + " " + parts[1])
            + " are at most "
            + Words.exact(factor)
            + " times the run time");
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

  private static Stream<Partition> partitionsOf(Job job, Cluster cluster) {
    return job.request().partitions().isEmpty()
        ? cluster.defaultPartition().stream()
        : job.request().partitions().stream().flatMap(name -> cluster.partition(name).stream());
  }

  private static Job tightened(Job job, double factor, Cluster cluster) {
    Job.History past = job.history();
    if ((past != null && !past.started()) || job.request().options().has("time-min")) {
      return job; // its run time is not known, or its limit is Slurm's to choose
    }
    TimeLimit today =
        Optional.ofNullable(job.request().timeLimit())
            .or(
                () ->
                    partitionsOf(job, cluster)
                        .map(one -> one.defaultTime().orElse(one.maxTime()))
                        .min(Comparator.naturalOrder()))
            .orElse(TimeLimit.UNLIMITED);
    // A job that ends in the very second of its limit may be taken for a time-out.
    TimeLimit limit =
        new TimeLimit((long) Math.ceil(job.runtime() * factor) + 1).roundedUpToMinutes();
    return today.exceeds(limit)
        ? job.withRequest(
            job.request()
                .mapComponents(
                    part ->
                        new JobRequest(
                            part.resources(),
                            part.partitions(),
                            limit,
                            part.options(),
                            part.notModelled())))
        : job;
  }
}
