package org.slurmtwin.simulator.controller.rpc;

import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.event.PowerCall;

/**
 * The messages that the controller sends. Where a method returns true, the answer came at once;
 * otherwise it comes later, or word that a node is silent does, as a call of the controller.
 */
public interface NodeRpc {
  /** Asks the first node to run the job's script. */
  boolean launch(Launch launch);

  /** Stops or continues the job's processes. */
  void pause(Launch launch, boolean paused);

  /** Asks those of the job's nodes that are among {@code targets} to kill what is left of it. */
  boolean cleanUp(Launch launch, long[] targets);

  /** Kills a job that its node reported but should not have. No answer is expected. */
  void killStray(Launch launch);

  boolean ping(long[] nodes);

  /** Pings the nodes, and has each send its {@link Registration}. */
  boolean askToRegister(long[] nodes);

  /** Has the node run RebootProgram. It registers when it is up again. */
  void reboot(int node);

  /** Runs a power-saving program on these nodes. */
  void power(PowerCall call, int[] nodes);
}
