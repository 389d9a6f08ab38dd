package org.slurmtwin.emulator.command;

/** The caller's end of a call: a process, or code in this JVM. */
public interface Client {
  /** Where output goes. */
  enum Channel {
    OUT,
    ERROR
  }

  /** Never blocks. */
  void write(Channel channel, byte[] bytes);

  /** Sends what was written. It may block, so the cluster must not be locked. */
  void flush();

  /** Reads standard input to its end. It may block, so the cluster must not be locked. */
  byte[] readInput();
}
