package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.base.Strings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client.Channel;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.HostProcess;
import org.slurmtwin.emulator.job.Step;
import org.slurmtwin.emulator.job.StepNode;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobView;

/** Where a step's output goes: to srun's own streams or to files, by lines and with labels. */
final class StepOutput {
  private static final int LONGEST_LINE = 1 << 16;

  private final Call call;
  private final JobOptions options;
  private final JobView job;
  private final Step step;
  private final int[] nodeOfRank;
  private final Map<String, OutputStream> files = new HashMap<>();
  private final List<Consumer<byte[]>> outputs = new ArrayList<>();
  private final List<Consumer<byte[]>> errors = new ArrayList<>();

  StepOutput(Call call, JobOptions options, JobView job, Step step) {
    this.call = call;
    this.options = options;
    this.job = job;
    this.step = step;
    nodeOfRank = new int[step.tasks()];
    for (int index = 0; index < step.nodes().size(); index++) {
      for (int rank : step.nodes().get(index).ranks()) {
        nodeOfRank[rank] = index;
      }
    }
  }

  void open(String directory) {
    String output = options.get("output").orElse("all");
    String error = options.get("error").orElse(output);
    for (int rank = 0; rank < step.tasks(); rank++) {
      outputs.add(destination(output, Channel.OUT, rank, directory));
      errors.add(destination(error, Channel.ERROR, rank, directory));
    }
  }

  Consumer<byte[]> outputOf(int rank) {
    return outputs.get(rank);
  }

  Consumer<byte[]> errorOf(int rank) {
    return errors.get(rank);
  }

  String fileOf(String pattern, int rank, String directory) {
    int index = nodeOfRank[rank];
    StepNode node = step.nodes().get(index);
    return HostPaths.resolve(
        directory,
        FilePatterns.expand(pattern, job, Integer.toString(step.id()), node.name(), index, rank));
  }

  /** Copies one stream of a task to its end. Only whole lines go out where tasks could mix. */
  void copy(InputStream source, int rank, Consumer<byte[]> destination) {
    int width = Integer.toString(step.tasks() - 1).length();
    byte[] label =
        (options.has("label") ? Strings.padStart(Integer.toString(rank), width, ' ') + ": " : "")
            .getBytes(US_ASCII);
    boolean raw = label.length == 0 && (step.tasks() == 1 || options.has("unbuffered"));
    var ready = new ByteArrayOutputStream();
    var line = new ByteArrayOutputStream();
    byte[] buffer = new byte[LONGEST_LINE];
    try (source) {
      for (int count = source.read(buffer); count >= 0; count = source.read(buffer)) {
        for (int from = 0, to = 0; from < count; from = to) {
          do {
            to++;
          } while (to < count && (raw || buffer[to - 1] != '\n'));
          line.write(buffer, from, to - from);
          if (raw || buffer[to - 1] == '\n' || line.size() >= LONGEST_LINE) {
            ready.write(label);
            line.writeTo(ready);
            line.reset();
          }
        }
        destination.accept(ready.toByteArray());
        ready.reset();
        call.client().flush();
      }
      if (line.size() > 0) {
        ready.write(label);
        line.writeTo(ready);
        ready.write(label.length > 0 ? new byte[] {'\n'} : label);
        destination.accept(ready.toByteArray());
      }
    } catch (IOException taskGone) {
      // Nothing more can come.
    }
  }

  void close() {
    files.values().forEach(HostProcess::closeQuietly);
  }

  private Consumer<byte[]> destination(String mode, Channel own, int rank, String directory) {
    if (mode.equals("all") || mode.equals(Integer.toString(rank))) {
      return bytes -> call.client().write(own, bytes);
    } else if (mode.matches("none|\\d+")) {
      return bytes -> {};
    } else if (mode.matches("/dev/std(out|err)")) {
      return bytes ->
          call.client().write(mode.endsWith("out") ? Channel.OUT : Channel.ERROR, bytes);
    }
    OutputStream file = files.computeIfAbsent(fileOf(mode, rank, directory), it -> create(it, own));
    return bytes -> {
      try {
        file.write(bytes);
      } catch (IOException full) {
        // Slurm drops what it cannot write, too.
      }
    };
  }

  private OutputStream create(String name, Channel channel) {
    Path file = HostPaths.of(name);
    try {
      if (file.getParent() != null && !Files.exists(file.getParent())) {
        Files.createDirectories(file.getParent());
      }
      if (!options.text("open-mode").equals("append") && Files.isRegularFile(file)) {
        Files.write(file, new byte[0]);
      }
      return Files.newOutputStream(file, CREATE, APPEND);
    } catch (IOException e) {
      close();
      String reason =
          e instanceof AccessDeniedException
              ? "Permission denied"
              : e instanceof FileSystemException known ? known.getReason() : e.getMessage();
      String stream = channel == Channel.OUT ? "stdout" : "stderr";
      throw call.failure(1, "Could not open " + stream + " file: " + reason);
    }
  }
}
