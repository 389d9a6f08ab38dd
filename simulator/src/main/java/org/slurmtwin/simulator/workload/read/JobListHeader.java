package org.slurmtwin.simulator.workload.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.internal.Spelling;

/** Where a job list keeps each of its columns. */
@SuppressWarnings("EnumOrdinal") // each field of each row is looked up here
final class JobListHeader {
  enum Column {
    NAME,
    SUBMIT,
    RUNTIME,
    USER,
    OPTIONS,
    EXIT,
    TRUE_ELIGIBLE,
    TRUE_START,
    TRUE_END,
    TRUE_STATE,
    TRUE_NODELIST,
    TRUE_CPU_TIME,
    TRUE_MEMORY_MB;

    String title() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** The title as {@link Fields#namesOf} gives it. */
    String key() {
      return title().replace("_", "");
    }
  }

  private final List<String> names;
  private final char separator;
  private final int[] indexes = new int[Column.values().length];

  JobListHeader(Origin line, WorkloadNotes notes) {
    names = Fields.namesOf(line.lineText());
    separator = Fields.separatorOf(line.lineText());
    var faults = new Faults(false);
    List<String> absent = new ArrayList<>();
    List<String> unknown = new ArrayList<>(names);
    unknown.removeAll(List.of(""));
    for (Column column : Column.values()) {
      int index = names.indexOf(column.key());
      indexes[column.ordinal()] = index;
      unknown.removeAll(List.of(column.key()));
      if (index != names.lastIndexOf(column.key())) {
        faults.add(
            Diagnostic.fatal(
                "bad-header", line, "two columns are called " + column.title(), "keep one"));
      } else if (index < 0 && (column == Column.SUBMIT || column == Column.RUNTIME)) {
        faults.add(
            Diagnostic.fatal(
                "missing-column",
                line,
                "a job list needs the column " + column.title(),
                "its columns are name,submit,runtime,user,options,exit"));
      } else if (index < 0) {
        absent.add(column.title());
      }
    }
    for (String name : unknown) {
      Optional<String> meant =
          Spelling.nearest(name, absent).filter(near -> near.charAt(0) == name.charAt(0));
      if (meant.isPresent()) {
        faults.add(
            Diagnostic.fatal(
                "bad-header",
                line,
                "a job list has no column " + name,
                "did you mean " + meant.get() + "?"));
      }
    }
    faults.throwIfAny();
    if (!unknown.isEmpty()) {
      notes.assumptions.add("these columns are ignored: " + String.join(", ", unknown));
    }
  }

  /** Counts the names that are those of a job list's columns. */
  static long countKnown(List<String> names) {
    return Arrays.stream(Column.values()).filter(column -> names.contains(column.key())).count();
  }

  /** Returns -1 for a column that is absent. */
  int index(Column column) {
    return indexes[column.ordinal()];
  }

  int size() {
    return names.size();
  }

  char separator() {
    return separator;
  }

  /** Whether the row is the header again, as where files were joined. */
  boolean isRepeatedBy(Fields row) {
    int submit = index(Column.SUBMIT);
    return row.digits(submit) < 0 && row.text(submit).equalsIgnoreCase("submit");
  }
}
