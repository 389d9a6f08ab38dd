package org.slurmtwin.emulator.command;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;

/**
 * The caller's end of a call: a process, or code in this JVM. A method may block unless it says
 * otherwise, and then the cluster must not be locked.
 */
public interface Client {
  /** Where output goes. */
  enum Channel {
    OUT,
    ERROR
  }

  /** Never blocks. */
  void write(Channel channel, byte[] bytes);

  /** Sends what was written. */
  void flush();

  /** Reads standard input to its end. */
  byte[] readInput();

  /** Standard input, as it comes. */
  default InputStream openInput() {
    return new ByteArrayInputStream(readInput());
  }

  /** Reads a file as the caller sees it, so {@code /dev/stdin} is theirs. Empty if it cannot. */
  Optional<byte[]> readFile(String absoluteName);

  /** Has the caller run a stored process on its terminal. Empty if the caller is no process. */
  default OptionalInt runInForeground(String serial) {
    return OptionalInt.empty();
  }

  /** From now on, the signals that would end the caller go to the handler. */
  default void onSignal(IntConsumer handler) {}

  /** Whether the caller is a process, which can be killed. */
  default boolean isProcess() {
    return false;
  }

  /** Whether the caller has been killed. Never blocks. */
  default boolean isGone() {
    return false;
  }

  /** Whether standard input is a terminal. */
  default boolean hasTerminal() {
    return false;
  }

  /** In octal. Never blocks. */
  default String umask() {
    return "0022";
  }
}
