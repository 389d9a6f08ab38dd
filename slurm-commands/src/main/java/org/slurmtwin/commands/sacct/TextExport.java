package org.slurmtwin.commands.sacct;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;

/** Reads the rows of {@code sacct -P}, {@code sacct -p} or CSV made from them. */
final class TextExport {
  private static final int LONGEST_ROW = 1 << 20;

  private final Lines lines;
  private final String delimiter;
  private final boolean oneByte;
  private final Row row;
  private final JobRows jobs;
  private final Faults faults;
  private final RowRealigner aligner;
  private final int width;
  private boolean lastWasRead;

  TextExport(Lines lines, String delimiter, Row row, JobRows jobs, Faults faults) {
    this.lines = lines;
    this.delimiter = delimiter;
    this.oneByte = delimiter.length() == 1 && delimiter.charAt(0) < 128;
    this.row = row;
    this.jobs = jobs;
    this.faults = faults;
    this.aligner = new RowRealigner(row.header.forms(), delimiter);
    this.width = row.header.forms().size();
  }

  void read() {
    Fields fields = row.fields;
    char separator = delimiter.charAt(0);
    while (lines.next()) {
      if (oneByte) {
        fields.split(lines, separator);
      } else {
        fields.set(Splitter.on(delimiter).splitToList(lines.text()));
      }
      if (fields.isBlankFrom(0)) {
        continue;
      }
      int number = lines.number();
      // sacct itself quotes nothing, so a quote is CSV's only in a file that another tool wrote.
      if (oneByte && (separator != '|' || lines.bytes()[lines.from()] == '"')) {
        fields.splitQuoted(lines, separator);
      }
      IllegalArgumentException fault = fields.size() == width ? attempt(number) : null;
      if (fields.size() != width || fault != null) {
        mend(number, fault);
      }
    }
  }

  private @Nullable IllegalArgumentException attempt(int line) {
    try {
      jobs.accept(line);
      lastWasRead = true;
      return null;
    } catch (IllegalArgumentException e) {
      return e;
    }
  }

  /** Takes a line that is not simply a row: it may hold separators in its text, or go on below. */
  private void mend(int number, @Nullable IllegalArgumentException fault) {
    String line = lines.text();
    if (isHeader(line)) {
      return;
    }
    if (line.startsWith("#")) {
      if (Sacct.looksLikeRow(line)) {
        jobs.skip("row that begins with #, which makes it a comment");
      }
      return;
    }
    Origin origin = Origin.ofLine(lines.file(), number, number == lines.number() ? line : "");
    Diagnostic diagnostic = fault != null ? describe(origin, fault) : wrongWidth(origin);
    // A row that another tool quoted or padded is still no text of the row above.
    boolean begins =
        aligner.beginsRow(line)
            || aligner.beginsRow(line.replace("\"", "").replace(delimiter + " ", delimiter));
    if (fault == null && take(aligner.align(line), number)) {
      return;
    }
    if (fault == null && !begins && row.fields.size() < width && lastWasRead && endsInFreeText()) {
      jobs.skip("line that continues the text of the row above");
      return;
    }
    if (fault != null || !take(aligner.align(withContinuation(line)), number)) {
      lastWasRead = false;
      faults.add(diagnostic);
    }
  }

  private boolean take(@Nullable List<String> values, int line) {
    if (values == null) {
      return false;
    }
    row.fields.set(values);
    if (attempt(line) != null) {
      return false;
    }
    if (aligner.isUnsure(values)) {
      jobs.assume(
          "its Constraints or Licenses cannot be told for certain from the column beside them; export with --delimiter=^");
    }
    return true;
  }

  private String withContinuation(String first) {
    var text = new StringBuilder(first);
    while (text.length() < LONGEST_ROW && lines.next()) {
      String line = lines.text();
      if (aligner.beginsRow(line) || isHeader(line)) {
        lines.pushBack();
        break;
      }
      text.append('\n').append(line);
    }
    return text.toString().stripTrailing();
  }

  private boolean endsInFreeText() {
    boolean trailingSeparator = row.header.names().get(width - 1).isEmpty();
    return row.header.forms().get(width - (trailingSeparator ? 2 : 1)).isFreeText();
  }

  private boolean isHeader(String line) {
    return !line.isEmpty()
        && !Character.isDigit(line.charAt(0))
        && Delimiter.namesIn(line).equals(row.header.names());
  }

  private Diagnostic describe(Origin origin, IllegalArgumentException fault) {
    Column column = row.lastRead();
    return Faults.describe(
        column == null ? origin : row.fields.origin(origin, row.header.index(column)), fault);
  }

  private Diagnostic wrongWidth(Origin origin) {
    return Diagnostic.fatal(
        "bad-row",
        origin,
        "this row has "
            + row.fields.size()
            + " fields, which cannot be fitted to the "
            + width
            + " columns",
        "fix the row, or skip such rows with --skip-bad-rows");
  }
}
