package org.slurmtwin.study.advise.candidate;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.advise.candidate.Candidate.Area;

/** Whether jobs are preempted, which ones, and what becomes of them. */
final class PreemptionCandidates {
  private PreemptionCandidates() {}

  static void add(Candidates all, Scenario scenario) {
    Cluster cluster = scenario.cluster();
    Settings conf = cluster.settings();
    if (conf.text("PreemptType", "none").endsWith("none")) {
      if (!Candidates.outranked(cluster).isEmpty()) {
        switchOn(
            all,
            "preempt/partition_prio",
            "Jobs of a higher PriorityTier wait for those of a lower one to end.");
      }
      if (scenario.accounts().stream()
          .flatMap(accounts -> accounts.qos().stream())
          .anyMatch(qos -> !qos.preempts().isEmpty())) {
        switchOn(all, "preempt/qos", "A QOS is set to preempt another, but preemption is off.");
      }
      return;
    }
    Map<String, String> off =
        new LinkedHashMap<>(ImmutableMap.of("PreemptType", "preempt/none", "PreemptMode", "OFF"));
    Map<String, String> requeue = new LinkedHashMap<>();
    if (conf.text("PreemptMode", "").equalsIgnoreCase("CANCEL")) {
      requeue.put("PreemptMode", "REQUEUE");
    }
    for (Partition partition : cluster.partitions()) {
      String mode = partition.settings().text("PreemptMode", "OFF");
      if (!mode.equalsIgnoreCase("OFF")) {
        off.put(DefaultCandidates.key(partition, "PreemptMode"), "OFF");
      }
      if (mode.equalsIgnoreCase("CANCEL")) {
        requeue.put(DefaultCandidates.key(partition, "PreemptMode"), "REQUEUE");
      }
      if (partition.settings().number("GraceTime", 0) > 120) {
        all.add(
            Area.PREEMPTION,
            DefaultCandidates.key(partition, "GraceTime"),
            120,
            "A job that preempts waits out its victims' GraceTime.");
      }
    }
    all.add(Area.PREEMPTION, off, "Preempted jobs lose their work, and wait again.");
    all.add(Area.REQUEUE, requeue, "Preempted jobs are cancelled, and never finish.");
    all.add(
        Area.PREEMPTION,
        "PreemptParameters.youngest_first",
        "yes",
        "The jobs that started last have the least work to lose.");
    long exempt =
        conf.time("PreemptExemptTime")
            .filter(time -> !time.isUnlimited())
            .map(TimeLimit::seconds)
            .orElse(0L);
    all.add(
        Area.PREEMPTION,
        "PreemptExemptTime",
        exempt > 0 ? "00:00:00" : "00:30:00",
        exempt > 0
            ? "A job that may preempt waits out PreemptExemptTime."
            : "Short jobs are preempted though they would soon end by themselves.");
  }

  private static void switchOn(Candidates all, String type, String why) {
    all.add(Area.PREEMPTION, ImmutableMap.of("PreemptType", type, "PreemptMode", "REQUEUE"), why);
  }
}
