package org.slurmtwin.live.exporter;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.ClusterSource;

/**
 * Counts the runs that end, each once.
 *
 * <p>Prometheus's {@code increase()} does not see a series' first value. So each series is served
 * at 0 first: the usual ones from the start, and any other for one period before its jobs are
 * counted.
 */
final class EndedJobMetrics implements Collector.Question {
  /**
   * Records reach the database late after its outage, so each query looks this far behind the last.
   */
  private static final Duration OVERLAP = Duration.ofMinutes(10);

  /** The Azure exporter's label values, which dashboards select by. */
  private static final ImmutableMap<String, String> EXIT_REASONS =
      ImmutableMap.<String, String>builder()
          .put("1:0", "General failure")
          .put("2:0", "Misuse of shell built-in")
          .put("125:0", "Slurm Out of Memory Error")
          .put("126:0", "Command invoked cannot execute")
          .put("127:0", "Command not found")
          .put("128:0", "Invalid argument to exit")
          .put("129:0", "SIGHUP")
          .put("130:0", "SIGINT - Ctrl+C")
          .put("131:0", "SIGQUIT")
          .put("134:0", "SIGABRT")
          .put("137:0", "SIGKILL - Force killed")
          .put("139:0", "SIGSEGV - Segfault")
          .put("141:0", "SIGPIPE")
          .put("143:0", "SIGTERM - Terminated")
          .put("152:0", "SIGXCPU - CPU limit")
          .put("153:0", "SIGXFSZ - File size limit")
          .buildOrThrow();

  /** States and their exit codes. NODE_FAIL has 0:0 in Slurm 22.05, and 1:0 later. */
  private static final ImmutableListMultimap<String, String> USUAL_ENDS =
      ImmutableListMultimap.<String, String>builder()
          .put("COMPLETED", "0:0")
          .put("FAILED", "1:0")
          .put("CANCELLED", "0:0")
          .put("TIMEOUT", "0:0")
          .put("PREEMPTED", "0:0")
          .putAll("NODE_FAIL", "0:0", "1:0")
          .build();

  private record Run(String id, long submit, long end) {}

  private final ClusterSource source;
  private final Set<Run> counted = new HashSet<>();
  private final Counter ended =
      Counter.builder()
          .name("sacct_terminal_jobs_total")
          .help("Jobs that ended since the exporter started.")
          .labelNames("partition", "exit_code", "reason", "state")
          .withoutExemplars()
          .build();
  private final Histogram waits =
      Histogram.builder()
          .name("slurmtwin_job_wait_seconds")
          .help("From submission to start, of the jobs that ended.")
          .labelNames("partition")
          .classicOnly()
          .classicUpperBounds(10, 60, 300, 900, 3600, 14_400, 43_200, 86_400, 259_200)
          .withoutExemplars()
          .build();
  private final Set<List<String>> series = new HashSet<>();
  private final List<EndedJob> deferred = new ArrayList<>();
  private long since;

  EndedJobMetrics(ClusterSource source) {
    this.source = source;
    since = source.now().getEpochSecond();
  }

  @Override
  public List<MetricSnapshot> ask() throws SourceException {
    Instant asked = source.now();
    List<EndedJob> answer = source.details().endedSince(Instant.ofEpochSecond(since));
    source.details().requireAllPastJobs();
    deferred.forEach(this::count);
    deferred.clear();
    Set<List<String>> served = Set.copyOf(series);
    startUsualSeries();
    for (EndedJob job : answer) {
      if (job.end() >= since && counted.add(new Run(job.id(), job.submit(), job.end()))) {
        if (served.contains(labels(job))) {
          count(job);
        } else {
          start(labels(job));
          deferred.add(job);
        }
      }
    }
    since = Math.max(since, asked.minus(OVERLAP).getEpochSecond());
    counted.removeIf(run -> run.end < since);
    return List.of(ended.collect(), waits.collect());
  }

  private void startUsualSeries() {
    try {
      for (String partition : source.details().partitionStates().keySet()) {
        USUAL_ENDS.forEach((state, exitCode) -> start(labels(partition, exitCode, state)));
      }
    } catch (SourceException e) {
      // slurmdbd may answer while the controller is down. The next run starts these series.
    }
  }

  private void start(List<String> labels) {
    if (series.add(labels)) {
      ended.initLabelValues(labels.toArray(String[]::new));
      waits.initLabelValues(labels.get(0));
    }
  }

  private void count(EndedJob job) {
    List<String> labels = labels(job);
    ended.labelValues(labels.toArray(String[]::new)).inc();
    if (job.start() > 0) {
      waits.labelValues(labels.get(0)).observe((double) Math.max(0, job.start() - job.submit()));
    }
  }

  private static List<String> labels(EndedJob job) {
    return labels(
        Splitter.on(',').splitToList(job.partition()).get(0), job.exitCode(), job.state());
  }

  private static List<String> labels(String partition, String exitCode, String state) {
    return List.of(
        partition,
        exitCode,
        EXIT_REASONS.getOrDefault(exitCode, ""),
        state.toLowerCase(Locale.ROOT));
  }
}
