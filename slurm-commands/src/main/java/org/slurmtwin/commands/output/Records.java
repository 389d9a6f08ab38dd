package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The records of {@code scontrol show}: {@code Key=Value} on indented lines, then a blank one. */
final class Records {
  /** These have a line to themselves, and may hold spaces and {@code =}. */
  private static final ImmutableSet<String> FREE_TEXT =
      ImmutableSet.of("OS", "Reason", "Comment", "Extra");

  /** Slurm indents a reason's further lines by this much. */
  private static final String CONTINUATION = " ".repeat(10);

  private Records() {}

  static <T> List<T> read(BufferedReader in, String firstKey, Function<Map<String, String>, T> make)
      throws IOException {
    List<T> all = new ArrayList<>();
    Map<String, String> values = new HashMap<>();
    boolean afterBlank = true;
    String freeKey = "";
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (afterBlank && line.startsWith(firstKey + "=")) {
        if (!values.isEmpty()) {
          all.add(make.apply(values));
          values.clear();
        }
        freeKey = pairs(line, values);
      } else if (values.isEmpty()) {
        checkArgument(
            line.isBlank() || line.startsWith("No "),
            "%s does not begin with %s=",
            OutputValues.quoted(line),
            firstKey);
      } else if (!freeKey.isEmpty() && line.startsWith(CONTINUATION)) {
        values.merge(freeKey, "\n" + line.substring(CONTINUATION.length()), String::concat);
      } else if (line.startsWith("   ")) {
        freeKey = pairs(line, values);
      }
      afterBlank = line.isEmpty();
    }
    if (!values.isEmpty()) {
      all.add(make.apply(values));
    }
    return all;
  }

  /** Returns the line's key if it is free text. The first value of a key stands. */
  private static String pairs(String line, Map<String, String> values) {
    int from = 0;
    for (int equals = line.indexOf('='); equals >= 0; equals = line.indexOf('=', from)) {
      String key = line.substring(line.lastIndexOf(' ', equals) + 1, equals);
      if (from == 0 && FREE_TEXT.contains(key)) {
        values.putIfAbsent(key, line.substring(equals + 1));
        return key;
      }
      int space = line.indexOf(' ', equals);
      from = space < 0 ? line.length() : space;
      values.putIfAbsent(key, line.substring(equals + 1, from));
    }
    return "";
  }
}
