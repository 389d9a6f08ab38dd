package org.slurmtwin.emulator.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.RuntimeFolder;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.host.Threads;
import org.slurmtwin.io.Shell;

/**
 * Puts a forwarder for each command in the host's folder, and answers their calls. All forwarders
 * write to one named pipe, in lines that are too short to be mixed up.
 */
public final class CallServer implements AutoCloseable {
  private static final String CLOSE = "close";

  private final Host host;
  private final ToIntFunction<Call> commands;
  private final RandomAccessFile requests;
  private final Map<String, Forwarder> open = new ConcurrentHashMap<>();

  public CallServer(Host host, List<String> names, ToIntFunction<Call> commands)
      throws IOException {
    this.host = host;
    this.commands = commands;
    RuntimeFolder folder = host.folder();
    Path pipe = folder.root().resolve("requests");
    Process mkfifo = new ProcessBuilder(Host.tool("mkfifo"), pipe.toString()).start();
    Path forwarder = folder.root().resolve("forward.sh");
    String script =
        RuntimeFolder.resource(CallServer.class, "forward.sh")
            .replace("@PID@", Long.toString(ProcessHandle.current().pid()))
            .replace("@PATH@", Shell.quote(Host.TOOLS))
            .replace("@FOLDER@", Shell.quote(HostPaths.text(folder.root())));
    RuntimeFolder.writeProgram(forwarder, script.getBytes(UTF_8));
    for (String name : names) {
      Files.createSymbolicLink(folder.bin().resolve(name), forwarder);
    }
    if (mkfifo.onExit().join().exitValue() != 0 || !Files.isExecutable(forwarder)) {
      throw new IOException(
          folder.root().getParent()
              + " cannot hold pipes and programs; set TMPDIR to a folder that can");
    }
    // Open for writing too, so that it does not end between calls.
    requests = new RandomAccessFile(pipe.toFile(), "rw");
    Threads.start("server", this::serve);
  }

  @Override
  public void close() {
    try {
      requests.write((CLOSE + "\n").getBytes(UTF_8));
    } catch (IOException alreadyClosed) {
      // Then it takes no more calls.
    }
  }

  /** Gives the calls that are open a moment to be answered. */
  public void awaitAnswers() throws InterruptedException {
    for (int waited = 0; waited < 1000 && !open.isEmpty(); waited++) {
      Thread.sleep(1);
    }
  }

  private void serve() {
    try (var lines =
        new BufferedReader(new InputStreamReader(new FileInputStream(requests.getFD()), UTF_8))) {
      for (String line = lines.readLine(); !CLOSE.equals(line); line = lines.readLine()) {
        take(Splitter.on(' ').limit(4).splitToList(line));
      }
    } catch (IOException e) {
      System.err.println("slurmtwin: the emulator takes no more calls: " + e.getMessage());
    }
  }

  /** {@code PID call COUNT NAME}, {@code PID reply NUMBER} or {@code PID signal NAME}. */
  private void take(List<String> words) {
    String pid = words.get(0);
    Forwarder caller = open.get(pid);
    if (words.size() == 4) {
      host.inBackground(() -> answer(pid, Integer.parseInt(words.get(2)), words.get(3)));
    } else if (caller != null && words.get(1).equals("reply")) {
      caller.replied(Integer.parseInt(words.get(2)));
    } else if (caller != null) {
      host.inBackground(() -> caller.signalled(Signals.parse(words.get(2)).orElseThrow()));
    }
  }

  private void answer(String pid, int argumentCount, String name) {
    var process = new CallerProcess(Long.parseLong(pid));
    try {
      var caller = new Forwarder(process, host.folder().calls().resolve(pid));
      open.put(pid, caller);
      int status = run(name, argumentCount, process, caller);
      caller.exit(status);
      open.remove(pid, caller);
    } catch (IOException killed) {
      // Nobody is left to tell.
    }
  }

  private int run(String name, int argumentCount, CallerProcess process, Forwarder caller) {
    String failure;
    try {
      List<String> words = process.words();
      return commands.applyAsInt(
          new Call(
              name,
              words.subList(Math.max(0, words.size() - argumentCount), words.size()),
              process.environment(),
              process.directory(),
              caller));
    } catch (IOException e) {
      failure = "slurmtwin emulate cannot see this process: " + e.getMessage() + "\n";
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError defect) {
      // Whatever happens, the caller gets an answer and does not wait forever.
      failure = "slurmtwin emulate failed: " + Throwables.getStackTraceAsString(defect);
    }
    caller.write(Forwarder.Channel.ERROR, (name + ": error: " + failure).getBytes(UTF_8));
    return 1;
  }
}
