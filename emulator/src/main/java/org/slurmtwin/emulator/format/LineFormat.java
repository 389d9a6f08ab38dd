package org.slurmtwin.emulator.format;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that {@code -o} or {@code -O} of squeue, sinfo or sprio ask for. */
public final class LineFormat {
  private static final Pattern LETTER = Pattern.compile("(\\.?)(\\d{0,5})(.?)(.*)", Pattern.DOTALL);
  private static final Pattern NAME =
      Pattern.compile("([^:]*)(?::(\\.?)(\\d{0,5})(.*))?", Pattern.DOTALL);
  private static final int USUAL_WIDTH = 20;

  /** A value that is printed whole even if it is wider than its column. */
  public record Uncut(String text) {}

  /** A value whose last character stays when it is cut, as the star of the default partition. */
  public record Marked(String text) {}

  /** A width of 0 is as wide as the text. With no field, only the suffix is printed. */
  private record Column(
      FieldTable.@Nullable Field field, int width, boolean right, String suffix) {}

  private final List<Column> columns = new ArrayList<>();

  private LineFormat() {}

  /**
   * Reads such as {@code %.18i %j}.
   *
   * @param unknown hears of each letter that is no field, and returns whether to print its code
   */
  public static LineFormat ofLetters(String text, FieldTable table, Predicate<String> unknown) {
    var format = new LineFormat();
    String codes = text.equalsIgnoreCase("%all") ? table.allLetters() : text;
    int first = codes.contains("%") ? codes.indexOf('%') : codes.length();
    format.addText(codes.substring(0, first));
    for (String code : Splitter.on('%').omitEmptyStrings().split(codes.substring(first))) {
      Matcher parts = LETTER.matcher(code);
      FieldTable.Field field = parts.matches() ? table.withLetter(parts.group(3)) : null;
      if (field != null) {
        format.add(field, parts.group(1), parts.group(2), parts.group(4));
      } else if (unknown.test(parts.group(3))) {
        format.addText("%" + code);
      }
    }
    return format;
  }

  /** Reads such as {@code JobID,Name:.12|}. {@code unknown} hears of each name that is no field. */
  public static LineFormat ofNames(String text, FieldTable table, Consumer<String> unknown) {
    var format = new LineFormat();
    for (String item : Splitter.on(',').omitEmptyStrings().split(text)) {
      Matcher parts = NAME.matcher(item);
      FieldTable.Field field = parts.matches() ? table.named(parts.group(1)) : null;
      if (field == null) {
        unknown.accept(parts.group(1));
      } else if (parts.group(2) == null) {
        format.columns.add(new Column(field, USUAL_WIDTH, false, ""));
      } else {
        format.add(field, parts.group(2), parts.group(3), parts.group(4));
      }
    }
    return format;
  }

  private void addText(String text) {
    columns.add(new Column(null, 0, false, text));
  }

  private void add(FieldTable.Field field, String dot, String width, String suffix) {
    columns.add(
        new Column(field, width.isEmpty() ? 0 : Integer.parseInt(width), !dot.isEmpty(), suffix));
  }

  /** The names of the fields that are shown. */
  public List<String> fields() {
    return columns.stream()
        .map(Column::field)
        .filter(Objects::nonNull)
        .map(FieldTable.Field::name)
        .toList();
  }

  public void appendHeader(StringBuilder out) {
    append(
        out,
        field ->
            field.header().equals("NODELIST(REASON)") ? new Uncut(field.header()) : field.header());
  }

  /** {@code values} is asked for each field that is no constant, by its name. */
  public void appendRow(StringBuilder out, Function<String, Object> values) {
    append(out, field -> field.constant() != null ? field.constant() : values.apply(field.name()));
  }

  private void append(StringBuilder out, Function<FieldTable.Field, Object> cells) {
    for (Column column : columns) {
      if (column.field != null) {
        pad(out, fitted(cells.apply(column.field), column.width), column.width, column.right);
      }
      out.append(column.suffix);
    }
    out.append('\n');
  }

  private static String fitted(Object value, int width) {
    if (value instanceof Uncut uncut) {
      return uncut.text;
    }
    String text = value instanceof Marked marked ? marked.text : value.toString();
    if (width == 0 || text.length() <= width) {
      return text;
    }
    return value instanceof Marked
        ? text.substring(0, width - 1) + text.charAt(text.length() - 1)
        : text.substring(0, width);
  }

  static void pad(StringBuilder out, String text, int width, boolean right) {
    String blanks = " ".repeat(Math.max(0, width - text.length()));
    out.append(right ? blanks : text).append(right ? text : blanks);
  }
}
