package org.slurmtwin.commands.output;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;

/** Single values, as all of Slurm's commands print them. */
final class OutputValues {
  private static final ImmutableSet<String> NOTHING =
      ImmutableSet.of("(null)", "N/A", "None", "none", "Unknown", "None assigned");
  private static final Pattern BRACKETED = Pattern.compile("\\([^)]*\\)");
  private static final Splitter COMMAS = Splitter.on(',').omitEmptyStrings();

  private OutputValues() {}

  static String text(@Nullable String word) {
    return word == null || NOTHING.contains(word) ? "" : word;
  }

  static List<String> list(@Nullable String word) {
    return COMMAS.splitToList(text(word));
  }

  static long number(@Nullable String word) {
    String text = text(word);
    Long number = text.isEmpty() ? Long.valueOf(0) : Longs.tryParse(text);
    if (number == null) {
      throw new IllegalArgumentException(quoted(text) + " is not a number");
    }
    return number;
  }

  /** Reads seconds since 1970 or Slurm's default form, in UTC. Returns 0 for no time. */
  static long time(@Nullable String word) {
    String text = text(word);
    try {
      return text.indexOf('T') < 0
          ? number(text)
          : LocalDateTime.parse(text).toEpochSecond(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(quoted(text) + " is not a time", e);
    }
  }

  /** Counts the GPUs in a list such as {@code gpu:a100:4(S:0,1),nic:2}. */
  static long gpus(@Nullable String gres) {
    long gpus = 0;
    if (gres != null && gres.contains("gpu")) {
      for (String item : COMMAS.split(BRACKETED.matcher(gres).replaceAll(""))) {
        if (item.equals("gpu") || item.startsWith("gpu:")) {
          gpus += requireNonNullElse(Longs.tryParse(item.substring(item.lastIndexOf(':') + 1)), 1L);
        }
      }
    }
    return gpus;
  }

  /** Returns {@code Linux 6.1.0} of all that uname says. */
  static String kernel(String system) {
    int build = system.indexOf(" #");
    return (build < 0 ? system : system.substring(0, build)).strip();
  }

  /** Counts the tasks that an id such as {@code 19_[2-20:2%1]} stands for. */
  static int tasks(String id) {
    int bracket = id.indexOf('[');
    return bracket < 0
        ? 1
        : ArraySpec.parse(uncut(id.substring(bracket + 1).replace("]", ""))).size();
  }

  /** Slurm cuts a long list of tasks short with dots. */
  static String uncut(String tasks) {
    return tasks.contains("...") ? tasks.substring(0, Math.max(0, tasks.lastIndexOf(','))) : tasks;
  }

  static String quoted(String text) {
    return "'" + Ascii.truncate(text, 80, "...") + "'";
  }
}
