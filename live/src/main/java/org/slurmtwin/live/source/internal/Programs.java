package org.slurmtwin.live.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.internal.Threads;

/** Runs programs from lists of arguments, never through a shell, each within a time-out. */
public final class Programs {
  private static final ExecutorService READERS = Threads.elastic("program");
  private static final int MOST_ERROR_BYTES = 4096;
  private static final int MOST_TEXT_BYTES = 1 << 24;

  /** A user's own settings would change what Slurm's commands print, or which cluster they ask. */
  private static final Pattern FORMATTING =
      Pattern.compile("(SQUEUE|SINFO|SACCT|SSHARE|SCONTROL)_.*|SLURM_CLUSTERS");

  /** Makes something of a stream as it arrives. */
  @FunctionalInterface
  public interface Parser<T> {
    T parse(InputStream in) throws IOException;
  }

  /** The same for lines of text. */
  @FunctionalInterface
  public interface LineParser<T> {
    T parse(BufferedReader in) throws IOException;
  }

  /** How a program ended. */
  public record Outcome<T>(int status, T output, String errors) {}

  private final List<Path> folders;
  private final Duration timeout;

  /** Looks for programs in {@code folders}, or on the PATH if there are none. */
  public Programs(List<Path> folders, Duration timeout) {
    this.folders =
        !folders.isEmpty()
            ? List.copyOf(folders)
            : Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(requireNonNullElse(System.getenv("PATH"), ""))
                .map(Path::of)
                .toList();
    this.timeout = timeout;
  }

  public static <T> Parser<T> lines(LineParser<T> parser) {
    return in -> parser.parse(new BufferedReader(new InputStreamReader(in, UTF_8), 1 << 16));
  }

  public Optional<Path> find(String program) {
    return folders.stream()
        .map(folder -> folder.resolve(program))
        .filter(file -> Files.isExecutable(file) && Files.isRegularFile(file))
        .findFirst();
  }

  /** Returns what a program prints, whatever its exit status. */
  public Outcome<String> run(String... command) throws SourceException {
    return start(in -> new String(in.readNBytes(MOST_TEXT_BYTES), UTF_8), false, command);
  }

  /** Parses what a program prints. It must exit with 0. */
  public <T> T read(Parser<T> parser, String... command) throws SourceException {
    return start(parser, true, command).output();
  }

  /** Makes Slurm's commands answer for this cluster alone, in the forms that are parsed here. */
  public static void prepare(Map<String, String> environment) {
    environment.keySet().removeIf(key -> FORMATTING.matcher(key).matches());
    environment.putAll(Map.of("TZ", "UTC", "SLURM_TIME_FORMAT", "%s", "SLURM_BITSTR_LEN", "0"));
  }

  private <T> Outcome<T> start(Parser<T> parser, boolean mustSucceed, String... command)
      throws SourceException {
    String name = command[0];
    List<String> line = new ArrayList<>(List.of(command));
    line.set(
        0,
        find(name)
            .orElseThrow(
                () -> SourceException.missing(name + " is not installed, or not on the PATH"))
            .toString());
    var builder = new ProcessBuilder(line);
    prepare(builder.environment());
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new SourceException(name + " cannot be started: " + Texts.cause(e));
    }
    // Reading happens on another thread, as a process stuck in the kernel outlives any signal.
    Future<Outcome<T>> outcome = READERS.submit(() -> finish(name, process, parser, mustSucceed));
    try {
      return outcome.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SourceException known
          ? known
          : new SourceException(
              name + " failed: " + Texts.cause(requireNonNullElse(e.getCause(), e)));
    } catch (TimeoutException e) {
      throw new SourceException(name + " gave no answer within " + Texts.seconds(timeout));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SourceException(name + " was interrupted");
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private static <T> Outcome<T> finish(
      String name, Process process, Parser<T> parser, boolean mustSucceed)
      throws IOException, InterruptedException, ExecutionException {
    process.getOutputStream().close();
    Future<String> errors = READERS.submit(() -> head(process.getErrorStream()));
    T output = null;
    String unreadable = "";
    try (InputStream in = process.getInputStream()) {
      try {
        output = parser.parse(new KeptOpen(in));
      } catch (IllegalArgumentException e) {
        unreadable = Texts.cause(e);
      }
      in.transferTo(OutputStream.nullOutputStream());
    }
    int status = process.waitFor();
    if (mustSucceed && status != 0) {
      throw new SourceException(name + " exited with " + status + ": " + errors.get());
    }
    if (output == null) {
      throw new SourceException("the output of " + name + " cannot be read: " + unreadable);
    }
    return new Outcome<>(status, output, errors.get());
  }

  private static String head(InputStream stream) throws IOException {
    try (stream) {
      String head = new String(stream.readNBytes(MOST_ERROR_BYTES), UTF_8);
      stream.transferTo(OutputStream.nullOutputStream());
      return Secrets.removedFrom(Texts.oneLine(head));
    }
  }

  /** A parser that closed the pipe would end the program before it had said why it failed. */
  private static final class KeptOpen extends FilterInputStream {
    KeptOpen(InputStream in) {
      super(in);
    }

    @Override
    public void close() {}
  }
}
