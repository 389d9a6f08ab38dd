package org.slurmtwin.simulator.world;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.event.PowerCall;

/**
 * Lets the controller be built before the network that carries its messages, which needs it too.
 */
final class DeferredRpc implements NodeRpc {
  private @Nullable NodeRpc network;

  void connect(NodeRpc network) {
    this.network = network;
  }

  @Override
  public boolean launch(Launch launch) {
    return requireNonNull(network).launch(launch);
  }

  @Override
  public void pause(Launch launch, boolean paused) {
    requireNonNull(network).pause(launch, paused);
  }

  @Override
  public void killStray(Launch launch) {
    requireNonNull(network).killStray(launch);
  }

  @Override
  public boolean cleanUp(Launch launch, long[] targets) {
    return requireNonNull(network).cleanUp(launch, targets);
  }

  @Override
  public boolean ping(long[] nodes) {
    return requireNonNull(network).ping(nodes);
  }

  @Override
  public boolean askToRegister(long[] nodes) {
    return requireNonNull(network).askToRegister(nodes);
  }

  @Override
  public void reboot(int node) {
    requireNonNull(network).reboot(node);
  }

  @Override
  public void power(PowerCall call, int[] nodes) {
    requireNonNull(network).power(call, nodes);
  }
}
