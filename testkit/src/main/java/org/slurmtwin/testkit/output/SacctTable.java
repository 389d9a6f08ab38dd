package org.slurmtwin.testkit.output;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/** {@code sacct}, over the whole run unless a period is given. A job's only step is its script. */
final class SacctTable {
  static final String OPTIONS =
      "a/allusers X/allocations D/duplicates n/noheader p/parsable P/parsable2 delimiter= o/format= j/jobs= s/state= u/user= r/partition= name= S/starttime= E/endtime=";
  private static final String USUAL = "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode";

  private record Line(JobRow job, boolean step) {}

  /** A negative width is flush left. */
  private record Column(String name, int width, Function<Line, Object> value) {}

  private SacctTable() {}

  static Output run(Options options, List<JobRow> runs, long now) {
    List<Column> known = columns(now);
    List<Column> columns =
        Splitter.on(',')
            .omitEmptyStrings()
            .splitToStream(options.get("format").orElse(USUAL))
            .map(item -> column(item, known))
            .toList();
    var text = new StringBuilder();
    if (!options.has("noheader")) {
      text.append(print(columns, Column::name, options));
      if (!isParsable(options)) {
        text.append(print(columns, column -> "-".repeat(Math.abs(column.width())), options));
      }
    }
    List<JobRow> shown =
        JobRow.folded(runs.stream().filter(run -> isShown(run, options, now)).toList());
    for (JobRow run :
        shown.stream().sorted(Comparator.comparingLong(it -> it.status().id())).toList()) {
      boolean hasStep =
          run.hasNodes() && run.state() != JobState.CONFIGURING && !options.has("allocations");
      for (Line line :
          hasStep
              ? List.of(new Line(run, false), new Line(run, true))
              : List.of(new Line(run, false))) {
        text.append(print(columns, column -> column.value().apply(line).toString(), options));
      }
    }
    return Output.ok(text.toString());
  }

  private static boolean isShown(JobRow run, Options options, long now) {
    Function<String, Long> time =
        text -> SlurmTimes.parse(text, Instant.ofEpochSecond(now)).getEpochSecond();
    return run.isNamedBy(options, "jobs")
        && options.admits("state", run.code(), run.state().name())
        && options.admits("user", run.job().user())
        && options.admits("partition", run.partition())
        && options.admits("name", run.job().name())
        && (run.end() == JobRun.NEVER || run.end() >= options.get("starttime").map(time).orElse(0L))
        && run.submit() <= options.get("endtime").map(time).orElse(now);
  }

  private static Column column(String item, List<Column> known) {
    List<String> parts = Splitter.on('%').splitToList(item);
    Column column =
        known.stream()
            .filter(it -> it.name().equalsIgnoreCase(parts.get(0)))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("the field " + item + " is not modelled"));
    return parts.size() == 1
        ? column
        : new Column(column.name(), Integer.parseInt(parts.get(1)), column.value());
  }

  private static boolean isParsable(Options options) {
    return options.has("parsable") || options.has("parsable2");
  }

  private static String print(
      List<Column> columns, Function<Column, String> cell, Options options) {
    if (isParsable(options)) {
      String bar = options.get("delimiter").orElse("|");
      return columns.stream()
              .map(cell)
              .collect(joining(bar, "", options.has("parsable") ? bar : ""))
          + "\n";
    }
    var line = new StringBuilder();
    for (Column column : columns) {
      int width = Math.max(1, Math.abs(column.width()));
      line.append(
              Format.padded(
                  Ascii.truncate(cell.apply(column), width, "+"), width, column.width() > 0))
          .append(' ');
    }
    return line + "\n";
  }

  private static List<Column> columns(long now) {
    return List.of(
        new Column("JobID", -12, it -> it.job().id() + (it.step() ? ".batch" : "")),
        new Column("JobIDRaw", -12, it -> it.job().rawId() + (it.step() ? ".batch" : "")),
        new Column("JobName", 10, it -> it.step() ? "batch" : it.job().job().name()),
        new Column("User", 9, it -> it.step() ? "" : it.job().job().user()),
        new Column("Partition", 10, it -> it.step() ? "" : it.job().partition()),
        new Column("Account", 10, it -> it.job().option("account", "")),
        new Column("QOS", 10, it -> it.step() ? "" : it.job().option("qos", "normal")),
        new Column("AllocCPUS", 10, SacctTable::cpus),
        new Column("NCPUS", 10, SacctTable::cpus),
        new Column("NNodes", 8, it -> it.step() ? 1 : it.job().nodeCount()),
        new Column("NodeList", 15, SacctTable::nodes),
        new Column("State", 10, SacctTable::state),
        new Column("ExitCode", 8, SacctTable::exitCode),
        new Column(
            "Submit",
            19,
            it -> Words.stamp(it.step() ? it.job().start() : it.job().submit(), "Unknown")),
        new Column(
            "Start",
            19,
            it -> Words.stamp(it.job().start(), it.job().state().hasEnded() ? "None" : "Unknown")),
        new Column("End", 19, it -> Words.stamp(it.job().end(), "Unknown")),
        new Column("Elapsed", 10, it -> Words.span(it.job().elapsed(now))),
        new Column("ElapsedRaw", 10, it -> it.job().elapsed(now)),
        new Column("Timelimit", 10, it -> it.step() ? "" : it.job().limit()));
  }

  private static long cpus(Line line) {
    return !line.job().hasNodes()
        ? 0
        : line.step() ? line.job().status().share().cpus(0) : line.job().cpus();
  }

  private static Object nodes(Line line) {
    Hostlist nodes = line.job().status().nodes();
    return nodes.isEmpty() ? "None assigned" : line.step() ? nodes.names().get(0) : nodes;
  }

  /** A scenario's scancel is root's. */
  private static String state(Line line) {
    return switch (line.job().state()) {
      case CONFIGURING -> "RUNNING";
      case CANCELLED -> line.step() ? "CANCELLED" : "CANCELLED by 0";
      case TIMEOUT, NODE_FAIL, PREEMPTED, REQUEUED ->
          line.step() ? "CANCELLED" : line.job().state().name();
      default -> line.job().state().name();
    };
  }

  private static String exitCode(Line line) {
    if (line.job().state() == JobState.NODE_FAIL) {
      return line.step() ? "" : "1:0";
    }
    return line.step() && state(line).equals("CANCELLED") ? "0:15" : line.job().exitCode();
  }
}
