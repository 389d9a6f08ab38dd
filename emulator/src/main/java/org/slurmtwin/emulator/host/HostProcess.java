package org.slurmtwin.emulator.host;

import com.google.common.primitives.Longs;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.slurmtwin.emulator.view.Exit;

/** One process of a job, with all that it starts. It may be signalled before it has begun. */
public final class HostProcess {
  /** How Slurm shows a process whose files could not be opened. */
  public static final Exit UNOPENED = new Exit(0, 53);

  /** It is called on the process's own thread. */
  public interface Listener {
    /** Gives the streams that the specification leaves as pipes. */
    default void started(OutputStream input, InputStream output, InputStream error) {
      List.of(input, output, error).forEach(HostProcess::closeQuietly);
    }

    void ended(Exit how);
  }

  private final Keeper keeper;
  private final String serial;
  private final List<LongConsumer> earlySignals = new ArrayList<>();
  private final Set<Integer> sent = ConcurrentHashMap.newKeySet(1);
  private long pid;
  private boolean ended;

  HostProcess(Keeper keeper, String serial) {
    this.keeper = keeper;
    this.serial = serial;
  }

  /** For a stream whose other end may have gone. */
  public static void closeQuietly(Closeable stream) {
    try {
      stream.close();
    } catch (IOException gone) {
      // It is closed all the same.
    }
  }

  public void signal(int signal) {
    sent.add(signal);
    withPid(own -> keeper.signal(signal, own));
  }

  /** Signals it and its children. */
  public void signalGroup(int signal) {
    sent.add(signal);
    withPid(own -> keeper.signalGroup(signal, own));
  }

  private synchronized void withPid(LongConsumer send) {
    if (pid == 0) {
      earlySignals.add(send);
    } else if (!ended) {
      send.accept(pid);
    }
  }

  /** Follows task.sh to its end. */
  Exit follow(Process shell, Path signalReport, Listener listener)
      throws IOException, InterruptedException {
    long own = readPid(shell.getInputStream());
    if (own == 0) {
      shell.waitFor();
      return UNOPENED;
    }

    synchronized (this) {
      pid = own;
      earlySignals.forEach(send -> send.accept(own));
    }
    listener.started(shell.getOutputStream(), shell.getInputStream(), shell.getErrorStream());
    int status = shell.waitFor();
    synchronized (this) {
      ended = true;
    }
    keeper.release(own, serial);
    int signal = status - 128;
    // Of these two a shell says nothing. Unless one was sent, the status is taken as it is: a
    // script with pipefail exits with 141 far more often than SIGPIPE kills it.
    boolean unreported = (signal == Signals.INT || signal == Signals.PIPE) && sent.contains(signal);
    return signal > 0 && (unreported || Files.size(signalReport) > 0)
        ? new Exit(0, signal)
        : new Exit(status, 0);
  }

  private static long readPid(InputStream output) throws IOException {
    var line = new StringBuilder();
    for (int next = output.read(); next > 0 && next != '\n'; next = output.read()) {
      line.append((char) next);
    }
    Long pid = Longs.tryParse(line.toString());
    return pid == null ? 0 : pid;
  }
}
