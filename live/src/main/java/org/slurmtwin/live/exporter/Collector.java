package org.slurmtwin.live.exporter;

import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.time.Duration;
import java.util.List;
import org.slurmtwin.live.error.SourceException;

/** One question that is asked on a timer, and the metrics made of its answer. */
record Collector(String name, Duration period, Question question) {
  @FunctionalInterface
  interface Question {
    List<MetricSnapshot> ask() throws SourceException;
  }
}
