package org.slurmtwin.live.exporter;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.Server;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Threads;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.live.source.internal.Programs;

/**
 * Collects a cluster's metrics on timers, and answers scrapes from what it has. A collector that
 * fails keeps its old values, and says so in the exporter's own metrics.
 */
public final class Exporter implements AutoCloseable {
  private final ClusterSource source;
  private final Consumer<String> warnings;
  private final List<CachedCollector> collectors = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Threads.elastic("collector");

  public Exporter(ClusterSource source, Consumer<String> warnings) {
    this.source = source;
    this.warnings = warnings;
    add("ping", 30, () -> NodeMetrics.controllers(source));
    add("sinfo", 30, () -> NodeMetrics.nodes(source.nodes()));
    add(
        "squeue",
        60,
        () -> QueueMetrics.queue(whole(source.queue(), QueuedJob::user), source.now()));
    add("sacct", 300, new EndedJobMetrics(source));
    add("sdiag", 300, () -> NodeMetrics.statistics(source.details().statistics()));
  }

  /** Adds a series for each job that holds nodes. */
  public Exporter perJob() {
    add("jobs", 60, () -> QueueMetrics.perJob(whole(source.details().jobs(), JobDetail::user)));
    return this;
  }

  /** Adds the metrics of azslurm and jetpack, which are in {@code folders} or else on the PATH. */
  public Exporter azure(List<Path> folders) {
    var azure = new AzureMetrics(new Programs(folders, Duration.ofMinutes(2)));
    add("azslurm", 300, azure::partitions);
    add("jetpack", 86_400, azure::region);
    return this;
  }

  /** Series of the caller's own jobs would pass for the cluster's, so their collector fails. */
  private <T> List<T> whole(List<T> jobs, Function<T, String> user) throws SourceException {
    source.details().requireWholeQueue(jobs.stream().map(user).distinct().limit(2).count());
    return jobs;
  }

  private void add(String name, long seconds, Collector.Question question) {
    collectors.add(
        new CachedCollector(new Collector(name, Duration.ofSeconds(seconds), question), warnings));
  }

  /** Runs every collector once, side by side. Returns false if all had to be skipped. */
  public boolean collect() throws InterruptedException {
    threads.invokeAll(
        inUse().stream().map(one -> Executors.callable(() -> one.refresh(source.now()))).toList());
    return !inUse().isEmpty();
  }

  /** Keeps collecting until closed: each collector at its own period, or all at the one given. */
  public void keepCollecting(Optional<Duration> period) {
    for (CachedCollector one : inUse()) {
      threads.execute(
          () -> {
            try {
              while (!one.isSkipped()) {
                Duration usual = period.orElse(one.collector.period());
                // A failure is tried again within a minute, also for what is otherwise asked once a
                // day.
                source.pause(
                    one.status().up() || usual.toSeconds() < 60 ? usual : Duration.ofMinutes(1));
                one.refresh(source.now());
              }
            } catch (InterruptedException e) {
              Thread.currentThread().interrupt();
            }
          });
    }
  }

  private List<CachedCollector> inUse() {
    return collectors.stream().filter(one -> !one.isSkipped()).toList();
  }

  /** Returns all metrics in Prometheus's text format. It asks the cluster nothing. */
  public String scrape() {
    var up =
        new GaugeFamily(
            "slurmtwin_collector_up", "Whether a collector's last run succeeded.", "collector");
    var age =
        new GaugeFamily(
            "slurmtwin_collector_age_seconds", "How old a collector's values are.", "collector");
    var took =
        new GaugeFamily(
            "slurmtwin_collector_duration_seconds",
            "How long a collector's last run took.",
            "collector");
    Counter errors =
        Counter.builder()
            .name("slurmtwin_collector_errors_total")
            .help("Runs of a collector that failed.")
            .labelNames("collector")
            .withoutExemplars()
            .build();
    var text = new StringBuilder();
    long now = source.now().getEpochSecond();
    for (CachedCollector one : inUse()) {
      CachedCollector.Status status = one.status();
      String name = one.collector.name();
      text.append(status.text());
      up.add(status.up() ? 1 : 0, name);
      took.add(status.seconds(), name);
      errors.labelValues(name).inc(status.errors());
      age.add(
          status.succeeded() > 0
              ? (double) Math.max(0, now - status.succeeded())
              : Double.POSITIVE_INFINITY,
          name);
    }
    return text.append(
            CachedCollector.format(
                List.of(up.snapshot(), age.snapshot(), took.snapshot(), errors.collect())))
        .toString();
  }

  /** Serves {@code /metrics}, and {@code banner} at {@code /}. */
  public Server serve(InetSocketAddress address, String banner) throws IOException {
    return Server.start(
        address,
        path ->
            switch (path) {
              case "/metrics" ->
                  new Server.Reply(200, PrometheusTextFormatWriter.CONTENT_TYPE, scrape());
              case "/" -> Server.Reply.text(200, banner);
              default -> Server.Reply.text(404, "the metrics are at /metrics");
            });
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
