package org.slurmtwin.emulator.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.model.Cluster;

/** This machine, on which every node's processes run. No method waits for a process. */
public final class Host implements AutoCloseable {
  /** Where the emulator's own tools are looked for. */
  public static final String TOOLS = System.getenv().getOrDefault("PATH", "") + ":/usr/bin:/bin";

  /** The variable that names the emulator's folder. */
  public static final String LOCATION = "SLURMTWIN_EMULATOR";

  /** The variable that marks a process, and all that it starts, as ours. */
  private static final String MARK = "SLURMTWIN_TASK";

  /** GNU env has had it since 2019. */
  private static final String RESTORE = "--default-signal";

  private final RuntimeFolder folder;
  private final String setsid;
  private final String env;
  private final List<String> shell;
  private final Keeper keeper;
  private final AtomicLong serials = new AtomicLong();

  /** One thread: a script that is being written while another thread forks could not be run. */
  private final ExecutorService starter = Executors.newSingleThreadExecutor(Threads.named("start"));

  private final ExecutorService followers = Executors.newCachedThreadPool(Threads.named("task"));
  private boolean closed;

  public Host(Cluster cluster) throws IOException {
    setsid = tool("setsid");
    env = tool("env");
    shell =
        ignoresSignals() && canRestoreSignals()
            ? List.of(env, RESTORE, "/bin/sh")
            : List.of("/bin/sh");
    folder = RuntimeFolder.create();
    for (String name : List.of("keeper.sh", "task.sh", "foreground.sh")) {
      Files.writeString(folder.root().resolve(name), RuntimeFolder.resource(Host.class, name));
    }
    for (Map.Entry<String, String> file : ConfWriter.writeUnchecked(cluster).entrySet()) {
      // A real command that is called by its path reads these, and stops for lack of a controller.
      String text = file.getValue().replaceAll("(?im)^(SlurmctldHost|ControlMachine)=.*\n", "");
      Files.writeString(folder.root().resolve(file.getKey()), text);
    }
    String root = folder.root().toString();
    keeper = new Keeper(bare(setsid, "/bin/sh", root + "/keeper.sh", root, markPrefix()));
  }

  public static String tool(String name) throws IOException {
    return HostPaths.findProgram(name, TOOLS, "/")
        .orElseThrow(() -> new IOException("the emulator needs Linux, with " + name + " on PATH"));
  }

  public RuntimeFolder folder() {
    return folder;
  }

  /** The search path with the emulator's commands first, so that a real one is never found. */
  public String withCommands(String searchPath) {
    String bin = HostPaths.text(folder.bin());
    return Splitter.on(':').splitToList(searchPath).get(0).equals(bin)
        ? searchPath
        : bin + ":" + searchPath;
  }

  /** The variables, beside PATH, that lead a process to this emulator. */
  public Map<String, String> location() {
    String root = HostPaths.text(folder.root());
    return ImmutableMap.of(LOCATION, root, "SLURM_CONF", root + "/slurm.conf");
  }

  /**
   * Leaves the folder behind, empty, so that no other user can take over a name that is on PATH.
   */
  public void keepFolder() {
    keeper.keepFolder();
  }

  /** Starts a process with the emulator's own streams. It is killed only if the emulator is. */
  public Process startCommand(ProcessSpec spec) throws IOException {
    Path file = store(spec, "command", List.of());
    return bare("/bin/sh", folder.root() + "/foreground.sh", file.toString()).inheritIO().start();
  }

  public HostProcess start(ProcessSpec spec, HostProcess.Listener listener) {
    String serial = Long.toString(serials.incrementAndGet());
    var process = new HostProcess(keeper, serial);
    starter.execute(() -> spawn(spec, serial, process, listener));
    return process;
  }

  /** Stores a process for foreground.sh, and returns its serial number. */
  public String prepareForeground(ProcessSpec spec) {
    String serial = Long.toString(serials.incrementAndGet());
    try {
      store(spec, serial, List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return serial;
  }

  public void signalForeground(String serial, int signal) {
    keeper.signalMarked(signal, serial);
  }

  public void discardForeground(String serial) {
    folder.tasks().resolve(serial).toFile().delete();
  }

  /** Runs work that blocks, such as copying a process's output. */
  public void inBackground(Runnable work) {
    followers.execute(work);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    keeper.close();
  }

  private synchronized void spawn(
      ProcessSpec spec, String serial, HostProcess process, HostProcess.Listener listener) {
    if (closed) {
      return;
    }
    try {
      Path file = store(spec, serial, List.of(setsid));
      ProcessBuilder command = bare(shell.toArray(String[]::new));
      command.command().addAll(List.of(folder.root() + "/task.sh", file.toString()));
      command.environment().put(MARK, markPrefix() + "/" + serial);
      Process started = command.start();
      followers.execute(() -> listener.ended(follow(process, started, file, listener)));
    } catch (IOException e) {
      System.err.println("slurmtwin: a job's process could not be started: " + e.getMessage());
      followers.execute(() -> listener.ended(HostProcess.UNOPENED));
    }
  }

  private Path store(ProcessSpec spec, String serial, List<String> prefix) throws IOException {
    Path file = folder.tasks().resolve(serial);
    List<String> words = new ArrayList<>(spec.command());
    if (spec.script().length > 0) {
      Path script = Files.createDirectory(Path.of(file + ".job")).resolve("slurm_script");
      RuntimeFolder.writeProgram(script, spec.script());
      words.set(0, HostPaths.text(script));
    }
    words.addAll(0, prefix);
    Map<String, String> variables = new LinkedHashMap<>(spec.environment());
    variables.put(MARK, markPrefix() + "/" + serial);
    return Files.write(file, spec.toShell(env, words, variables).getBytes(UTF_8));
  }

  private static Exit follow(
      HostProcess process, Process shell, Path file, HostProcess.Listener listener) {
    try {
      Exit how = process.follow(shell, Path.of(file + ".signal"), listener);
      for (String suffix : List.of(".pid", "", ".signal", ".job/slurm_script", ".job")) {
        Path.of(file + suffix).toFile().delete();
      }
      return how;
    } catch (IOException | InterruptedException closing) {
      return new Exit(0, Signals.KILL);
    }
  }

  /** As after nohup or {@code &}. Jobs would ignore them too, and could not even trap them. */
  private static boolean ignoresSignals() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"), ISO_8859_1);
    return !status.contains("SigIgn:\t" + "0".repeat(16));
  }

  private boolean canRestoreSignals() throws IOException {
    return bare(env, RESTORE, "true").start().onExit().join().exitValue() == 0;
  }

  private String markPrefix() {
    return String.valueOf(folder.root().getFileName());
  }

  private static ProcessBuilder bare(String... command) {
    var builder = new ProcessBuilder(command).directory(Path.of("/").toFile());
    builder.environment().clear();
    builder.environment().put("PATH", TOOLS);
    return builder;
  }
}
