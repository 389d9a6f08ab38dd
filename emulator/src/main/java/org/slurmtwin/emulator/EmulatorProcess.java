package org.slurmtwin.emulator;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.emulator.cluster.User;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.host.Threads;
import org.slurmtwin.emulator.server.CallerProcess;
import org.slurmtwin.model.Internal;

/** The ways in which {@code slurmtwin emulate} gives a whole process to an emulator. */
@Internal
public final class EmulatorProcess {
  private static final CallerProcess SELF = new CallerProcess(ProcessHandle.current().pid());

  private EmulatorProcess() {}

  public static String userName() {
    return User.current().name();
  }

  /** If this process is part of a real job, its variables, which srun would take for its own. */
  public static Set<String> variablesToUnset() {
    Set<String> names = new TreeSet<>(System.getenv().keySet());
    boolean inJob = names.contains("SLURM_JOB_ID") || names.contains("SLURM_JOBID");
    names.removeIf(name -> !inJob || !name.matches("SLURMD?_\\w*"));
    return names;
  }

  /** Runs the command with this process's streams, and returns its exit status. */
  public static int runBeside(Emulator emulator, List<String> command)
      throws IOException, InterruptedException {
    Map<String, String> variables = SELF.environment();
    variables.keySet().removeAll(variablesToUnset());
    variables.putAll(emulator.environment());
    List<String> words = command;
    if (String.join("", command).indexOf('\uFFFD') >= 0) { // in the C locale, Java reads only ASCII
      List<String> all = SELF.words();
      words = all.subList(all.size() - command.size(), all.size());
    }
    String directory = HostPaths.text(SELF.directory());
    if (HostPaths.findProgram(words.get(0), variables.getOrDefault("PATH", ""), directory)
        .isEmpty()) {
      System.err.println("slurmtwin: " + words.get(0) + ": no such command");
      return 127;
    }
    Process child =
        emulator
            .serve()
            .startCommand(ProcessSpec.of(words, variables, directory, SELF.umask(), ""));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endWith(child, emulator)));
    return child.waitFor();
  }

  /**
   * Lets go of this process's output, which {@link #detach} waits for, and serves until stopped.
   */
  public static void serveUntilStopped(Emulator emulator) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(emulator::close));
    emulator.serve().keepFolder();
    System.out.close();
    System.err.close();
    emulator.awaitClosed();
  }

  /**
   * Runs this process's command line again in a session of its own, with one word replaced, and
   * copies its output until it lets go of that. Returns 0 unless it ends without any.
   */
  public static int detach(String word, String replacement, OutputStream out, OutputStream error)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(SELF.words());
    words.set(words.lastIndexOf(word), replacement);
    words.set(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add(0, Host.tool("setsid"));
    Process child =
        new ProcessBuilder(words)
            .redirectInput(Redirect.from(Path.of("/dev/null").toFile()))
            .start();
    Thread reader =
        Threads.start(
            "output",
            () -> {
              try {
                child.getErrorStream().transferTo(error);
              } catch (IOException closed) {
                // Nobody reads it.
              }
            });
    long length = child.getInputStream().transferTo(out);
    reader.join();
    return length > 0 ? 0 : child.waitFor();
  }

  /** Stops the emulator that this process's environment names. */
  public static int stop() throws IOException, InterruptedException {
    Path control = Path.of(System.getenv().getOrDefault(Host.LOCATION, "/"), "bin", "twinctl");
    if (System.getenv(Host.LOCATION) == null || !Files.exists(control)) {
      System.err.println(
          "slurmtwin: no emulator is running here; set the variables that --start printed");
      return 1;
    }
    return new ProcessBuilder(control.toString(), "stop").inheritIO().start().waitFor();
  }

  /** After Ctrl-C the command has the signal too, and may need the cluster to clean up. */
  private static void endWith(Process child, Emulator emulator) {
    try {
      if (!child.waitFor(2, SECONDS)) {
        child.destroy();
      }
      if (!child.waitFor(5, SECONDS)) {
        child.destroyForcibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    emulator.close();
  }
}
