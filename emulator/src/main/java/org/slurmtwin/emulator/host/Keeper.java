package org.slurmtwin.emulator.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The emulator's end of keeper.sh, which outlives it just long enough to clean up. */
final class Keeper {
  /** A search of all processes is dear, so those for many tasks are made together. */
  private static final Duration SWEEP_PAUSE = Duration.ofMillis(200);

  private final Process shell;
  private final BlockingQueue<String> unswept = new LinkedBlockingQueue<>();
  private final Thread sweeper;

  Keeper(ProcessBuilder command) throws IOException {
    shell = command.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
    sweeper = Threads.start("sweeper", this::sweep);
  }

  void signal(int signal, long pid) {
    tell("signal " + signal + " " + pid);
  }

  void signalGroup(int signal, long leader) {
    tell("signal-group " + signal + " " + leader);
  }

  void signalMarked(int signal, String serial) {
    tell("signal-marked " + signal + " " + serial);
  }

  /** Kills whatever the task with that serial number has left behind. */
  void release(long leader, String serial) {
    tell("signal " + Signals.KILL + " -" + leader);
    unswept.add(serial);
  }

  void keepFolder() {
    tell("keep-folder");
  }

  /** Returns once every job's processes and the folder are gone. */
  void close() {
    sweeper.interrupt();
    tell("spare-command");
    HostProcess.closeQuietly(shell.getOutputStream());
    shell.onExit().join();
  }

  private void sweep() {
    try {
      while (true) {
        List<String> serials = new ArrayList<>(List.of(unswept.take()));
        unswept.drainTo(serials, 1000);
        signalMarked(Signals.KILL, String.join("|", serials));
        Uninterruptibles.sleepUninterruptibly(SWEEP_PAUSE);
      }
    } catch (InterruptedException closed) {
      // The keeper's last sweep covers the rest.
    }
  }

  private synchronized void tell(String line) {
    try {
      shell.getOutputStream().write((line + "\n").getBytes(US_ASCII));
      shell.getOutputStream().flush();
    } catch (IOException closed) {
      // It has ended every process already.
    }
  }
}
