package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Quantities;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Job.History;

/**
 * Adds to each job what it used. MaxRSS is in the rows of its steps, which follow its own, so a job
 * is held back until the next one comes. A value that cannot be read costs only the job's usage.
 */
final class UsageRows {
  private final Row row;
  private final Consumer<Job> jobs;
  private final Consumer<String> assume;
  private final boolean hasIds;

  // Of the job that is held back.
  private @Nullable Job held;
  private String stepPrefix = "";
  private PeakMemory memory = new PeakMemory();
  private long cpuSeconds;
  private boolean unreadable;
  private boolean tasksAssumed;

  UsageRows(Row row, Consumer<Job> jobs, Consumer<String> assume) {
    this.row = row;
    this.jobs = jobs;
    this.assume = assume;
    hasIds = row.header.hasAny(Column.JOB_ID, Column.JOB_ID_RAW);
  }

  /** Takes the job of the current row. */
  void addJob(String id, Job job) {
    flush();
    held = job;
    stepPrefix = hasIds ? id + "." : "";
    memory = new PeakMemory();
    unreadable = false;
    tasksAssumed = false;
    try {
      cpuSeconds = cpuSeconds();
      // Only JSON, and tools that merge the steps, give the job's own row a MaxRSS.
      memory.addStep(maxRssBytes(), 1, 1, 0, Long.MIN_VALUE);
    } catch (IllegalArgumentException e) {
      unreadable = true;
    }
  }

  /** Takes the step of the current row. */
  void addStep(String id) {
    if (row.isEmpty(Column.MAX_RSS)) {
      return;
    } else if (held == null || !id.startsWith(stepPrefix)) {
      assume.accept(
          "a step does not follow its job, so its MaxRSS is left out; keep sacct's order of rows");
      return;
    }
    try {
      int nodes = Math.max(1, count(Column.NODES, Column.REQ_NODES));
      memory.addStep(
          maxRssBytes(), tasks(id, nodes), nodes, row.time(Column.START), row.time(Column.END));
    } catch (IllegalArgumentException e) {
      unreadable = true;
    }
  }

  /** Hands over the job that is held back. */
  void flush() {
    if (held == null) {
      return;
    }
    History past = requireNonNull(held.history());
    if (unreadable) {
      assume.accept("its TotalCPU or MaxRSS cannot be read, so what it used is unknown");
    } else if (tasksAssumed) {
      assume.accept(
          "no column NTasks: each CPU of a step is taken to run a task as large as MaxRSS");
    }
    // The figures are sent when a step ends. Those of a step that was killed may lack its children.
    boolean measured = !unreadable && past.started() && past.end() != History.NEVER;
    boolean endedByItself = List.of("COMPLETED", "FAILED", "").contains(past.state());
    var usage =
        new Job.Usage(
            endedByItself ? cpuSeconds : 0,
            past.state().equals("OUT_OF_MEMORY") ? 0 : memory.megabytes());
    jobs.accept(measured && usage.isKnown() ? held.withHistory(past.withUsage(usage)) : held);
    held = null;
  }

  private long cpuSeconds() {
    return row.isEmpty(Column.TOTAL_CPU)
        ? Math.max(0, row.seconds(Column.USER_CPU)) + Math.max(0, row.seconds(Column.SYSTEM_CPU))
        : Math.max(0, row.seconds(Column.TOTAL_CPU));
  }

  private long maxRssBytes() {
    String text = row.text(Column.MAX_RSS);
    long bytes = text.isEmpty() ? 0 : Quantities.count(text);
    checkArgument(bytes >= 0, "MaxRSS is negative");
    return bytes;
  }

  private int tasks(String id, int nodes) {
    int tasks = row.count(Column.TASKS);
    if (tasks > 0) {
      return tasks;
    } else if (hasIds && !Character.isDigit(id.charAt(id.length() - 1))) {
      return nodes; // batch, extern or interactive
    }
    tasksAssumed = true;
    return Math.max(nodes, count(Column.CPUS, Column.REQ_CPUS));
  }

  private int count(Column column, Column otherwise) {
    return row.count(row.isEmpty(column) ? otherwise : column);
  }
}
