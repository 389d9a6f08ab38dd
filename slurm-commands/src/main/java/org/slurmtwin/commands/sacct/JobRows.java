package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.sacct.RepeatedHour.Times;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Job.History;
import org.slurmtwin.model.JobRequest;

/** Makes a job of each row that is one, and counts what it had to assume. */
final class JobRows {
  private static final long NEVER = History.NEVER;
  private static final int MOST_CLUSTERS = 10;

  private final Row row;
  private final Requests requests;
  private final RowTimes rowTimes;
  private final Consumer<Job> jobs;

  /** Null if the export does not say what jobs used. */
  private final @Nullable UsageRows usage;

  private final SortedMap<String, Long> skipped = new TreeMap<>();
  private final SortedMap<String, Long> assumed = new TreeMap<>();
  private final SortedSet<String> clusters = new TreeSet<>();

  JobRows(Row row, Consumer<Job> jobs) {
    this.row = row;
    this.requests = new Requests(row);
    this.rowTimes = new RowTimes(row);
    this.jobs = jobs;
    boolean hasUsage = row.header.hasAny(Column.TOTAL_CPU, Column.USER_CPU, Column.MAX_RSS);
    usage = hasUsage ? new UsageRows(row, jobs, this::assume) : null;
  }

  /** Takes the current row, or throws {@link IllegalArgumentException} and takes nothing. */
  void accept(int line) {
    String id = id(line);
    if (isStep(id)) {
      skip("row of a job step");
      if (usage != null) {
        usage.addStep(id);
      }
      return;
    }
    long elapsed =
        row.seconds(row.isEmpty(Column.ELAPSED_RAW) ? Column.ELAPSED : Column.ELAPSED_RAW);
    Times times = rowTimes.read(id, elapsed);
    long submit = times.submit();
    if (submit == NEVER) {
      checkArgument(
          !row.header.has(Column.SUBMIT), "the job has no time of submission; fix the row");
      skip("never eligible, and no Submit column");
      return;
    }
    History recorded = history(times, elapsed);
    boolean ran = recorded.started() || elapsed > 0;
    long runtime = ran ? runtime(elapsed, recorded) : 0;
    int exitCode = exitCode(recorded.state());
    JobRequest request = requests.read(ran, runtime, id.indexOf('+') >= 0);
    if (!ran && recorded.eligible() == NEVER) {
      request = request.withOption("hold", "");
    }
    int bracket = id.indexOf("_[");
    if (bracket >= 0) {
      request = request.withOption("array", tasks(id.substring(bracket + 2)));
    }
    if (elapsed < 0
        && ran
        && recorded.end() == NEVER
        && request.timeLimit() != null
        && !request.timeLimit().isUnlimited()) {
      runtime = request.timeLimit().seconds();
    }
    String user = user();
    count(submit, elapsed, recorded, ran);
    var job =
        new Job(
            bracket < 0 ? id : id.substring(0, bracket),
            submit,
            runtime,
            user,
            request,
            exitCode,
            inOrder(submit, recorded));
    if (usage == null) {
      jobs.accept(job);
    } else {
      usage.addJob(id, job);
    }
  }

  private String id(int line) {
    Column column = row.header.has(Column.JOB_ID) ? Column.JOB_ID : Column.JOB_ID_RAW;
    if (!row.header.has(column)) {
      return Integer.toString(line);
    }
    String id = row.text(column);
    checkArgument(
        !id.endsWith("+") || isStep(id),
        "the id '%s' was cut short to fit its column; export it with sacct -P",
        id);
    checkArgument(
        !id.isEmpty() && Character.isDigit(id.charAt(0)) && id.indexOf(' ') < 0,
        "'%s' is not a job's id; fix the row",
        id);
    return id;
  }

  private boolean isStep(String id) {
    if (row.header.has(Column.JOB_ID) || row.header.has(Column.JOB_ID_RAW)) {
      return id.indexOf('.') >= 0 && !id.contains("_[");
    }
    // Without ids, a step shows by what only a job has.
    for (Column own :
        List.of(Column.PARTITION, Column.TIME_LIMIT, Column.TIME_LIMIT_RAW, Column.USER)) {
      if (row.header.has(own)) {
        return row.isEmpty(own);
      }
    }
    return false;
  }

  /**
   * Returns the state without its suffix, as in {@code CANCELLED by 1001} or {@code CANCELLED+}.
   */
  private String state() {
    String state = row.word(Column.STATE).toUpperCase(Locale.ROOT);
    if (state.endsWith("+")) {
      return state.equals("OUT_OF_ME+") ? "OUT_OF_MEMORY" : state.replaceFirst("[ +].*", "");
    }
    return state.indexOf(' ') < 0 ? state : state.substring(0, state.indexOf(' '));
  }

  private History history(Times times, long elapsed) {
    String state = state();
    String nodes = row.name(Column.NODE_LIST);
    boolean noNodes = nodes.startsWith("None") || nodes.equals("(null)");
    long end = times.end();
    long start = times.start();
    if (!row.header.has(Column.START) && end != NEVER && elapsed >= 0) {
      start = end - elapsed;
    }
    if (!row.header.has(Column.END)
        && start != NEVER
        && elapsed >= 0
        && !state.equals("RUNNING")
        && !state.equals("SUSPENDED")) {
      end = start + elapsed;
    }
    // Older releases give a job that was cancelled while waiting a start equal to its end.
    if (elapsed <= 0
        && (state.equals("PENDING")
            || (start == end && (noNodes || (nodes.isEmpty() && state.equals("CANCELLED")))))) {
      start = NEVER;
    }
    return new History(times.eligible(), start, end, state, noNodes ? "" : nodes);
  }

  /** Mends times that run backwards, as they do when clocks are put back. */
  private static History inOrder(long submit, History recorded) {
    long start = Math.max(submit, recorded.start());
    long eligible =
        recorded.started() && recorded.eligible() > start
            ? submit
            : Math.max(submit, recorded.eligible());
    long end = Math.max(recorded.started() ? start : submit, recorded.end());
    return new History(eligible, start, end, recorded.state(), recorded.nodeList());
  }

  private long runtime(long elapsed, History history) {
    if (elapsed >= 0 || history.end() == NEVER) {
      return Math.max(0, elapsed);
    }
    return Math.max(
        0, history.end() - history.start() - Math.max(0, row.seconds(Column.SUSPENDED)));
  }

  private int exitCode(String state) {
    String text = row.word(Column.EXIT_CODE);
    if (text.isEmpty() || text.equals("0:0")) {
      return state.equals("FAILED") || state.equals("OUT_OF_MEMORY") ? 1 : 0;
    }
    byte[] bytes = row.fields.bytes();
    int from = row.fields.from(row.header.index(Column.EXIT_CODE));
    while (bytes[from] == ' ') {
      from++;
    }
    int colon = text.indexOf(':');
    long code = Fields.digits(bytes, from, from + (colon < 0 ? text.length() : colon));
    long signal = colon < 0 ? 0 : Fields.digits(bytes, from + colon + 1, from + text.length());
    checkArgument(code >= 0 && signal >= 0, "'%s' is not an exit code; write it as 1:0", text);
    return (int) Math.min(255, code > 0 || signal == 0 ? code : 128 + signal);
  }

  private String user() {
    String user = row.name(row.isEmpty(Column.USER) ? Column.UID : Column.USER);
    return user.isEmpty() ? Job.DEFAULT_USER : user;
  }

  /** sacct cuts a long list of tasks short, with dots or without its closing bracket. */
  private String tasks(String list) {
    boolean cut = list.contains("...") || !list.endsWith("]");
    String tasks =
        cut
            ? list.substring(0, Math.max(0, list.lastIndexOf(',')))
            : list.substring(0, list.length() - 1);
    ArraySpec array = ArraySpec.parse(tasks);
    if (cut) {
      assume(
          "sacct cut the list of an array's waiting tasks short: only those listed are submitted; export with SLURM_BITSTR_LEN=0");
    }
    return tasks.indexOf(',') < 0 ? tasks : withStep(array).orElse(tasks);
  }

  /** Writes evenly spaced tasks as {@code 0-20:2}, which sacct does in only some of its forms. */
  private static Optional<String> withStep(ArraySpec array) {
    int[] indexes = array.indexes();
    int step = indexes.length < 3 ? 0 : indexes[1] - indexes[0];
    if (step < 2
        || IntStream.range(1, indexes.length).anyMatch(i -> indexes[i] - indexes[i - 1] != step)) {
      return Optional.empty();
    }
    String range = indexes[0] + "-" + array.largestIndex() + ":" + step;
    return Optional.of(array.throttle() > 0 ? range + "%" + array.throttle() : range);
  }

  private void count(long submit, long elapsed, History history, boolean ran) {
    if (!ran) {
      assume(
          history.end() == NEVER
              ? "still waiting at the export: it queues, and ends at once if it starts"
              : "cancelled while waiting: it queues until then, and ends at once if it starts");
    } else if (history.started() && history.end() == NEVER) {
      assume(
          elapsed < 0
              ? "still running at the export: it runs to its limit"
              : "still running at the export: it runs as long as it had by then");
    }
    if (history.start() < submit
        || history.end() < (history.started() ? history.start() : submit)) {
      assume(
          "its times run backwards, as when clocks are put back, and are put in order; export with SLURM_TIME_FORMAT=%s");
    }
    if (rowTimes.isUnsettled()) {
      assume(
          "it has a time in the hour that passes twice, which nothing settles: the earlier is taken; export with SLURM_TIME_FORMAT=%s");
    }
    if (history.state().equals("REQUEUED") || history.state().equals("RESIZING")) {
      assume("an earlier run of a requeued or resized job is a submission of its own");
    }

    if (!row.isEmpty(Column.CLUSTER) && clusters.size() < MOST_CLUSTERS) {
      clusters.add(row.text(Column.CLUSTER));
    }
  }

  void skip(String cause) {
    skipped.merge(cause, 1L, Long::sum);
  }

  void assume(String what) {
    assumed.merge(what, 1L, Long::sum);
  }

  /** Ends the export. */
  Sacct.Report finish() {
    if (usage != null) {
      usage.flush();
    }
    List<String> assumptions = new ArrayList<>(row.header.assumptions());
    if (clusters.size() > 1) {
      assumptions.add(
          "the jobs of several clusters are replayed on one: " + String.join(", ", clusters));
    }
    return new Sacct.Report(
        skipped,
        assumptions,
        assumed,
        row.timestamps.isZoneAssumed(),
        row.header.hasAny(Column.JOB_ID, Column.JOB_ID_RAW));
  }
}
