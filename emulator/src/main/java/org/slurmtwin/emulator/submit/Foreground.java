package org.slurmtwin.emulator.submit;

import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.view.Exit;

/** A process that the caller runs itself, so that it has the caller's terminal. */
final class Foreground {
  private Foreground() {}

  /** Returns what sends it a signal. {@code ended} is called on another thread. */
  static IntConsumer start(Host host, Call call, ProcessSpec spec, Consumer<Exit> ended) {
    String serial = host.prepareForeground(spec);
    host.inBackground(
        () -> {
          OptionalInt reported = call.client().runInForeground(serial);
          if (reported.isEmpty()) {
            call.error("a command can be run only for a caller that is a process");
          }
          int status = reported.orElse(1);
          host.discardForeground(serial);
          ended.accept(
              status > 128 && status <= 192 ? new Exit(0, status - 128) : new Exit(status, 0));
        });
    return signal -> host.signalForeground(serial, signal);
  }
}
