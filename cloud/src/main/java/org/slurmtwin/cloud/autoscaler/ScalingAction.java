package org.slurmtwin.cloud.autoscaler;

import java.util.List;

/** One call to the cloud or to scontrol. */
public sealed interface ScalingAction {
  /** What scontrol's {@code State=} is given. */
  enum State {
    RESUME,
    IDLE,
    DOWN,
    DRAIN,
    FUTURE,
    POWER_DOWN,
    POWER_DOWN_ASAP,
    POWER_DOWN_FORCE,
    POWER_UP
  }

  /** Creates a VM for each node that has none, from one of its group's offers. */
  record Start(List<String> nodes, Offer offer) implements ScalingAction {
    public Start {
      nodes = List.copyOf(nodes);
    }
  }

  /** Deletes the nodes' VMs. */
  record Stop(List<String> nodes) implements ScalingAction {
    public Stop {
      nodes = List.copyOf(nodes);
    }
  }

  /** Has the cloud try each failed VM again. */
  record RetryFailed() implements ScalingAction {}

  /** An empty {@code reason} leaves the nodes' reasons as they are. */
  record SetState(List<String> nodes, State state, String reason) implements ScalingAction {
    public SetState {
      nodes = List.copyOf(nodes);
    }
  }

  /** Removes the reason that Slurm shows for the nodes. */
  record ClearReason(List<String> nodes) implements ScalingAction {
    public ClearReason {
      nodes = List.copyOf(nodes);
    }
  }

  /** Adds the nodes to SuspendExcNodes, or takes them out. */
  record Exclude(List<String> nodes, boolean excluded) implements ScalingAction {
    public Exclude {
      nodes = List.copyOf(nodes);
    }
  }

  /** Sets a partition INACTIVE. Only a simulation carries it out. */
  record Deactivate(String partition) implements ScalingAction {}

  /** Tells the administrator of something that the autoscaler will not mend. */
  record Warn(String message) implements ScalingAction {}
}
