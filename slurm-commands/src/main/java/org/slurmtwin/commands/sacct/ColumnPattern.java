package org.slurmtwin.commands.sacct;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column's values look like. sacct quotes nothing, so this is how a row is told apart. */
enum ColumnPattern {
  ID("\\d+([_+][^ \\n]*)?(\\.[^ \\n]+)?"),
  NUMBER("[\\d.]+[KMGTP]?[cn?]?"),
  TIME("\\d[-+:.\\dTZ /]*|Unknown|None"),
  SPAN("[-:.\\d]+|UNLIMITED|Partition_Limit|INVALID"),
  STATE("[A-Z_]{4,}\\+?( by -?\\d+)?"),
  EXIT_CODE("\\d+:\\d+"),
  KEYWORD("[A-Za-z]+"),
  WORD("[^\\n]*"),
  WORDS("[^\\n ]*"),
  HOSTS("None assigned|[-\\w.,\\[\\]()]*"),
  TRES("[^\\n ]*=[^\\n ]*"),
  CONSTRAINT("(?!\\|)(?!.*\\|\\|)[^\\n ]*(?<![|,])"),
  /** A job's SubmitLine. */
  COMMAND("(?s).*"),
  /** Free text in which separators are common. */
  PROSE("(?s).*"),
  /** Free text in which they are rare. */
  REMARK("(?s).*");

  private static final Set<String> REMARKS =
      Set.of(
          "comment",
          "admincomment",
          "systemcomment",
          "extra",
          "workdir",
          "container",
          "stdin",
          "stdout",
          "stderr",
          "wckey");

  private static final Pattern ARRAY_OF_TASKS = Pattern.compile("\\d++_\\[[-\\d,:%.]*+]?");
  private static final Pattern RUNS_A_SHELL = Pattern.compile("--wrap|sh -c ");

  private final Pattern pattern;

  ColumnPattern(String pattern) {
    this.pattern = Pattern.compile(pattern);
  }

  /** Returns the form of a column that is not read. */
  static ColumnPattern ofOther(String name) {
    if (name.startsWith("tresusage")) {
      return TRES;
    }
    return switch (name) {
      case "jobname" -> PROSE;
      case "flags" -> WORDS;
      case "derivedexitcode" -> EXIT_CODE;
      case "cputime" -> SPAN;
      case "priority", "gid", "associd", "dbindex", "cputimeraw" -> NUMBER;
      default -> REMARKS.contains(name) ? REMARK : WORD;
    };
  }

  /** Whether a value that fits says much about where in a row it stands. */
  boolean isTelling() {
    return compareTo(EXIT_CODE) <= 0;
  }

  boolean isFreeText() {
    return this == COMMAND || this == PROSE || this == REMARK;
  }

  boolean mayHold(String separator) {
    return isFreeText()
        || (this == CONSTRAINT && separator.length() == 1)
        || (separator.equals(",")
            && (this == ID || this == WORDS || this == HOSTS || this == TRES));
  }

  /** Ranks the columns that could hold a surplus separator: 0 for the likeliest, up to 2. */
  int rarityOfSeparator(String firstPiece) {
    return switch (this) {
      case COMMAND -> RUNS_A_SHELL.matcher(firstPiece).find() ? 0 : 1;
      case PROSE -> 1;
      case REMARK -> 2;
      default -> 0;
    };
  }

  /** Tells the start of a SubmitLine from a feature's name, which has no space. */
  static boolean beginsCommand(String text) {
    return text.indexOf(' ') >= 0
        || text.endsWith("sbatch")
        || text.endsWith("srun")
        || text.endsWith("salloc");
  }

  boolean fits(String value) {
    if (value.isEmpty()) {
      return true;
    }
    return pattern.matcher(value).matches()
        && switch (this) {
          case HOSTS, CONSTRAINT ->
              CharMatcher.anyOf("[(").countIn(value) == CharMatcher.anyOf("])").countIn(value);
          case ID -> value.indexOf(',') < 0 || ARRAY_OF_TASKS.matcher(value).matches();
          case TRES -> namesEachResourceOnce(value);
          default -> true;
        };
  }

  private static boolean namesEachResourceOnce(String list) {
    Set<String> names = new HashSet<>();
    for (String item : Splitter.on(',').split(list)) {
      if (!item.contains("=") || !names.add(item.substring(0, item.indexOf('=')))) {
        return false;
      }
    }
    return true;
  }
}
