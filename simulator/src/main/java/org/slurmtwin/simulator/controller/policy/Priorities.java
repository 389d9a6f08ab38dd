package org.slurmtwin.simulator.controller.policy;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.state.JobOptions;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SiteFactor;

/** priority/basic and priority/multifactor. */
public final class Priorities {
  private final PriorityConfig config;
  private final Plugins plugins;
  private final Tres tres;
  private final boolean qosOrdersQueue;
  private final double qosUnit;
  private final double associationUnit;
  private final double largestJobFactor;
  private final double allCpus;
  private final double allNodes;
  private final boolean accrueAlways;

  /** Ages are as of this second. */
  private long lastCalculation;

  public Priorities(
      PriorityConfig config,
      Plugins plugins,
      PreemptConfig preempt,
      Cluster cluster,
      Partitions partitions,
      Accounts accounts,
      Tres tres) {
    this.config = config;
    this.plugins = plugins;
    this.tres = tres;
    qosOrdersQueue = preempt.qosOrdersQueue();
    qosUnit =
        config.qosWeight()
            / scale(
                config,
                PriorityConfig.Flag.NO_NORMAL_QOS,
                accounts.qos().stream().mapToLong(Qos::priority));
    associationUnit =
        config.assocWeight()
            / scale(
                config,
                PriorityConfig.Flag.NO_NORMAL_ASSOC,
                accounts.associations().stream().mapToLong(Association::priority));
    largestJobFactor =
        scale(
            config,
            PriorityConfig.Flag.NO_NORMAL_PART,
            partitions.all().stream().mapToLong(partition -> partition.jobFactor));
    allCpus = (double) Math.max(1, cluster.cpus());
    allNodes = Math.max(1, cluster.nodes().size());
    accrueAlways = config.has(PriorityConfig.Flag.ACCRUE_ALWAYS);
  }

  /** What a factor is divided by. */
  private static double scale(PriorityConfig config, PriorityConfig.Flag off, LongStream values) {
    return config.normalizes(off) ? (double) Math.max(1, values.max().orElse(1)) : 1;
  }

  /** Sets the place of an entry that is about to join the queue. */
  public void assign(JobQueueEntry entry) {
    entry.precedence = (entry.reservation.isEmpty() ? 0 : 1 << 16) | entry.partition.tier;
    if (qosOrdersQueue && entry.limits != null && !entry.limits.qos.preempts().isEmpty()) {
      entry.precedence |= (entry.limits.qos.priority() + 1) << 17;
    }
    updateSteadyFactors(entry);
    updatePriority(entry);
  }

  /** Works out every queued job's priority again. */
  void recalculate(long now, JobQueue queue) {
    lastCalculation = now;
    if (config.ageWeight() > 0
        || config.sizeWeight() > 0
        || config.fairShareWeight() > 0
        || plugins.siteFactor().isPresent()) {
      queue.reprioritize(this::updatePriority);
    }
  }

  /** The entry's priority follows only at the next recalculation. */
  void updateSteadyFactors(JobQueueEntry entry) {
    if (!config.multifactor()) {
      return;
    }
    LimitContext limits = entry.limits;
    entry.steadyFactors =
        (limits == null
                ? 0
                : qosUnit * limits.qos.priority()
                    + associationUnit * limits.association.config.priority())
            + tres.weigh(
                config.tresWeights(), entry, config.normalizes(PriorityConfig.Flag.NO_NORMAL_TRES))
            + config.sizeWeight() * size(entry)
            + config.partitionWeight() * (entry.partition.jobFactor / largestJobFactor);
  }

  private void updatePriority(JobQueueEntry entry) {
    boolean weighed = config.multifactor() && entry.job.options.priority() <= 0;
    entry.priority = priority(entry.job, weighed ? sumOfFactors(entry) : 0);
  }

  private long priority(JobRecord job, double sumOfFactors) {
    JobOptions options = job.options;
    if (options.priority() > 0) {
      return options.priority();
    }
    return config.multifactor()
        ? Math.max(1, (long) (sumOfFactors - options.nice()))
        : job.status.basicPriority - options.nice();
  }

  private double sumOfFactors(JobQueueEntry entry) {
    return ageTerm(entry) + fairShareTerm(entry) + entry.steadyFactors + siteFactor(entry);
  }

  private double ageTerm(JobQueueEntry entry) {
    SavedJobState status = entry.job.status;
    long age = lastCalculation - (accrueAlways ? status.submit : status.ageSince);
    return config.ageWeight() * Math.min(1, Math.max(0, age) / (double) config.maxAge());
  }

  private double fairShareTerm(JobQueueEntry entry) {
    return entry.limits == null
        ? 0
        : config.fairShareWeight() * entry.limits.association.fairShare();
  }

  /** What sprio shows of an entry. */
  public PriorityFactors factorsOf(JobQueueEntry entry) {
    LimitContext limits = entry.limits;
    return new PriorityFactors(
        ageTerm(entry),
        limits == null ? 0 : associationUnit * limits.association.config.priority(),
        config.fairShareWeight() == 0 ? 0 : fairShareTerm(entry),
        config.sizeWeight() * size(entry),
        config.partitionWeight() * (entry.partition.jobFactor / largestJobFactor),
        limits == null ? 0 : qosUnit * limits.qos.priority(),
        tres.weigh(
            config.tresWeights(), entry, config.normalizes(PriorityConfig.Flag.NO_NORMAL_TRES)),
        siteFactor(entry));
  }

  /** The TRES factor's term for each resource that has a weight. */
  public Map<String, Double> tresTermsOf(JobQueueEntry entry) {
    boolean normalized = config.normalizes(PriorityConfig.Flag.NO_NORMAL_TRES);
    Map<String, Double> terms = new TreeMap<>(config.tresWeights());
    terms.replaceAll((name, weight) -> tres.weigh(Map.of(name, weight), entry, normalized));
    return terms;
  }

  /** An entry's priority, or the one that it would have if it joined the queue now. */
  public long priorityOf(JobQueueEntry entry) {
    return entry.priority > 0 ? entry.priority : priority(entry.job, factorsOf(entry).sum());
  }

  /** What is shown of a job that cannot start in its partition. It has no age or size there. */
  public PriorityFactors factorsOfBarred(PartitionRecord partition, @Nullable LimitContext limits) {
    return new PriorityFactors(
        0,
        limits == null ? 0 : associationUnit * limits.association.config.priority(),
        limits == null || config.fairShareWeight() == 0
            ? 0
            : config.fairShareWeight() * limits.association.fairShare(),
        0,
        config.partitionWeight() * (partition.jobFactor / largestJobFactor),
        limits == null ? 0 : qosUnit * limits.qos.priority(),
        0,
        0);
  }

  public long priorityOfBarred(
      JobRecord job, PartitionRecord partition, @Nullable LimitContext limits) {
    return priority(job, factorsOfBarred(partition, limits).sum());
  }

  private int siteFactor(JobQueueEntry entry) {
    SiteFactor factor = plugins.siteFactor().orElse(null);
    if (factor == null) {
      return 0;
    }
    var waited = Duration.ofSeconds(Math.max(0, lastCalculation - entry.job.status.submit));
    return factor.points(entry.job.job, entry.partition.name(), waited);
  }

  private double size(JobQueueEntry entry) {
    double cpus =
        (double) (entry.job.plannedCpus > 0 ? entry.job.plannedCpus : entry.request.askedCpus());
    double nodes = entry.request.minNodes();
    double size =
        config.has(PriorityConfig.Flag.SMALL_RELATIVE_TO_TIME)
            ? Math.max(cpus, nodes * allCpus / allNodes)
                / (Math.max(1, entry.limit) / 60.0)
                / allCpus
            : (nodes / allNodes + cpus / allCpus) / 2;
    return Math.max(0, Math.min(1, config.favorSmall() ? 1 - size : size));
  }
}
