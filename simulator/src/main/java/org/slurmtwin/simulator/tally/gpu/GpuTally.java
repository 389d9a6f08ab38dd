package org.slurmtwin.simulator.tally.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.simulator.tally.CauseWords;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.Tally;
import org.slurmtwin.simulator.tally.UtilizationTally;

/** How each type of GPU was used, what left GPUs idle while jobs waited, and what those lacked. */
public final class GpuTally implements Tally {

  private static final int CAUSES_SHOWN = 3;

  /** Of one type, in GPU-seconds within the span of utilization. */
  private static final class Sums {
    long gpus;
    double down;
    final Map<WaitCause, Double> stranded = new EnumMap<>(WaitCause.class);
  }

  private final UtilizationTally utilization;

  /** All are kept, as only the end of the run tells which of them fall within the span. */
  private final List<Event.GpusSampled> samples = new ArrayList<>();

  public GpuTally(UtilizationTally utilization) {
    this.utilization = utilization;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.GpusSampled sample) {
      samples.add(sample);
    }
  }

  @Override
  public void report(Figures figures) {
    long start = utilization.startOfSpan();
    long end = utilization.endOfSpan();
    Map<String, Sums> types = new TreeMap<>();
    Map<WaitCause, Double> waiting = new EnumMap<>(WaitCause.class);
    Map<WaitCause, Double> stranded = new EnumMap<>(WaitCause.class);
    long before = 0;
    for (Event.GpusSampled sample : samples) { // each stands for the time since the one before
      long inSpan = Math.max(0, Math.min(end, sample.time()) - Math.max(start, before));
      add(sample.waitingJobs(), sample.time() - before, waiting);
      for (GpuSample type : sample.types()) {
        Sums sums = types.computeIfAbsent(type.type(), any -> new Sums());
        sums.gpus = Math.max(sums.gpus, type.total());
        sums.down += (double) type.down() * inSpan;
        add(type.stranded(), inSpan, sums.stranded);
        add(type.stranded(), inSpan, stranded);
      }
      before = sample.time();
    }
    types.values().removeIf(sums -> sums.gpus == 0);
    if (!types.isEmpty()) {
      long gpus = reportTypes(types, Math.max(1, end - start), figures);
      reportStranded(stranded, (double) gpus * Math.max(1, end - start), figures);
      reportBottleneck(waiting, figures);
    }
  }

  private static void add(Map<WaitCause, Long> amounts, long seconds, Map<WaitCause, Double> sums) {
    for (Map.Entry<WaitCause, Long> amount : amounts.entrySet()) {
      if (seconds > 0) {
        sums.merge(amount.getKey(), (double) amount.getValue() * seconds, Double::sum);
      }
    }
  }

  /** Returns the number of GPUs. */
  private long reportTypes(Map<String, Sums> types, long span, Figures figures) {
    Map<String, Object> all = new LinkedHashMap<>();
    var words = new StringJoiner(", ");
    long gpus = 0;
    for (Map.Entry<String, Sums> type : types.entrySet()) {
      Sums sums = type.getValue();
      double capacity = (double) sums.gpus * span;
      double used = utilization.gpuSecondsInSpan(type.getKey()) / capacity;
      all.put(
          type.getKey(),
          JsonWriter.object(
              "gpus",
              sums.gpus,
              "utilization",
              Figures.rounded(used, 4),
              "down",
              Figures.rounded(sums.down / capacity, 4),
              "stranded",
              shares(sums.stranded, capacity)));
      words.add(Figures.percent(used) + " of " + sums.gpus + " " + type.getKey());
      gpus += sums.gpus;
    }
    figures.put("gpu_types", all);
    if (types.size() > 1) {
      figures.line("GPUs in use", words.toString());
    }
    return gpus;
  }

  private static void reportStranded(
      Map<WaitCause, Double> stranded, double capacity, Figures figures) {
    double seconds = sum(stranded);
    figures.put("stranded_gpu_hours", Figures.rounded(seconds / 3600, 1));
    figures.put("stranded_gpu_share", Figures.rounded(seconds / capacity, 4));
    figures.put("stranded_gpus_by_cause", shares(stranded, capacity));
    if (seconds / capacity >= Figures.LEAST_SHARE_SHOWN) {
      figures.line(
          "GPUs idle",
          Figures.percent(seconds / capacity)
              + " while jobs waited for them: "
              + largest(stranded, capacity, CauseWords::stranded));
    }
  }

  private static void reportBottleneck(Map<WaitCause, Double> waiting, Figures figures) {
    double seconds = sum(waiting);
    if (seconds > 0) {
      figures.put(
          "bottleneck",
          Collections.max(waiting.entrySet(), Map.Entry.comparingByValue()).getKey().key());
      figures.put("gpu_wait_by_cause", shares(waiting, seconds));
      figures.line(
          "Bottleneck",
          "of the time that GPU jobs queued, "
              + largest(waiting, seconds, cause -> "for " + CauseWords.awaited(cause)));
    }
  }

  private static String largest(
      Map<WaitCause, Double> parts, double whole, Function<WaitCause, String> words) {
    return parts.entrySet().stream()
        .filter(part -> part.getValue() / whole >= Figures.LEAST_SHARE_SHOWN)
        .sorted(Map.Entry.<WaitCause, Double>comparingByValue().reversed())
        .limit(CAUSES_SHOWN)
        .map(part -> Figures.percent(part.getValue() / whole) + " " + words.apply(part.getKey()))
        .collect(Collectors.joining("; "));
  }

  private static Map<String, Object> shares(Map<WaitCause, Double> parts, double whole) {
    Map<String, Object> shares = new LinkedHashMap<>();
    parts.forEach((cause, part) -> shares.put(cause.key(), Figures.rounded(part / whole, 4)));
    return shares;
  }

  private static double sum(Map<WaitCause, Double> parts) {
    double sum = 0;
    for (double part : parts.values()) {
      sum += part;
    }
    return sum;
  }
}
