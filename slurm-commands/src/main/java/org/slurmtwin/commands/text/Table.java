package org.slurmtwin.commands.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;

/**
 * A table as sacctmgr and sshare print it: with separators, or in columns under a row of dashes.
 */
public final class Table {
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final int MOST_TITLE_LINES = 5;

  private final Lines lines;
  private final int headerLine;
  private final char separator;
  private final List<MatchResult> ruler;
  private final List<String> names;

  /** A row's cells, under names as {@link Fields#namesOf} gives them. */
  public record Row(List<String> names, List<String> cells, Origin origin) {
    /** Returns an empty text for a column that is absent. */
    public String get(String name) {
      return raw(name).strip();
    }

    /** The same with the spaces that show depth in a tree. */
    public String raw(String name) {
      int index = names.indexOf(name);
      return index < 0 ? "" : cells.get(index);
    }
  }

  /** Takes the first of the file's lines that has one of these names for the header. */
  public Table(Lines lines, List<String> tellingNames) {
    this.lines = lines;
    List<String> head = lines.head();
    for (int i = 0; i < Math.min(head.size(), MOST_TITLE_LINES); i++) {
      String line = head.get(i);
      String below = i + 1 < head.size() ? head.get(i + 1) : "";
      List<MatchResult> columns =
          isRuler(below) ? DASHES.matcher(below).results().toList() : List.of();
      List<String> found =
          Fields.namesOf(columns.isEmpty() ? line : String.join("|", cut(line, columns)));
      if (found.size() > 1
          && !line.startsWith("#")
          && !line.contains("=")
          && found.stream().anyMatch(tellingNames::contains)) {
        headerLine = i + 1;
        separator = Fields.separatorOf(line);
        ruler = columns;
        names = found;
        return;
      }
    }
    headerLine = 0;
    separator = '|';
    ruler = List.of();
    names = List.of();
  }

  /** Whether the line is the row of dashes under a header. */
  public static boolean isRuler(String line) {
    return line.startsWith("--") && line.replace('-', ' ').isBlank();
  }

  /** Returns none if the file is no such table. */
  public List<String> names() {
    return names;
  }

  /** Hands over each row, and makes a fault of each {@link IllegalArgumentException}. */
  public void forEach(Faults faults, Consumer<Row> action) {
    forEach("", any -> true, faults, action);
  }

  /** The same for the rows whose cell in one column is wanted. The others cost very little. */
  public void forEach(
      String column, Predicate<String> wanted, Faults faults, Consumer<Row> action) {
    var fields = new Fields();
    int index = names.indexOf(column);
    while (lines.next()) {
      if (lines.from() == lines.to() || lines.number() <= headerLine) {
        continue;
      }
      // Taken first, as a quoted field may go on over several lines.
      Origin origin = lines.origin();
      if (isRuler(origin.lineText())) {
        continue;
      }
      if (ruler.isEmpty()) {
        fields.splitQuoted(lines, separator);
        if (index >= 0 && fields.size() == names.size() && !wanted.test(fields.text(index))) {
          continue;
        }
      }
      take(
          ruler.isEmpty() ? cellsOf(fields) : cut(origin.lineText(), ruler),
          origin,
          faults,
          action);
    }
  }

  private void take(List<String> cells, Origin origin, Faults faults, Consumer<Row> action) {
    if (cells.stream().allMatch(String::isBlank) || isHeader(cells)) {
      return;
    }
    if (cells.size() == names.size()) {
      faults.attempt(origin, () -> action.accept(new Row(names, cells, origin)));
    } else {
      faults.add(
          Diagnostic.fatal(
              "bad-row",
              origin,
              "this row has " + cells.size() + " fields, but the header has " + names.size(),
              separator == '|' ? "export the table again, with -P" : "fix or delete the row"));
    }
  }

  private boolean isHeader(List<String> cells) {
    String first = cells.get(0);
    // The first cell settles it for nearly every row.
    return (first.isEmpty() || !Character.isDigit(first.charAt(0)))
        && Fields.namesOf(first).get(0).equals(names.get(0))
        && Fields.namesOf(String.join("|", cells)).equals(names);
  }

  private List<String> cellsOf(Fields fields) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      cells.add(fields.raw(i));
    }
    int reason = names.indexOf("reason"); // the one column of these tables that is free text
    if (reason >= 0 && cells.size() > names.size()) {
      List<String> pieces = cells.subList(reason, reason + 1 + cells.size() - names.size());
      String whole = String.join(String.valueOf(separator), pieces);
      pieces.clear();
      pieces.add(whole);
    }
    return cells;
  }

  private static List<String> cut(String line, List<MatchResult> columns) {
    int end = line.length();
    return columns.stream()
        .map(each -> line.substring(Math.min(each.start(), end), Math.min(each.end(), end)))
        .toList();
  }
}
