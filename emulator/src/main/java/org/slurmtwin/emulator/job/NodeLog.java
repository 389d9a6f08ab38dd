package org.slurmtwin.emulator.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.model.SlurmVersion;

/** The lines that slurmstepd writes to a job's error output. */
public final class NodeLog {
  private static final int NO_SUCH_FILE = 2;
  private static final int PERMISSION_DENIED = 13;

  private final ClusterView view;

  public NodeLog(ClusterView view) {
    this.view = view;
  }

  /** {@code what} is such as {@code STEP 12.0}, and {@code cause} such as {@code TO TIME LIMIT}. */
  String cancelled(String what, String node, String cause) {
    return line(
        "*** " + what + " ON " + node + " CANCELLED AT " + now() + " DUE " + cause + " ***");
  }

  static String causeOf(int signal) {
    return "to SIGNAL " + new Exit(0, signal).signalText();
  }

  /** Empty if the directory is there. Slurm says it twice. */
  public String ifMissing(String directory) {
    return Files.isDirectory(HostPaths.of(directory))
        ? ""
        : line("couldn't chdir to `"
                + directory
                + "': No such file or directory: going to /tmp instead")
            .repeat(2);
  }

  /** If the program cannot be run, a command that fails in its place as Slurm's launch does. */
  public Optional<List<String>> failedLaunch(String program, String searchPath, String directory) {
    if (HostPaths.findProgram(program, searchPath, directory).isPresent()) {
      return Optional.empty();
    }
    String file = program.contains("/") ? HostPaths.resolve(directory, program) : program;
    String shown = program.startsWith(".") ? file : program;
    return Optional.of(
        file.startsWith("/") && Files.exists(HostPaths.of(file))
            ? failure(shown + ": Permission denied", PERMISSION_DENIED)
            : failure(shown + ": No such file or directory", NO_SUCH_FILE));
  }

  /** The same for a script whose first line names no program. */
  Optional<List<String>> failedLaunch(byte[] script, String directory) {
    String head = new String(script, 2, Math.min(script.length - 2, 254), UTF_8);
    String interpreter = head.replaceFirst("^[ \t]+", "").split("\\s", 2)[0];
    return HostPaths.findProgram(interpreter, "", directory).isPresent()
        ? Optional.empty()
        : Optional.of(
            failure(
                "bad interpreter(" + interpreter + "): No such file or directory", NO_SUCH_FILE));
  }

  private List<String> failure(String message, int status) {
    return List.of(
        "/bin/sh", "-c", "printf %s \"$0\" >&2; exit " + status, line("execve(): " + message));
  }

  String line(String message) {
    boolean dated = view.cluster().version().compareTo(SlurmVersion.V25_05) >= 0;
    return (dated ? "[" + now() + ".000]" : "slurmstepd:") + " error: " + message + "\n";
  }

  private String now() {
    return LocalDateTime.ofInstant(Instant.ofEpochSecond(view.now()), ZoneId.systemDefault())
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }
}
