package org.slurmtwin.emulator.format;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.command.Arguments;

/**
 * The tables of sacct, sacctmgr and sshare: ruled columns, or with {@code -p} and {@code -P} bars.
 */
public final class ReportTable {
  /** A negative width is flush left. */
  public record Column(String name, String header, int width) {
    /** Applies the {@code %20} of a format's item, if it has one. */
    public Column sizedBy(String item) {
      int percent = item.indexOf('%');
      if (percent < 0) {
        return this;
      }
      Integer given = Ints.tryParse(item.substring(percent + 1));
      return new Column(
          name, header, given == null ? 0 : Math.max(-WIDEST, Math.min(WIDEST, given)));
    }
  }

  /** A moment, which is blanked out if it does not fit. */
  public record Date(String text) {}

  private static final int WIDEST = 65_535;

  private final List<Column> columns;
  private final @Nullable String delimiter;
  private final boolean closed;
  private final StringBuilder out = new StringBuilder();

  /** Reads {@code noheader}, {@code parsable}, {@code parsable2} and {@code delimiter}. */
  public ReportTable(List<Column> columns, Arguments arguments) {
    this.columns = columns;
    String style = Options.lastOf(arguments, "parsable", "parsable2");
    closed = style.equals("parsable");
    delimiter = style.isEmpty() ? null : arguments.value("delimiter").orElse("|");
    if (!arguments.has("noheader")) {
      append(
          column ->
              delimiter != null
                  ? column.header
                  : Ascii.truncate(column.header, Math.abs(column.width), ""));
      if (delimiter == null) {
        append(column -> "-".repeat(Math.abs(column.width)));
      }
    }
  }

  /** Reads entries such as {@code JobID:-12}, or {@code DefaultQOS:9:Def~QOS} with a header. */
  public static List<Column> columns(String table) {
    List<Column> columns = new ArrayList<>();
    for (String entry : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(table)) {
      List<String> parts = Splitter.on(':').splitToList(entry);
      columns.add(
          new Column(
              parts.get(0),
              parts.get(parts.size() > 2 ? 2 : 0).replace('~', ' '),
              Integer.parseInt(parts.get(1))));
    }
    return columns;
  }

  /** The first of the columns whose name begins with the item's, at the item's width. */
  public static Optional<Column> find(List<Column> known, String item) {
    String name = nameIn(item);
    return known.stream()
        .filter(column -> Options.abbreviates(name, column.name, 1))
        .findFirst()
        .map(column -> column.sizedBy(item));
  }

  /** A format's item without its width. */
  public static String nameIn(String item) {
    return item.contains("%") ? item.substring(0, item.indexOf('%')) : item;
  }

  /** {@code values} is asked for each column by its name. */
  public void add(Function<String, Object> values) {
    append(column -> fitted(values.apply(column.name), Math.abs(column.width)));
  }

  /** Text that is too long ends in a plus. A number or a span spills over. */
  private String fitted(Object value, int width) {
    if (value instanceof LineFormat.Uncut uncut) {
      return uncut.text();
    }
    String text = value instanceof Date date ? date.text : value.toString();
    if (delimiter != null || text.length() <= width || value instanceof Number) {
      return text;
    }
    return value instanceof Date || width == 0
        ? "#".repeat(width)
        : Ascii.truncate(text, width, "+");
  }

  private void append(Function<Column, String> cells) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String text = cells.apply(column);
      if (delimiter != null) {
        out.append(text).append(closed || i < columns.size() - 1 ? delimiter : "");
      } else {
        LineFormat.pad(out, text, Math.abs(column.width), column.width > 0);
        out.append(' ');
      }
    }
    out.append('\n');
  }

  /** Words in rows of four, as {@code --helpformat} lists them. */
  public static String grid(List<String> words, int width) {
    var text = new StringBuilder();
    for (List<String> row : Lists.partition(words, 4)) {
      text.append(row.stream().map(word -> Strings.padEnd(word, width, ' ')).collect(joining(" ")))
          .append('\n');
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
