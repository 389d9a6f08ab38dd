package org.slurmtwin.simulator.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Works out fair-share usage at time 0 from sshare's, which shows the present.
 *
 * <p>Taken after a history's jobs ran, sshare's usage holds those very jobs, and a replay would
 * charge them again. So their charges are subtracted, and the decay since time 0 is undone. sshare
 * prints no date, so the usage itself has to show when it was taken.
 */
public final class OpeningUsage {
  private static final long NEVER = Job.History.NEVER;

  /**
   * Usage taken later can have decayed to this share of a history's charges, in over three
   * half-lives. A user with less was not yet charged when it was taken.
   */
  private static final double LEAST_LEFT = 0.1;

  /** The charges are estimates, so a remainder below this share of them is no usage. */
  private static final double TOLERANCE = 0.02;

  /**
   * Accounts whose usage is that of time 0.
   *
   * @param assumptions what was done to the usage, if anything
   */
  public record Result(Accounts accounts, List<String> assumptions) {}

  private final Accounts accounts;
  private final RecordedCharges charges;
  private final double decayPerSecond;
  private final Map<Association, Double> charged = new HashMap<>();
  private long exported;
  private double billingSeconds;
  private double cpuSeconds;

  private OpeningUsage(Accounts accounts, Cluster cluster) {
    this.accounts = accounts;
    this.charges = new RecordedCharges(cluster);
    long halfLife =
        cluster
            .settings()
            .time("PriorityDecayHalfLife")
            .map(TimeLimit::seconds)
            .orElse(7 * 86_400L);
    decayPerSecond = halfLife == 0 ? 0 : Math.log(2) / halfLife;
  }

  /**
   * Returns the accounts as they are unless their usage is sshare's and the jobs have a history.
   */
  public static Result of(Accounts accounts, Workload history, Cluster cluster) {
    if (!accounts.hasUndatedUsage() || !history.hasTrueStarts()) {
      return new Result(accounts, List.of());
    }
    var usage = new OpeningUsage(accounts, cluster);
    history.forEach(usage::noteLatestTime);
    history.forEach(usage::charge);
    return usage.result(cluster.cpus());
  }

  private void noteLatestTime(Job job) {
    Job.History past = job.history();
    if (past != null) {
      long latest = past.end() != NEVER ? past.end() : past.started() ? past.start() : job.submit();
      exported = Math.max(exported, latest);
    }
  }

  private void charge(Job job) {
    Job.History past = job.history();
    if (past == null || !past.started()) {
      return;
    }
    long from = Math.max(0, past.start());
    long to = Math.min(exported, past.start() + job.runtime());
    if (to <= from) {
      return;
    }
    RecordedCharges.Rate rate = charges.rate(job, past);
    Optional<Association> user =
        accounts.find(job.user(), job.request().options().text("account", ""), rate.partition());
    if (user.isEmpty()) {
      return;
    }
    String qos = job.request().option("qos").orElse(user.get().impliedQos());
    double seconds =
        decayPerSecond == 0 ? (double) (to - from) : (left(to) - left(from)) / decayPerSecond;
    double charge = seconds * rate.billing() * accounts.qos(qos).map(Qos::usageFactor).orElse(1.0);
    billingSeconds += charge;
    cpuSeconds += seconds * rate.cpus();
    for (Optional<Association> each = user;
        each.isPresent();
        each = accounts.account(each.get().parent())) {
      charged.merge(each.get(), charge, Double::sum);
    }
  }

  /** The share of a charge made at that time which is left at the export. */
  private double left(long time) {
    return Math.exp(-decayPerSecond * (double) (exported - time));
  }

  private Result result(long clusterCpus) {
    if (billingSeconds == 0) {
      return dated(Association::rawUsage);
    }
    // A small user proves nothing: Slurm charges a running job only every few minutes.
    Optional<Association> uncharged =
        accounts.associations().stream()
            .filter(each -> each.isUser() && charged(each) >= TOLERANCE * billingSeconds)
            .filter(each -> each.rawUsage() < LEAST_LEFT * charged(each))
            .findFirst();
    if (uncharged.isPresent()) {
      return dated(
          Association::rawUsage,
          "sshare's usage is taken as that of time 0: it lacks what the jobs of "
              + uncharged.get().user()
              + " used since");
    }
    double growth = growth(clusterCpus);
    return dated(
        each -> remainder(each) * growth,
        "sshare's usage is taken to date from the end of the history: what its jobs used after time 0 is subtracted");
  }

  /**
   * Returns the factor that undoes the decay. It also magnifies the charges of any jobs between the
   * export and sshare, so the total is held to the usage of a cluster that was always full.
   */
  private double growth(long clusterCpus) {
    Association root = accounts.associations().get(0);
    double remainders =
        accounts.associations().stream()
            .filter(Association::isUser)
            .mapToDouble(this::remainder)
            .sum();
    if (decayPerSecond == 0 || remainders == 0) {
      return 1;
    }
    double alwaysFull = clusterCpus * (billingSeconds / cpuSeconds) / decayPerSecond;
    return Math.min(1 / left(0), Math.max(root.rawUsage(), alwaysFull) / remainders);
  }

  private double charged(Association association) {
    return charged.getOrDefault(association, 0.0);
  }

  private double remainder(Association association) {
    double remainder = association.rawUsage() - charged(association);
    return remainder > TOLERANCE * charged(association) ? remainder : 0;
  }

  private Result dated(ToDoubleFunction<Association> usage, String... assumptions) {
    return new Result(accounts.withUsage(usage), List.of(assumptions));
  }
}
