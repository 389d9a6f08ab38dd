package org.slurmtwin.simulator.explain;

import com.google.common.primitives.Longs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.timeline.Timeline;

/** Reads a result folder's tables, a row at a time. */
record ResultFiles(Path folder) {
  static final String JOBS = "jobs.csv";

  private static final int MOST_NAMES = 10_000;

  ResultFiles {
    if (!Files.isRegularFile(folder.resolve(JOBS))) {
      throw new InputException(
          Diagnostic.fatal(
              "not-a-result",
              Origin.ofFile(folder.toString()),
              "this is no result folder, as it has no " + JOBS,
              "name the folder that simulate -o wrote"));
    }
  }

  boolean has(String file) {
    return Files.isRegularFile(folder.resolve(file));
  }

  void forEachEntry(Consumer<Timeline.Entry> action) {
    forEachRow(
        Timeline.FILE,
        List.of("time", "kind", "subject", "event", "detail"),
        row ->
            action.accept(
                new Timeline.Entry(
                    time(row, "time"),
                    row.get("kind"),
                    text(row, "subject"),
                    row.get("event"),
                    text(row, "detail"))));
  }

  /**
   * Hands over the rows of jobs.csv whose cell in that column is wanted. Their times are checked
   * here, where a fault still has its line, so a row may be kept for later.
   */
  void forEachRun(String column, Predicate<String> wanted, Consumer<Table.Row> action) {
    forEachRow(
        JOBS,
        List.of("name", "submit", "start", "end", "state", "nodelist"),
        column,
        wanted,
        row -> {
          time(row, "submit");
          for (String optional : List.of("eligible", "start", "end", "waited")) {
            if (!row.get(optional).isEmpty()) {
              time(row, optional);
            }
          }
          action.accept(row);
        });
  }

  void forEachRow(String file, List<String> columns, Consumer<Table.Row> action) {
    forEachRow(file, columns, "", any -> true, action);
  }

  /** Does nothing if the file is absent. */
  void forEachRow(
      String file,
      List<String> columns,
      String column,
      Predicate<String> wanted,
      Consumer<Table.Row> action) {
    if (has(file)) {
      try (Lines lines = Lines.open(folder.resolve(file))) {
        var table = new Table(lines, columns);
        if (!table.names().containsAll(columns)) {
          throw new InputException(
              Diagnostic.fatal(
                  "not-a-result",
                  Origin.ofFile(lines.file()),
                  "this file lacks one of the columns " + String.join(", ", columns),
                  "run simulate again"));
        }
        var faults = new Faults(false);
        table.forEach(column, wanted, faults, action);
        faults.throwIfAny();
      }
    }
  }

  InputException unknown(String noun, String name, Set<String> known) {
    String fix =
        Spelling.nearest(name, known, 1).stream()
            .map(near -> "the nearest is " + near)
            .findFirst()
            .orElse("check the folder");
    return new InputException(
        Diagnostic.fatal(
            "unknown-" + noun,
            Origin.ofFile(folder.toString()),
            "this run has nothing on a " + noun + " '" + name + "'",
            fix));
  }

  /** Keeps some names, from which to suggest one. */
  static void remember(Set<String> known, String name) {
    if (known.size() < MOST_NAMES) {
      known.add(name);
    }
  }

  static long time(Table.Row row, String column) {
    return seconds(column, row.get(column));
  }

  static long seconds(String column, String cell) {
    Long seconds = Longs.tryParse(cell);
    if (seconds == null) {
      throw new IllegalArgumentException(column + " cannot be '" + cell + "'; it is whole seconds");
    }
    return seconds;
  }

  /** Drops the apostrophe that keeps a spreadsheet from taking a text for a formula. */
  static String text(Table.Row row, String column) {
    return CsvWriter.unguarded(row.get(column));
  }
}
