package org.slurmtwin.simulator.world.machine;

import org.slurmtwin.simulator.controller.state.Launch;

/**
 * Runs jobs' scripts as real processes, for the emulator. It is called in the middle of a step, and
 * also for launches that it has not taken.
 */
public interface ScriptRunner {
  /** Returns whether it takes the script, whose run time then counts for nothing. */
  boolean start(Launch launch, long prologSeconds);

  void pause(Launch launch, boolean paused);

  /** The controller has asked the nodes to end the job's processes. */
  void terminate(Launch launch);

  /** Runs the action once the job has no process left; at once if it has none now. */
  void whenGone(Launch launch, Runnable action);

  /** A fault of its node ends the script with that code. */
  void fail(Launch launch, int exitCode);

  /** The machine has stopped, and every process on it. */
  void halted(int node);
}
