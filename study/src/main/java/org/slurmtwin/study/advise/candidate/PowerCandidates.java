package org.slurmtwin.study.advise.candidate;

import com.google.common.collect.ImmutableMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.PodSet;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.internal.AlwaysOn;
import org.slurmtwin.study.advise.candidate.Candidate.Area;
import org.slurmtwin.study.internal.Words;

/** When cloud nodes start and stop, and how they are paid for. */
final class PowerCandidates {
  private static final List<Long> SUSPEND_TIMES = List.of(60L, 300L, 600L, 1800L, 3600L);
  private static final int MOST_ARRAYS = 4;

  private PowerCandidates() {}

  static void add(Candidates all, Scenario scenario, Symptoms symptoms) {
    Cluster cluster = scenario.cluster();
    Settings conf = cluster.settings();
    scenario.cloud().pods().stream().limit(MOST_ARRAYS).forEach(set -> pods(all, set));
    if (!conf.has("ResumeProgram")) {
      return;
    }
    Set<Long> today =
        Set.copyOf(Precedence.ofEachNode(cluster, "SuspendTime", Settings.INFINITE).values());
    for (long seconds : SUSPEND_TIMES) {
      if (!today.equals(Set.of(seconds))) {
        all.add(
            Area.POWER,
            "SuspendTime",
            seconds,
            "SuspendTime weighs the cost of idle nodes against the wait for a boot.");
      }
    }
    for (Map.Entry<String, Long> rate :
        ImmutableMap.of("ResumeRate", 300L, "SuspendRate", 60L).entrySet()) {
      long set = conf.number(rate.getKey(), 0);
      if (set > 0 && set < rate.getValue()) {
        all.add(
            Area.POWER,
            rate.getKey(),
            rate.getValue(),
            rate.getKey()
                + " lets only "
                + Words.count(set, "node")
                + " through in a minute; this is Slurm's default.");
      }
    }
    if (largest(cluster, "SuspendTimeout") > 120) {
      all.add(
          Area.POWER,
          "SuspendTimeout",
          120,
          "A suspended node cannot be resumed until SuspendTimeout is over. It must still cover the deletion of a VM.");
    }
    if (symptoms.hasFailedBoots) {
      long timeout = largest(cluster, "ResumeTimeout");
      for (long other : new TreeSet<>(List.of(2 * timeout, 900L, 1800L))) {
        all.add(
            Area.POWER,
            "ResumeTimeout",
            other,
            "Some boots fail or are given up on. ResumeTimeout decides how long their jobs wait for that.");
      }
    }
    for (String option : List.of("power_save_interval", "power_save_min_interval")) {
      if (conf.options("SlurmctldParameters").has(option)) {
        all.add(Area.POWER, option, "no", option + " delays every boot and suspension.");
      }
    }
    scenario.cloud().arrays().stream()
        .sorted(
            Comparator.comparingDouble(
                array -> -Symptoms.sum(symptoms.cpuSecondsByNode, array.nodes())))
        .limit(MOST_ARRAYS)
        .forEach(array -> purchasing(all, cluster, array, symptoms));
  }

  private static void pods(Candidates all, PodSet set) {
    for (long seconds : SUSPEND_TIMES) {
      if (seconds != set.idle().toSeconds()) {
        all.add(
            Area.POWER,
            "pods." + set.name() + ".idle",
            seconds,
            "The idle time weighs the cost of idle pods against the wait for a new one.");
      }
    }
  }

  private static long largest(Cluster cluster, String key) {
    return Precedence.ofEachNode(cluster, key, 60).values().stream()
        .mapToLong(Long::longValue)
        .max()
        .orElse(60);
  }

  private static void purchasing(
      Candidates all, Cluster cluster, VmArray array, Symptoms symptoms) {
    double cpus =
        Candidates.nodesOf(cluster, array.nodes()).stream()
            .mapToInt(node -> node.spec().geometry().cpus())
            .average()
            .orElse(1);
    double busy =
        Math.min(
            array.nodes().size(),
            Symptoms.sum(symptoms.cpuSecondsByNode, array.nodes())
                / cpus
                / Math.max(1, symptoms.lastSubmit));
    long today = AlwaysOn.nodes(cluster).intersect(array.nodes()).size();
    for (long count : new TreeSet<>(List.of(0L, Math.round(busy / 2), Math.round(busy)))) {
      if (count != today) {
        all.add(
            Area.PURCHASING,
            "fixed." + array.name(),
            count,
            "%s has %s always on, and work for %s on average."
                .formatted(array.name(), Words.count(today, "node"), Words.decimals(busy, 1)));
      }
    }
    for (String share : List.of(array.offers().get(0).spot() ? "0%" : "100%", "50%")) {
      all.add(
          Area.PURCHASING,
          "spot." + array.name(),
          share,
          "Spot VMs cost less, and an eviction makes their jobs begin again.");
    }
  }
}
