package org.slurmtwin.commands.sacct;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.model.Job;

/** Reads what sacct exports, as text with separators or as JSON, in one pass. */
public final class Sacct {
  /** The columns that are of use, all of which every release since 21.08 has. */
  public static final String FORMAT =
      "JobID,User,Account,Partition,QOS,Reservation,State,ExitCode,Submit,Eligible,Start,End,ElapsedRaw,Timelimit,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,Constraints,SubmitLine";

  /** The assumption of a workload whose local times were read without a zone. */
  public static final String ZONE_ASSUMED =
      "times have no zone and are read as UTC; name the cluster's with --time-zone";

  private static final int MOST_TITLE_LINES = 20;

  /**
   * What became of an export's rows.
   *
   * @param skipped rows that are no jobs, by cause
   * @param assumptions what stands in for each missing column
   * @param assumedForSome what was assumed for some jobs, and for how many
   * @param zoneAssumed whether local times were read as UTC, for want of a zone
   * @param hasIds whether jobs are named by their ids, and not by their lines
   */
  public record Report(
      SortedMap<String, Long> skipped,
      List<String> assumptions,
      SortedMap<String, Long> assumedForSome,
      boolean zoneAssumed,
      boolean hasIds) {}

  private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{|\\[(?!\\d{4}-))");

  private static final Pattern NUMBER_FIELD =
      Pattern.compile("(^#?|[|,;\\t\\x1f])\"?\\d[-\\w:.]*+\"?[|,;\\t\\x1f]\"?\\S");

  private Sacct() {}

  /** Whether a line is the header of an export, or the start of one in JSON. */
  public static boolean begins(String line) {
    return isJson(line) || isHeader(line);
  }

  /** The lines of Slurm's logs begin with a bracket too, and then a date. */
  private static boolean isJson(String line) {
    return JSON_START.matcher(line).lookingAt();
  }

  private static boolean isHeader(String line) {
    if (line.startsWith("#") || line.contains("sacct ")) {
      return false;
    }
    List<String> names = Delimiter.namesIn(line);
    var header = new Header(names);
    List<Column> known = List.of(Column.values()).stream().filter(header::has).toList();
    // A job list may have these too.
    return known.size() >= 2
        && !List.of(Column.SUBMIT, Column.USER, Column.TASKS, Column.TOTAL_CPU, Column.MAX_RSS)
            .containsAll(known);
  }

  /** Returns the number that an id begins with: for an array's task, the array's. 0 if none. */
  public static long number(String id) {
    long number = 0;
    for (int i = 0; i < Math.min(id.length(), 18); i++) {
      int digit = id.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      number = number * 10 + digit;
    }
    return number;
  }

  /**
   * Hands over a job for each run that the export holds, in the file's order. Their times count
   * from 1970, and each has its history.
   *
   * @param columns sacct's names for the columns, if the file has no header or another; else none
   * @param zone of the times that have none; null if it is not known
   */
  public static Report read(
      Lines lines, List<String> columns, @Nullable ZoneId zone, Faults faults, Consumer<Job> jobs) {
    var times = new Timestamps(zone);
    List<String> head = lines.head().stream().limit(MOST_TITLE_LINES).toList();
    if (head.stream().filter(line -> !line.isBlank()).limit(1).anyMatch(Sacct::isJson)) {
      var row = new Row(JsonExport.header(), times);
      var rows = new JobRows(row, jobs);
      JsonExport.read(lines, row, rows, faults);
      return rows.finish();
    }
    boolean headed = head.stream().anyMatch(Sacct::isHeader);
    String first = "";
    long rowsAbove = 0;
    while ((headed ? !isHeader(first) : first.isBlank()) && lines.next()) {
      rowsAbove += looksLikeRow(first) ? 1 : 0;
      first = lines.text();
    }
    if (first.isBlank()) {
      throw lines.refusal("this file holds no jobs and no header", "export it again");
    }
    var header = new Header(columns.isEmpty() ? Delimiter.namesIn(first) : named(columns, first));
    header.requireEssentials(lines.origin());
    if (head.stream().anyMatch(Table::isRuler)) {
      throw lines.refusal(
          "this export is in fixed columns, which cut values short", "export it with sacct -P");
    }
    if (!headed && first.chars().anyMatch(Character::isDigit)) {
      lines.pushBack();
    }
    var row = new Row(header, times);
    var rows = new JobRows(row, jobs);
    for (long i = 0; i < rowsAbove; i++) {
      rows.skip("row above the header");
    }
    String delimiter = headed ? Delimiter.ofHeader(first) : Delimiter.ofRow(first);
    new TextExport(lines, delimiter, row, rows, faults).read();
    return rows.finish();
  }

  /** Tells a row that has been commented out, or sorted above the header, from a title. */
  public static boolean looksLikeRow(String line) {
    return NUMBER_FIELD.matcher(line).find();
  }

  private static List<String> named(List<String> columns, String first) {
    List<String> names = new ArrayList<>(Fields.namesOf(String.join(",", columns)));
    char separator = Delimiter.ofRow(first).charAt(0);
    if (first.endsWith(String.valueOf(separator))
        && first.chars().filter(c -> c == separator).count() == names.size()) {
      names.add(""); // sacct -p ends each row with the separator
    }
    return names;
  }
}
