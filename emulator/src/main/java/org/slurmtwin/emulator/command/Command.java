package org.slurmtwin.emulator.command;

/** One of Slurm's commands. It runs with the cluster locked, so it may read the view freely. */
@FunctionalInterface
public interface Command {
  /** Returns the exit status, or throws {@link CommandFailure}. */
  int run(Call call);
}
