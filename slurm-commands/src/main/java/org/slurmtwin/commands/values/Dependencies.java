package org.slurmtwin.commands.values;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The value of {@code --dependency}, with a condition for each job that it names.
 *
 * @param anyOf whether one condition is enough ({@code ?}), or all must hold ({@code ,})
 */
public record Dependencies(boolean anyOf, List<Condition> conditions) {
  /** What {@link Condition#task} is when a whole job or array is meant. */
  public static final int ALL_TASKS = -1;

  private static final Pattern KIND = Pattern.compile("[a-zA-Z]+");
  private static final Pattern JOB =
      Pattern.compile("(?:\\{([^{}]+)\\}|(\\d{1,10}))(?:_(?:\\*|(\\d{1,7})))?(?:\\+(\\d{1,9}))?");

  /** What must have happened. */
  public enum Kind {
    AFTER,
    AFTERANY,
    AFTERBURSTBUFFER,
    AFTERCORR,
    AFTERNOTOK,
    AFTEROK,
    SINGLETON
  }

  /**
   * One thing to wait for.
   *
   * @param job the name between braces if {@code byName}, else Slurm's id; empty for a singleton
   * @param task an array index, or {@link #ALL_TASKS}
   */
  public record Condition(Kind kind, String job, boolean byName, int task, int delayMinutes) {
    @Override
    public String toString() {
      return kind.name().toLowerCase(Locale.ROOT)
          + (job.isEmpty() ? "" : byName ? ":{" + job + "}" : ":" + job)
          + (task == ALL_TASKS ? "" : "_" + task)
          + (delayMinutes == 0 ? "" : "+" + delayMinutes);
    }
  }

  public Dependencies {
    conditions = List.copyOf(conditions);
  }

  /** Throws {@link IllegalArgumentException} if the text is malformed. */
  public static Dependencies parse(String text) {
    List<Condition> conditions = new ArrayList<>();
    char separator = 0;
    int at = text.isEmpty() || text.equals("0") ? text.length() : parseItem(text, 0, conditions);
    while (at < text.length()) {
      char next = text.charAt(at);
      checkArgument(next == ',' || next == '?', malformed(), text);
      checkArgument(
          separator == 0 || separator == next, "'%s' mixes , and ?; use only one of them", text);
      separator = next;
      at = parseItem(text, at + 1, conditions);
    }
    return new Dependencies(separator == '?', conditions);
  }

  private static int parseItem(String text, int from, List<Condition> into) {
    Matcher word = KIND.matcher(text).region(from, text.length());
    if (!word.lookingAt()) {
      return parseJob(Kind.AFTERANY, text, from, into);
    }
    Kind kind = kind(word.group());
    int at = word.end();
    if (kind == Kind.SINGLETON) {
      into.add(new Condition(kind, "", false, ALL_TASKS, 0));
      return at;
    }
    checkArgument(text.startsWith(":", at), malformed(), text);
    while (text.startsWith(":", at)) {
      at = parseJob(kind, text, at + 1, into);
    }
    return at;
  }

  private static int parseJob(Kind kind, String text, int from, List<Condition> into) {
    Matcher job = JOB.matcher(text).region(from, text.length());
    checkArgument(job.lookingAt(), malformed(), text);
    boolean byName = job.group(1) != null;
    into.add(
        new Condition(
            kind,
            job.group(byName ? 1 : 2),
            byName,
            job.group(3) == null ? ALL_TASKS : Integer.parseInt(job.group(3)),
            job.group(4) == null ? 0 : Integer.parseInt(job.group(4))));
    return job.end();
  }

  private static Kind kind(String word) {
    for (Kind kind : Kind.values()) {
      if (kind.name().equalsIgnoreCase(word)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(
        "'"
            + word
            + "' is no kind of dependency; write after, afterany, afterok, afternotok, aftercorr or singleton");
  }

  private static String malformed() {
    return "'%s' is not a dependency list; write it as afterok:{name} or after:12+5,singleton";
  }

  /** Returns the names between braces. */
  public List<String> names() {
    return conditions.stream().filter(Condition::byName).map(Condition::job).toList();
  }

  /** Returns the list as {@link #parse} reads it. */
  @Override
  public String toString() {
    return conditions.stream()
        .map(Condition::toString)
        .collect(Collectors.joining(anyOf ? "?" : ","));
  }
}
