package org.slurmtwin.live.exporter;

import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A gauge whose series are made anew each time, so that those of the past do not pile up. */
final class GaugeFamily {
  private final String name;
  private final String help;
  private final List<String> labelNames;
  private final Map<List<String>, Double> values = new HashMap<>();

  GaugeFamily(String name, String help, String... labelNames) {
    this.name = name;
    this.help = help;
    this.labelNames = List.of(labelNames);
  }

  GaugeFamily add(double amount, String... labels) {
    values.merge(List.of(labels), amount, Double::sum);
    return this;
  }

  MetricSnapshot snapshot() {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            gauge.dataPoint(
                GaugeSnapshot.GaugeDataPointSnapshot.builder()
                    .labels(Labels.of(labelNames, labels))
                    .value(value)
                    .build()));
    return gauge.build();
  }

  static List<MetricSnapshot> snapshots(GaugeFamily... families) {
    return Arrays.stream(families).map(GaugeFamily::snapshot).toList();
  }
}
