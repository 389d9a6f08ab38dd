package org.slurmtwin.commands.output;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.commands.status.QueuedJob;

/** Reads the tables of squeue and sacct. */
public final class JobTables {
  /**
   * For {@code squeue -o}. It has no column that a user can write to, so no name can forge a row.
   */
  public static final String SQUEUE_FORMAT = "%i|%u|%P|%T|%V|%r";

  /** The same for {@code sacct -P -o}. */
  public static final String SACCT_FORMAT = "JobID,Partition,State,ExitCode,Submit,Start,End";

  /** For {@code squeue -O} of Slurm 26.05 and later. */
  public static final String EXCLUSIVE_FORMAT = "Exclusive:12,JobArrayID:48";

  private static final Pattern WHOLE_NODES = Pattern.compile("(?m)^NODE +(\\d++(?:[_+]\\d++)?)");

  private JobTables() {}

  /**
   * Returns the ids, as {@link JobDetail} has them, of the jobs that ask for whole nodes. It is
   * empty if the text is no table in {@link #EXCLUSIVE_FORMAT}.
   */
  public static Optional<Set<String>> exclusive(String table) {
    return table.startsWith("EXCLUSIVE")
        ? Optional.of(
            WHOLE_NODES.matcher(table).results().map(row -> row.group(1)).collect(toSet()))
        : Optional.empty();
  }

  /** Reads squeue's columns, separated by {@code |}, under their header. */
  public static List<QueuedJob> queue(BufferedReader in) throws IOException {
    var row = new Columns(requireNonNullElse(in.readLine(), ""), "NAME");
    int id = row.index("JOBID");
    int user = row.index("USER");
    int partition = row.index("PARTITION");
    int state = row.index("STATE");
    int reason = row.index("REASON");
    int submit = row.index("SUBMIT_TIME");
    List<QueuedJob> jobs = new ArrayList<>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      row.split(line);
      jobs.add(
          new QueuedJob(
              row.cell(id),
              OutputValues.tasks(row.cell(id)),
              row.shared(user),
              row.shared(partition),
              row.shared(state),
              OutputValues.text(row.shared(reason)),
              OutputValues.time(row.cell(submit))));
    }
    return jobs;
  }

  /** Reads {@code sacct -X -P} under its header, and keeps the runs that have ended. */
  public static List<EndedJob> ended(BufferedReader in) throws IOException {
    var row = new Columns(requireNonNullElse(in.readLine(), ""), "JOBNAME");
    List<EndedJob> jobs = new ArrayList<>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      row.split(line);
      String written = row.shared(row.index("STATE"));
      String state = written.startsWith("CANCELLED") ? "CANCELLED" : written;
      if (EndedJob.STATES.contains(state)) {
        jobs.add(
            new EndedJob(
                row.cell(row.index("JOBID")),
                row.shared(row.index("PARTITION")),
                state,
                row.shared(row.index("EXITCODE")),
                OutputValues.time(row.cell(row.index("SUBMIT"))),
                OutputValues.time(row.cell(row.index("START"))),
                OutputValues.time(row.cell(row.index("END")))));
      }
    }
    return jobs;
  }
}
