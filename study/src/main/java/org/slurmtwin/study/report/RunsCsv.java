package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Words;

/** runs.csv: a row a run, with the varied keys, the seed, the figures and why it failed. */
final class RunsCsv {

  private RunsCsv() {}

  static String of(List<Sample> samples) {
    Set<String> keys = new LinkedHashSet<>();
    Set<String> figures = new LinkedHashSet<>();
    for (Sample sample : samples) {
      keys.addAll(sample.settings().keySet());
      sample.runs().forEach(run -> figures.addAll(run.figures().keySet()));
    }
    List<String> header = new ArrayList<>(keys.isEmpty() ? List.of("variant") : keys);
    header.add("seed");
    header.addAll(figures);
    header.add("error");
    var text = new StringBuilder(row(header));
    for (Sample sample : samples) {
      for (Outcome run : sample.runs()) {
        List<String> cells = new ArrayList<>(keys.isEmpty() ? List.of(sample.name()) : List.of());
        keys.forEach(key -> cells.add(sample.settings().getOrDefault(key, "")));
        cells.add(Long.toString(run.seed()));
        for (String figure : figures) {
          double value = run.figure(figure);
          cells.add(Double.isNaN(value) ? "" : Words.exact(value));
        }
        cells.add(run.error());
        text.append(row(cells));
      }
    }
    return text.toString();
  }

  private static String row(List<String> cells) {
    return cells.stream().map(CsvWriter::cell).collect(Collectors.joining(",", "", "\n"));
  }
}
