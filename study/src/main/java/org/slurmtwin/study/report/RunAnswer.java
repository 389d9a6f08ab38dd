package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.CauseWords;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Json;
import org.slurmtwin.study.internal.Words;

/** A run's result in a few sentences. Its figures are rounded as in the printed summary. */
final class RunAnswer {
  private final Summary summary;
  private final Cluster cluster;
  private final Map<String, Object> figures;
  private final List<String> sentences = new ArrayList<>();

  private RunAnswer(Summary summary, Cluster cluster) {
    this.summary = summary;
    this.cluster = cluster;
    figures = summary.figures();
  }

  /** The first sentence is the headline. */
  static List<String> of(Summary summary, Cluster cluster, GroupTables groups) {
    var answer = new RunAnswer(summary, cluster);
    answer.headline();
    answer.jobs();
    groups.mostBurdened().ifPresent(answer.sentences::add);
    answer.gpus();
    answer.lostWork();
    return answer.sentences;
  }

  private void headline() {
    if (summary.total().started() == 0 && summary.total().cpuHours() == 0) {
      sentences.add("No job ran.");
      return;
    }
    String waited = " and waited " + Figures.span(summary.meanWait()) + " on average.";
    if (figures.get("cost") instanceof Number cost) {
      sentences.add(
          "The jobs cost "
              + Words.money(cost.doubleValue())
              + " "
              + figures.get("currency")
              + waited);
    } else if (isMostlyGpuWork(summary)) {
      sentences.add(
          "Jobs kept "
              + Figures.percent(number("gpu_utilization"))
              + " of "
              + Words.count(cluster.gpus(), "GPU")
              + " busy"
              + waited);
    } else {
      sentences.add(
          "Jobs kept "
              + Figures.percent(summary.utilization())
              + " of "
              + Words.count(cluster.cpus(), "CPU")
              + " busy"
              + waited);
    }
  }

  /** Whether jobs with GPUs took most of the CPU time. */
  static boolean isMostlyGpuWork(Summary summary) {
    double cpuHours = 0;
    for (Group group : summary.groups(GroupKind.GPUS)) {
      cpuHours += group.gpuHours() > 0 ? group.cpuHours() : 0;
    }
    return cpuHours > summary.total().cpuHours() / 2;
  }

  private void jobs() {
    List<String> others = new ArrayList<>();
    for (Map.Entry<String, Object> state : Json.fields(figures.get("states")).entrySet()) {
      if (!state.getKey().equals("COMPLETED")) {
        others.add(Words.number(Json.number(state.getValue())) + " " + state.getKey());
      }
    }
    sentences.add(
        (others.isEmpty() && summary.jobs() > 1
                ? "All "
                : Words.number((double) summary.completed()) + " of ")
            + Words.count(summary.jobs(), "job")
            + (others.isEmpty()
                ? " completed."
                : " completed (the others: " + Words.and(others) + ").")
            + (summary.total().started() == 0
                ? ""
                : " Half of those that ran waited at most "
                    + Figures.span((double) summary.total().p50Wait())
                    + ", and 95% at most "
                    + Figures.span((double) summary.p95Wait())
                    + "."));
  }

  private void gpus() {
    List<String> parts = new ArrayList<>();
    Map<String, Object> waits = Json.fields(figures.get("gpu_wait_by_cause"));
    if (!waits.isEmpty()) {
      WaitCause cause = largest(waits);
      parts.add(
          "GPU jobs spent "
              + Figures.percent(Json.number(waits.get(cause.key())))
              + " of their time in the queue waiting for "
              + CauseWords.awaited(cause)
              + ".");
    }
    if (number("stranded_gpu_share") >= Figures.LEAST_SHARE_SHOWN) {
      WaitCause cause = largest(Json.fields(figures.get("stranded_gpus_by_cause")));
      parts.add(
          Figures.percent(number("stranded_gpu_share"))
              + " of the GPUs were idle while jobs waited for them (chiefly "
              + CauseWords.stranded(cause)
              + ").");
    }
    if (!parts.isEmpty()) {
      sentences.add(String.join(" ", parts));
    }
  }

  private static WaitCause largest(Map<String, Object> shares) {
    WaitCause largest = WaitCause.GPUS;
    double most = -1;
    for (WaitCause cause : WaitCause.values()) {
      if (shares.get(cause.key()) instanceof Number share && share.doubleValue() > most) {
        largest = cause;
        most = share.doubleValue();
      }
    }
    return largest;
  }

  private void lostWork() {
    if (summary.lostCpuHours() > 0) {
      double gpuHours = number("lost_gpu_hours");
      sentences.add(
          "Preemption and failures destroyed "
              + Words.grouped(Words.decimals(summary.lostCpuHours(), 2))
              + " CPU-hours"
              + (gpuHours > 0
                  ? " and " + Words.grouped(Words.decimals(gpuHours, 2)) + " GPU-hours"
                  : "")
              + " of work, which is not counted as use.");
    }
  }

  private double number(String figure) {
    return Json.number(figures.get(figure));
  }
}
