package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A table with a header and {@code |} between its columns, of which one may hold free text. */
final class Columns {
  private final List<String> names;
  private final int free;
  private final String[] cells;
  private final Map<String, String> known = new HashMap<>();

  Columns(String header, String... freeTextNames) {
    names = Splitter.on('|').trimResults().splitToList(header.toUpperCase(Locale.ROOT));
    checkArgument(
        names.contains("JOBID"),
        "%s is not the header of a table of jobs",
        OutputValues.quoted(header));
    free =
        Arrays.stream(freeTextNames)
            .mapToInt(names::indexOf)
            .filter(index -> index >= 0)
            .findFirst()
            .orElse(names.size() - 1);
    cells = new String[names.size()];
  }

  /** Returns -1 for a column that is not there; its cells are empty. */
  int index(String name) {
    return names.lastIndexOf(name);
  }

  /** Cuts a row from both ends, so that what is left over falls to the free text. */
  void split(String line) {
    int from = 0;
    for (int i = 0; i < free; i++) {
      int bar = found(line.indexOf('|', from), 0, line);
      cells[i] = line.substring(from, bar);
      from = bar + 1;
    }
    int to = line.length();
    for (int i = cells.length - 1; i > free; i--) {
      int bar = found(line.lastIndexOf('|', to - 1), from, line);
      cells[i] = line.substring(bar + 1, to);
      to = bar;
    }
    cells[free] = line.substring(from, to);
  }

  private static int found(int position, int least, String line) {
    if (position < least) {
      throw new IllegalArgumentException(
          "the row " + OutputValues.quoted(line) + " has too few columns");
    }
    return position;
  }

  String cell(int index) {
    return index < 0 ? "" : cells[index];
  }

  /** The same, but equal texts are one object, which keeps a long queue small. */
  String shared(int index) {
    return known.computeIfAbsent(cell(index), Function.identity());
  }
}
