package org.slurmtwin.study.waste;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.vary.RequestPart;
import org.slurmtwin.study.vary.RightSizing;

/** How much of one kind of request the jobs left unused, in all and by user. */
final class Unused {
  /** Backfill takes a job without a limit to run for this long. */
  private static final double YEAR = 365 * 86_400;

  final RequestPart request;
  private final Map<String, Double> byUser = new TreeMap<>();
  private long jobs;
  private double asked;
  private double unused;

  private Unused(RequestPart request) {
    this.request = request;
  }

  /** Returns one for each kind of request whose use the jobs' records tell. */
  static List<Unused> in(Scenario scenario) {
    var sizing = new RightSizing(scenario.cluster());
    List<Unused> all = Stream.of(RequestPart.values()).map(Unused::new).toList();
    scenario
        .workload()
        .forEach(
            job -> {
              for (Unused one : all) {
                sizing.fit(job, one.request).ifPresent(fit -> one.add(job, fit));
              }
            });
    return all.stream().filter(one -> one.asked > 0).toList();
  }

  /** A limit is weighed by the job's CPUs, and memory and CPUs by its run time. */
  private void add(Job job, RightSizing.Fit fit) {
    int tasks = job.request().option("array").map(spec -> ArraySpec.parse(spec).size()).orElse(1);
    boolean isLimit = request == RequestPart.TIME_LIMITS;
    double weight =
        (double) tasks * (isLimit ? job.request().resources().cpusAsked() : job.runtime());
    double amount = isLimit ? Math.min(YEAR, fit.asked()) : fit.asked();
    double spare = weight * Math.max(0, amount - fit.used());
    jobs += tasks;
    asked += weight * amount;
    unused += spare;
    byUser.merge(job.user(), spare, Double::sum);
  }

  /** The jobs whose use is known. */
  long jobs() {
    return jobs;
  }

  double usedShare() {
    return 1 - unused / asked;
  }

  /** The user's part of all that was left unused. */
  double shareOf(String user) {
    return unused == 0 ? 0 : byUser.getOrDefault(user, 0.0) / unused;
  }

  /** Returns the users with the largest parts, summed over the kinds. None if there is only one. */
  static List<String> largestUsers(List<Unused> kinds, int most) {
    Map<String, Double> sums = new TreeMap<>();
    for (Unused kind : kinds) {
      kind.byUser.keySet().forEach(user -> sums.merge(user, kind.shareOf(user), Double::sum));
    }
    return sums.entrySet().stream()
        .filter(sum -> sums.size() > 1 && sum.getValue() > 0)
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }
}
