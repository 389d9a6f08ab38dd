package org.slurmtwin.emulator.view;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;

/**
 * What the controller does not keep of one call of sbatch, srun or salloc, and whoever took the
 * call fills in. The tasks of an array share it. A scenario's own job has the defaults.
 */
public final class JobDetails {
  private record RunKey(long jobId, int restarts) {}

  /** The id under which it was submitted. */
  final long id;

  private final Map<RunKey, RunDetails> runs = new HashMap<>(2);
  private final Map<Integer, Settings> byTask = new HashMap<>(0);
  private Submitted submitted = Submitted.UNKNOWN;
  private Settings options = Settings.NONE;

  /**
   * How the job was submitted.
   *
   * @param batch false for srun and salloc
   * @param command the script's path, or what srun runs; empty for none, as with {@code --wrap}
   * @param host where the call was made, and {@code session} the id of its session there
   */
  public record Submitted(
      boolean batch,
      String command,
      String script,
      String workDir,
      String submitLine,
      String host,
      long session) {
    static final Submitted UNKNOWN = new Submitted(true, "", "", "", "", "", 0);

    /** The same, with another working directory. */
    public Submitted in(String directory) {
      return new Submitted(batch, command, script, directory, submitLine, host, session);
    }
  }

  JobDetails(long id) {
    this.id = id;
  }

  public Submitted submitted() {
    return submitted;
  }

  public void setSubmitted(Submitted how) {
    submitted = how;
  }

  /**
   * Options by sbatch's long names, as given: {@code output}, {@code error}, {@code input}, {@code
   * comment}, {@code wckey}, {@code mail-type} and so on. {@code job-name} outranks the request's.
   */
  public Settings options() {
    return options;
  }

  public void setOptions(Settings given) {
    options = given;
  }

  /** The options of one task of an array, with the changes that were made to it alone. */
  public Settings optionsOf(int task) {
    return byTask.getOrDefault(task, options);
  }

  /** Changes an option of the job, and of all its tasks. */
  public void setOption(String name, String value) {
    options = options.with(name, value);
    byTask.replaceAll((task, own) -> own.with(name, value));
  }

  public void setOption(int task, String name, String value) {
    byTask.put(task, optionsOf(task).with(name, value));
  }

  /** The scheduler's request, less the CPUs per task that only stand for --mincpus. */
  JobRequest asGiven(JobRequest request) {
    Resources asked = request.resources();
    return asked.cpusPerTask() == options.number("mincpus", -1)
        ? request.withResources(asked.toBuilder().cpusPerTask(0).build())
        : request;
  }

  /** One run of the job, or of the array task with that id. */
  public RunDetails run(long jobId, int restarts) {
    return runs.computeIfAbsent(new RunKey(jobId, restarts), key -> new RunDetails());
  }
}
