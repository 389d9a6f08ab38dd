package org.slurmtwin.simulator.result;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The figures of some of a run's jobs, such as those of one account. Times are seconds. Over the
 * groups of one {@link GroupKind}, the counts and hours add up to those of the whole run.
 *
 * @param name empty for the jobs that have no account, QOS or GPU
 * @param neverStarted those that were accepted, but were cancelled or still pending before they ran
 * @param started those that the waits cover; with none, the waits are 0
 * @param ended of these, those that ended within the run, which turnaround and slowdown cover
 * @param meanTurnaround a job's wait plus the time for which it ran, over all its runs
 * @param meanBoundedSlowdown a job's turnaround over its last run's time, that time taken as at
 *     least 10 s and the result as at least 1
 * @param cpuHours useful work, as is {@code gpuHours}
 * @param deliveredShare its part of all useful work, weighted by TRESBillingWeights
 * @param owedShare for an account or a user, the part that the tree of fair shares gives it among
 *     those who had jobs; empty for other groups, and without accounts
 */
public record Group(
    String name,
    long jobs,
    long completed,
    long rejected,
    long neverStarted,
    long started,
    double meanWait,
    long p50Wait,
    long p95Wait,
    long maxWait,
    long ended,
    double meanTurnaround,
    double meanBoundedSlowdown,
    double cpuHours,
    double gpuHours,
    double deliveredShare,
    OptionalDouble owedShare) {
  /** A plain ObjectMapper takes no OptionalDouble. */
  @JsonProperty("owedShare")
  @Nullable Double owedShareOrNull() {
    return owedShare.isPresent() ? owedShare.getAsDouble() : null;
  }

  @JsonCreator
  static Group fromJson(
      @JsonProperty("name") String name,
      @JsonProperty("jobs") long jobs,
      @JsonProperty("completed") long completed,
      @JsonProperty("rejected") long rejected,
      @JsonProperty("neverStarted") long neverStarted,
      @JsonProperty("started") long started,
      @JsonProperty("meanWait") double meanWait,
      @JsonProperty("p50Wait") long p50Wait,
      @JsonProperty("p95Wait") long p95Wait,
      @JsonProperty("maxWait") long maxWait,
      @JsonProperty("ended") long ended,
      @JsonProperty("meanTurnaround") double meanTurnaround,
      @JsonProperty("meanBoundedSlowdown") double meanBoundedSlowdown,
      @JsonProperty("cpuHours") double cpuHours,
      @JsonProperty("gpuHours") double gpuHours,
      @JsonProperty("deliveredShare") double deliveredShare,
      @JsonProperty("owedShare") @Nullable Double owedShare) {
    return new Group(
        name,
        jobs,
        completed,
        rejected,
        neverStarted,
        started,
        meanWait,
        p50Wait,
        p95Wait,
        maxWait,
        ended,
        meanTurnaround,
        meanBoundedSlowdown,
        cpuHours,
        gpuHours,
        deliveredShare,
        owedShare == null ? OptionalDouble.empty() : OptionalDouble.of(owedShare));
  }
}
