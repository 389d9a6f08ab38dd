package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.job.BatchScript;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Settings;

/** sbatch. */
public final class SbatchCommand implements Command {
  /** Gives one job a run time, so that it is not executed. */
  private static final String RUNTIME = "SLURMTWIN_RUNTIME";

  /** {@code path} is empty for a script that is in no file. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Script(String name, String path, byte[] text) {}

  private final OptionTable table = Syntax.SBATCH.table();
  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final Supplier<Optional<RunTime>> runTime;

  /** While there is a {@code runTime}, jobs take that long and are not executed. */
  public SbatchCommand(
      EmulatedCluster cluster, JobRunner runner, Supplier<Optional<RunTime>> runTime) {
    this.runTime = runTime;
    this.cluster = cluster;
    this.runner = runner;
  }

  @Override
  public int run(Call call) {
    CommandLine line = CommandLine.read(call, Syntax.SBATCH, table, cluster.view());
    var given = new JobOptions(); // whichever component they were given for
    given.addFromEnvironment(line.variables());
    line.components().forEach(given::add);
    List<String> operands = line.operands();
    Script script = scriptOf(call, given, operands);
    if (script.text.length > maxScriptSize()) {
      throw call.failure(
          1,
          "Batch job submission failed: Pathname of a file, directory or other parameter too long");
    }
    var directives =
        new ScriptDirectives(call, operands.isEmpty() ? "stdin" : operands.get(0), script.text);
    List<JobOptions> components = line.options(directives.options(table, !given.has("ignore-pbs")));
    JobOptions options = components.get(0);
    var submitter = new Submitter(cluster, call, components, script.name);
    if (options.has("test-only")) {
      return submitter.test();
    }
    List<String> arguments = operands.stream().skip(1).toList();
    var batch =
        new BatchScript(script.text, arguments, environment(call, options), call.client().umask());
    long id = submit(call, submitter, batch, script.path);
    announce(call, options, id);
    return options.has("wait") ? await(call, id) : 0;
  }

  /**
   * Submits as slurmrestd does: with the call's options alone, whatever the script's own lines say.
   * Returns the job's id.
   */
  public long submitAsItIs(Call call, BatchScript script, String command) {
    CommandLine line = CommandLine.read(call, Syntax.SBATCH, table, cluster.view());
    var submitter = new Submitter(cluster, call, line.options(List.of()), "allocation");
    return submit(call, submitter, script, command);
  }

  private long submit(Call call, Submitter submitter, BatchScript batch, String command) {
    Optional<RunTime> time = call.variable(RUNTIME).map(it -> runTime(call, it)).or(runTime);
    return submitter.submit(
        time.orElse(RunTime.UNKNOWN),
        command,
        new String(batch.text(), UTF_8),
        job -> {
          if (time.isEmpty()) {
            runner.execute(job, Optional.of(batch).filter(it -> job.hetJobOffset() == 0));
          }
        });
  }

  private long maxScriptSize() {
    String parameters = cluster.scenario().cluster().settings().text("SchedulerParameters", "");
    return Settings.ofOptions(parameters).number("max_script_size", 4 << 20);
  }

  private Script scriptOf(Call call, JobOptions given, List<String> operands) {
    if (!given.text("wrap").isEmpty() && !operands.isEmpty()) {
      throw call.failure(1, "Script arguments not permitted with --wrap option");
    } else if (given.has("wrap") && operands.isEmpty()) {
      String text = "#!/bin/sh\n# This script was created by sbatch --wrap.\n\n";
      return new Script("wrap", "", (text + given.text("wrap") + "\n").getBytes(UTF_8));
    } else if (operands.isEmpty()) {
      return new Script("sbatch", "", cluster.unlocked(() -> call.client().readInput()));
    }
    String name = operands.get(0);
    String directory = HostPaths.text(call.directory());
    return read(call, HostPaths.resolve(directory, name))
        // Slurm keeps a path that starts with a dot as it was given.
        .map(it -> name.matches("\\.\\.?/.*") ? new Script(it.name, name, it.text) : it)
        .or(
            () ->
                HostPaths.findProgram(name, call.variable("PATH").orElse(""), directory)
                    .flatMap(path -> read(call, path)))
        .orElseThrow(() -> call.failure(1, "Unable to open file " + name));
  }

  private Optional<Script> read(Call call, String path) {
    return cluster
        .unlocked(() -> call.client().readFile(path))
        .map(text -> new Script(HostPaths.baseName(path), path, text));
  }

  private Map<String, String> environment(Call call, JobOptions options) {
    Map<String, String> variables =
        options
            .get("export-file")
            .map(file -> exportFile(call, file))
            .orElseGet(() -> Exports.selected(call, options));
    Exports.addOrigin(variables, call);
    Exports.addOptions(variables, options);
    return variables;
  }

  private Map<String, String> exportFile(Call call, String file) {
    String path =
        file.matches("\\d+")
            ? "/dev/fd/" + file
            : HostPaths.resolve(HostPaths.text(call.directory()), file);
    Script read =
        read(call, path)
            .orElseThrow(() -> call.failure(1, "Could not open user environment file " + file));
    Map<String, String> variables = new LinkedHashMap<>();
    for (String entry : Splitter.on('\0').split(new String(read.text, UTF_8))) {
      Exports.assign(variables, entry);
    }
    return variables;
  }

  private static RunTime runTime(Call call, String text) {
    try {
      return RunTime.parse(text);
    } catch (IllegalArgumentException e) {
      throw call.failure(1, RUNTIME + ": " + e.getMessage());
    }
  }

  private void announce(Call call, JobOptions options, long id) {
    String where = options.has("clusters") ? cluster.view().cluster().name() : "";
    if (options.has("parsable") && !options.has("quiet")) {
      call.println(id + (where.isEmpty() ? "" : ";" + where));
    } else if (!options.has("quiet")) {
      call.println("Submitted batch job " + id + (where.isEmpty() ? "" : " on cluster " + where));
    }
  }

  /** Returns the highest exit status among the job's tasks, which is 1 after a signal. */
  private int await(Call call, long id) {
    cluster.unlocked(call.client()::flush);
    cluster.await(() -> call.client().isGone() || cluster.view().isOver(id));
    List<JobView> parts = cluster.view().jobs(id);
    if (parts.isEmpty()) { // the clock has jumped past MinJobAge
      parts =
          cluster.view().history().stream()
              .filter(job -> job.arrayJobId() == id && job.state().hasEnded())
              .toList();
    }
    return parts.stream()
        .mapToInt(job -> job.exit().signal() != 0 ? 1 : job.exit().code())
        .max()
        .orElse(1);
  }
}
