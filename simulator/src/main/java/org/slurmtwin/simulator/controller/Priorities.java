package org.slurmtwin.simulator.controller;

import java.util.Map;
import java.util.stream.LongStream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.model.internal.Behavior;

/** priority/basic and priority/multifactor. */
final class Priorities {
  private final Context context;
  private final boolean multifactor;
  private final double ageWeight;
  private final double fairShareWeight;
  private final double qosUnit;
  private final double associationUnit;
  private final Tres tres;
  private final Map<String, Double> tresWeights;
  private final boolean normalTres;
  private final boolean byQosPreemption;
  private final double sizeWeight;
  private final double partitionWeight;
  private final double maxAge;
  private final boolean favorSmall;
  private final boolean relativeToTime;
  private final boolean accrueAlways;
  private final double largestJobFactor;
  private final boolean roundsToCores;
  private final double allCpus;
  private final double allNodes;
  private long lastCalculation;

  Priorities(Context context, Accounting accounting) {
    this.context = context;
    Settings settings = context.settings();
    Settings flags = settings.options("PriorityFlags");
    multifactor = isMultifactor(context.cluster());
    tres = accounting.tres;
    Accounts accounts = context.store().books.accounts;
    // Without slurmdbd, Slurm ignores age as well as what the database would hold.
    ageWeight = accounting.isEnabled() ? weight("Age") : 0;
    fairShareWeight = accounting.isEnabled() ? weight("Fairshare") : 0;
    qosUnit = weight("QOS") / scale(flags, "QOS", accounts.qos().stream().mapToLong(Qos::priority));
    associationUnit =
        weight("Assoc")
            / scale(
                flags, "ASSOC", accounts.associations().stream().mapToLong(Association::priority));
    tresWeights = Tres.weights(multifactor ? settings.text("PriorityWeightTRES", "") : "");
    normalTres = !flags.has("NO_NORMAL_TRES") && !flags.has("NO_NORMAL_ALL");
    byQosPreemption = settings.text("PreemptType", "").endsWith("qos");
    sizeWeight = weight("JobSize");
    partitionWeight = weight("Partition");
    maxAge =
        Math.max(1, settings.time("PriorityMaxAge").map(TimeLimit::seconds).orElse(7 * 86_400L));
    favorSmall = settings.isYes("PriorityFavorSmall");
    relativeToTime = flags.has("SMALL_RELATIVE_TO_TIME");
    accrueAlways = flags.has("ACCRUE_ALWAYS");
    largestJobFactor =
        scale(
            flags,
            "PART",
            context.cluster().partitions().stream().mapToLong(Priorities::jobFactor));
    roundsToCores =
        sizeWeight > 0
            && (settings.options("SelectTypeParameters").values().keySet().stream()
                    .anyMatch(word -> word.startsWith("CR_SOCKET"))
                || context.cluster().nodes().stream()
                    .anyMatch(node -> node.spec().geometry().threadsPerCore() > 1));
    allCpus = Math.max(1, context.cluster().cpus());
    allNodes = Math.max(1, context.cluster().nodes().size());
  }

  static boolean isMultifactor(Cluster cluster) {
    String fallback =
        cluster.version().has(Behavior.MODERN_DEFAULT_PLUGINS) ? "multifactor" : "basic";
    return cluster.settings().text("PriorityType", fallback).endsWith("multifactor");
  }

  /** What a factor is divided by: its largest value, unless a NO_NORMAL flag says otherwise. */
  private static double scale(Settings flags, String factor, LongStream values) {
    return flags.has("NO_NORMAL_" + factor) || flags.has("NO_NORMAL_ALL")
        ? 1
        : Math.max(1, values.max().orElse(1));
  }

  private double weight(String factor) {
    return multifactor ? (double) context.settings().number("PriorityWeight" + factor, 0) : 0;
  }

  /** Whether a recalculation can change a priority. */
  boolean drift() {
    return ageWeight > 0 || sizeWeight > 0 || fairShareWeight > 0;
  }

  /**
   * Whether the job's size may still change by being planned: it may get more CPUs than it asks
   * for.
   */
  boolean awaitsPlanning(Entry entry) {
    if (sizeWeight == 0 || entry.task.plannedCpus > 0) {
      return false;
    }
    Resources asked = entry.task.status.request.resources();
    boolean exact =
        !roundsToCores
            && !entry.demand.wholeNodes()
            && asked.gres().isEmpty()
            && (asked.tasks() > 0 || asked.maxNodes() == asked.minNodes());
    return !exact;
  }

  void recalculate() {
    lastCalculation = context.now();
  }

  /** Sets an entry's place in the order, as of the last recalculation. */
  void assign(Entry entry) {
    Task task = entry.task;
    entry.precedence = (task.terms.reservation().isEmpty() ? 0 : 1 << 16) | entry.partition.tier;
    if (byQosPreemption && entry.standing != null && !entry.standing.qos.preempts().isEmpty()) {
      entry.precedence |= (entry.standing.qos.priority() + 1) << 17;
    }
    if (task.terms.priority() > 0) {
      entry.priority = task.terms.priority();
    } else if (multifactor) {
      entry.priority = Math.max(1, (long) (sumOfFactors(entry) - task.terms.nice()));
    } else {
      entry.priority = task.status.ticket - task.terms.nice();
    }
  }

  private double sumOfFactors(Entry entry) {
    Status status = entry.task.status;
    if (entry.steadyFactorsFor != entry.task.plannedCpus) {
      entry.steadyFactorsFor = entry.task.plannedCpus;
      entry.steadyFactors = steadyFactors(entry);
    }
    long age = lastCalculation - (accrueAlways ? status.submit : status.eligible);
    double fairShare = entry.standing == null ? 0 : entry.standing.member.factor;
    return ageWeight * Math.min(1, Math.max(0, age) / maxAge)
        + fairShareWeight * fairShare
        + entry.steadyFactors;
  }

  /** All but age and fair share. */
  private double steadyFactors(Entry entry) {
    Standing standing = entry.standing;
    return (standing == null
            ? 0
            : qosUnit * standing.qos.priority()
                + associationUnit * standing.member.config.priority())
        + (tresWeights.isEmpty() ? 0 : resources(entry))
        + (sizeWeight == 0 ? 0 : sizeWeight * size(entry))
        + (partitionWeight == 0
            ? 0
            : partitionWeight * (jobFactor(entry.partition.config) / largestJobFactor));
  }

  private double resources(Entry entry) {
    double sum = 0;
    for (Map.Entry<String, Double> weight : tresWeights.entrySet()) {
      double total = normalTres ? tres.total(entry.partition).getOrDefault(weight.getKey(), 0L) : 1;
      sum +=
          total == 0
              ? 0
              : weight.getValue() * tres.expected(entry).getOrDefault(weight.getKey(), 0L) / total;
    }
    return sum;
  }

  private double size(Entry entry) {
    double cpus = entry.task.plannedCpus > 0 ? entry.task.plannedCpus : entry.demand.askedCpus();
    double nodes = entry.demand.minNodes();
    double size =
        relativeToTime
            ? Math.max(cpus, nodes * allCpus / allNodes) / (entry.limit / 60.0) / allCpus
            : (nodes / allNodes + cpus / allCpus) / 2;
    return Math.max(0, Math.min(1, favorSmall ? 1 - size : size));
  }

  private static long jobFactor(Partition partition) {
    return partition.settings().number("PriorityJobFactor", 1);
  }
}
