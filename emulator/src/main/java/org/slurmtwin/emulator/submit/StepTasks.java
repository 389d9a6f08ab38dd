package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.HostProcess;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.job.JobProcesses;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.job.NodeLog;
import org.slurmtwin.emulator.job.Step;
import org.slurmtwin.emulator.view.Exit;

/** Starts a step's tasks, and connects them with srun's input and output. */
final class StepTasks {
  private final EmulatedCluster cluster;
  private final Call call;
  private final JobOptions options;
  private final Host host;
  private final JobProcesses job;
  private final Step step;
  private final StepOutput output;

  /** Of the tasks that get srun's own input. */
  private final List<CompletableFuture<OutputStream>> inputs = new ArrayList<>();

  StepTasks(
      EmulatedCluster cluster,
      Call call,
      JobOptions options,
      Host host,
      JobProcesses job,
      Step step) {
    this.cluster = cluster;
    this.call = call;
    this.options = options;
    this.host = host;
    this.job = job;
    this.step = step;
    output = new StepOutput(call, options, job.job(), step);
  }

  void start(List<String> words, Map<String, String> shared, String directory, JobRunner runner) {
    IntFunction<List<String>> commands =
        options.has("multi-prog")
            ? cluster.unlocked(() -> MultiProgram.read(call, words, step.tasks()))::commandOf
            : rank -> words;
    requireInput(directory);
    cluster.unlocked(() -> output.open(directory));
    step.setErrorOutput(text -> output.errorOf(0).accept(text.getBytes(UTF_8)));
    var log = new NodeLog(cluster.view());
    // A task that --export gives no PATH finds no program by its name.
    String searchPath =
        Exports.selected(call, options).containsKey("PATH") ? shared.getOrDefault("PATH", "") : "";
    boolean onTerminal = hasTerminal();
    for (int index = 0; index < step.nodes().size(); index++) {
      for (int rank : step.nodes().get(index).ranks()) {
        Map<String, String> variables = runner.variablesOf(job).ofTask(shared, step, index, rank);
        List<String> command = commands.apply(rank);
        ProcessSpec spec =
            ProcessSpec.of(
                log.failedLaunch(command.get(0), searchPath, directory).orElse(command),
                variables,
                directory,
                call.client().umask(),
                log.ifMissing(directory));
        if (onTerminal && rank == 0) {
          step.started(0, Foreground.start(host, call, spec, how -> exited(0, how)));
        } else {
          String input = onTerminal ? "/dev/null" : inputOf(rank, directory);
          step.started(rank, host.start(spec.withInput(input), listener(rank, input))::signalGroup);
        }
      }
    }
    job.launched(step);
    if (!inputs.isEmpty()) {
      InputStream source = cluster.unlocked(() -> call.client().openInput());
      host.inBackground(() -> broadcast(source));
    }
  }

  void close() {
    output.close();
  }

  private boolean hasTerminal() {
    boolean terminal = options.has("pty") && cluster.unlocked(() -> call.client().hasTerminal());
    if (options.has("pty") && !terminal) {
      call.error("ioctl(TIOCGWINSZ): Inappropriate ioctl for device");
      call.error("Not using a pseudo-terminal, disregarding --pty option");
    }
    return terminal;
  }

  private void requireInput(String directory) {
    String file = inputOf(0, directory);
    if (!file.isEmpty() && !Files.exists(HostPaths.of(file))) {
      throw call.failure(1, "Could not open stdin file: No such file or directory");
    }
  }

  /** A file's name, or empty for srun's own input. */
  private String inputOf(int rank, String directory) {
    String mode = options.get("input").orElse("all");
    if (mode.equals("all") || mode.equals(Integer.toString(rank))) {
      return "";
    }
    return mode.matches("none|\\d+") ? "/dev/null" : output.fileOf(mode, rank, directory);
  }

  private HostProcess.Listener listener(int rank, String inputFile) {
    var input = new CompletableFuture<OutputStream>();
    if (inputFile.isEmpty()) {
      inputs.add(input);
    }
    List<CompletableFuture<Void>> copies = new ArrayList<>();
    return new HostProcess.Listener() {
      @Override
      public void started(OutputStream in, InputStream out, InputStream error) {
        input.complete(in);
        copies.add(inBackground(() -> output.copy(out, rank, output.outputOf(rank))));
        copies.add(inBackground(() -> output.copy(error, rank, output.errorOf(rank))));
      }

      @Override
      public void ended(Exit how) {
        input.complete(OutputStream.nullOutputStream());
        copies.forEach(CompletableFuture::join);
        exited(rank, how);
      }
    };
  }

  private CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, host::inBackground);
  }

  private void exited(int rank, Exit how) {
    cluster.update(() -> step.exited(rank, how));
  }

  private void broadcast(InputStream source) {
    List<OutputStream> readers =
        new ArrayList<>(inputs.stream().map(CompletableFuture::join).toList());
    byte[] buffer = new byte[1 << 16];
    try (source) {
      for (int count = 0; count >= 0 && !readers.isEmpty(); count = source.read(buffer)) {
        int length = count;
        readers.removeIf(reader -> !send(reader, buffer, length));
      }
    } catch (IOException callerGone) {
      // That is the end of the input too.
    }
    readers.forEach(HostProcess::closeQuietly);
  }

  /** Returns false if the task no longer reads. */
  private static boolean send(OutputStream reader, byte[] bytes, int length) {
    try {
      reader.write(bytes, 0, length);
      reader.flush();
      return true;
    } catch (IOException ended) {
      return false;
    }
  }
}
