package org.slurmtwin.live.exporter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;

/** A collector's last good answer, already in Prometheus's text format, and how it has fared. */
final class CachedCollector {
  /** {@code succeeded} is in seconds since 1970, and 0 until there is an answer. */
  record Status(String text, boolean up, long errors, long succeeded, double seconds) {}

  final Collector collector;
  private final Consumer<String> warnings;
  private volatile Status status = new Status("", false, 0, 0, 0);
  private volatile boolean skipped;
  private String lastFailure = "";

  CachedCollector(Collector collector, Consumer<String> warnings) {
    this.collector = collector;
    this.warnings = warnings;
  }

  Status status() {
    return status;
  }

  boolean isSkipped() {
    return skipped;
  }

  synchronized void refresh(Instant now) {
    long began = System.nanoTime();
    try {
      String text = format(collector.question().ask());
      status =
          new Status(
              text, true, status.errors, now.getEpochSecond(), (System.nanoTime() - began) / 1e9);
      report("");
    } catch (SourceException | RuntimeException e) {
      // A tool that has answered before and is gone now is a fault, perhaps of a shared disk.
      skipped = e instanceof SourceException known && known.isMissing() && status.succeeded == 0;
      status =
          new Status(
              status.text,
              false,
              status.errors + 1,
              status.succeeded,
              (System.nanoTime() - began) / 1e9);
      report((skipped ? "is skipped: " : "failed: ") + Texts.cause(e));
    }
  }

  private void report(String failure) {
    if (!failure.equals(lastFailure) && !Thread.currentThread().isInterrupted()) {
      warnings.accept(
          "the "
              + collector.name()
              + " collector "
              + (failure.isEmpty() ? "works again" : failure));
    }
    lastFailure = failure;
  }

  static String format(List<MetricSnapshot> metrics) {
    var text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString(UTF_8);
  }
}
