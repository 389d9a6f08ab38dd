package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.text.Quantities;

/** The current row's values by column. It remembers the column last read, to blame for a fault. */
final class Row {
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern FRACTION = Pattern.compile("[^.]*+\\.\\d*+");

  final Header header;
  final Timestamps timestamps;
  final Fields fields = new Fields();

  private final WordCache words = new WordCache();
  private @Nullable Column last;

  Row(Header header, Timestamps timestamps) {
    this.header = header;
    this.timestamps = timestamps;
  }

  @Nullable Column lastRead() {
    return last;
  }

  private int index(Column column) {
    last = column;
    return header.index(column);
  }

  /** Returns an empty text for a column that is absent. */
  String text(Column column) {
    return fields.text(index(column));
  }

  /** The same for a column of few values. */
  String word(Column column) {
    return words.text(fields, index(column));
  }

  /** Returns a name, and refuses one that sacct cut at its column's default width. */
  String name(Column column) {
    String name = column == Column.USER ? word(column) : text(column);
    if (name.endsWith("+")) {
      int width =
          switch (column) {
            case USER -> 9;
            case ACCOUNT, PARTITION, QOS -> 10;
            case CONSTRAINTS -> 19;
            case RESERVATION -> 20;
            default -> name.length(); // no id, hostlist or amount ends in a plus
          };
      checkArgument(
          name.length() != width,
          "'%s' was cut short to fit its column; export it with sacct -P",
          name);
    }
    return name;
  }

  boolean isEmpty(Column column) {
    int index = header.index(column);
    return index < 0 || fields.from(index) == fields.to(index);
  }

  long time(Column column) {
    return timestamps.read(fields, index(column));
  }

  /** Returns 0 if there is none. */
  int count(Column column) {
    String text = text(column);
    if (text.indexOf('.') >= 0) {
      refuseGrouping(text);
    }
    long count = text.isEmpty() ? 0 : Quantities.count(text);
    checkArgument(
        count >= 0 && count <= Integer.MAX_VALUE, "%s is out of range; fix the row", text);
    return (int) count;
  }

  private static void refuseGrouping(String text) {
    checkArgument(
        !GROUPED.matcher(text).matches(),
        "'%s' may be thousands or a fraction; write a plain whole number",
        text);
  }

  /** Reads {@code [[[D-]HH:]MM:]SS[.mmm]}; returns -1 if there is none. */
  long seconds(Column column) {
    int index = index(column);
    if (isEmpty(column)) {
      return -1;
    }
    byte[] text = fields.bytes();
    long days = 0;
    long clock = 0;
    long part = -1;
    int colons = 0;
    for (int at = fields.from(index); at < fields.to(index); at++) {
      if (text[at] >= '0' && text[at] <= '9' && part < 1_000_000_000) {
        part = Math.max(0, part) * 10 + text[at] - '0';
      } else if (text[at] == '-' && part >= 0 && colons == 0 && days == 0) {
        days = part;
        part = -1;
      } else if (text[at] == ':' && part >= 0 && ++colons <= 2) {
        clock = (clock + part) * 60;
        part = -1;
      } else if (text[at] == '.') {
        refuseGrouping(text(column));
        part = FRACTION.matcher(text(column)).matches() ? part : -1;
        break;
      } else if (text[at] != ' ') {
        part = -1;
        break;
      }
    }
    if (part < 0 || (days > 0 && colons < 2)) {
      String written = text(column);
      checkArgument(
          written.isEmpty() || written.equals("INVALID"),
          "'%s' is not a duration; write it as 1-02:30:00",
          written);
      return -1;
    }
    return days * 86_400 + clock + part;
  }
}
