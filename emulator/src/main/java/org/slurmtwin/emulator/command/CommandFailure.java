package org.slurmtwin.emulator.command;

/** Ends a command. Its message is printed as a line of error output, unless it is empty. */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  public CommandFailure(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** For what real Slurm takes and the emulator does not, such as {@code --clusters}. */
  public static CommandFailure unsupported(String command, String what) {
    return new CommandFailure(
        1, command + ": error: " + what + " is not supported by slurmtwin emulate");
  }

  public int status() {
    return status;
  }
}
