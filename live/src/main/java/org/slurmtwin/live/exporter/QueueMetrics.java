package org.slurmtwin.live.exporter;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.model.Hostlist;

/** The metrics of jobs that have not ended. */
final class QueueMetrics {
  private static final Splitter COMMAS = Splitter.on(',');
  private static final CharMatcher ENDS_REASON = CharMatcher.anyOf(",:(");

  private QueueMetrics() {}

  /** Each task of an array counts, and a job that waits in two partitions counts in both. */
  static List<MetricSnapshot> queue(List<QueuedJob> jobs, Instant now) {
    var states =
        new GaugeFamily(
            "squeue_partition_jobs_state",
            "Jobs of a partition in one state.",
            "partition",
            "state");
    var reasons =
        new GaugeFamily(
            "slurmtwin_pending_jobs", "Jobs that wait for one reason.", "partition", "reason");
    var waits =
        new GaugeFamily(
            "slurmtwin_pending_wait_seconds",
            "Time since submission of the jobs that wait for the cluster, not for a hold, date or dependency.",
            "partition",
            "statistic");
    Map<String, DoubleSummaryStatistics> waited = new HashMap<>();
    for (QueuedJob job : jobs) {
      for (String partition : COMMAS.split(job.partitions())) {
        states.add(job.tasks(), partition, job.state().toLowerCase(Locale.ROOT));
        if (job.isPending()) {
          reasons.add(job.tasks(), partition, kind(job.reason()));
        }
        if (job.waitsForTheCluster()) {
          waited
              .computeIfAbsent(partition, key -> new DoubleSummaryStatistics())
              .accept((double) Math.max(0, now.getEpochSecond() - job.submit()));
        }
      }
    }
    waited.forEach(
        (partition, all) ->
            waits.add(all.getMax(), partition, "max").add(all.getAverage(), partition, "mean"));
    return GaugeFamily.snapshots(states, reasons, waits);
  }

  /**
   * Keeps the first word: the rest may list nodes, which would make an unbounded number of series.
   */
  private static String kind(String reason) {
    int end = ENDS_REASON.indexIn(reason);
    return reason.isEmpty() ? "None" : end < 0 ? reason : reason.substring(0, end);
  }

  static List<MetricSnapshot> perJob(List<JobDetail> jobs) {
    var nodes =
        new GaugeFamily(
            "squeue_job_nodes_allocated",
            "Nodes that a job holds.",
            "job_id",
            "job_name",
            "partition",
            "state",
            "nodelist",
            "start_time");
    jobs.stream()
        .filter(job -> job.start() > 0)
        .forEach(
            job ->
                nodes.add(
                    Hostlist.parse(job.nodeList()).size(),
                    job.id(),
                    job.name(),
                    String.join(",", job.request().partitions()),
                    job.state().toLowerCase(Locale.ROOT),
                    job.nodeList(),
                    Instant.ofEpochSecond(job.start()).toString().replace("Z", "")));
    return GaugeFamily.snapshots(nodes);
  }
}
