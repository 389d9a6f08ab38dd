package org.slurmtwin.commands.status;

import java.util.List;

/**
 * A node as the controller sees it.
 *
 * @param reason why it is down or drained, without who said so; may be empty
 * @param freeMemoryMb what its operating system has free; 0 if it has not said
 * @param kernel its operating system and release; empty until it has registered
 */
public record NodeStatus(
    String name,
    String address,
    NodeState state,
    String reason,
    List<String> partitions,
    List<String> features,
    long cpus,
    long allocatedCpus,
    long memoryMb,
    long freeMemoryMb,
    long gpus,
    long allocatedGpus,
    String kernel) {
  public NodeStatus {
    partitions = List.copyOf(partitions);
    features = List.copyOf(features);
  }
}
