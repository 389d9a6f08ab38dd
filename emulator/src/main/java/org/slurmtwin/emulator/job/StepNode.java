package org.slurmtwin.emulator.job;

import java.util.List;

/**
 * A step's share of one node.
 *
 * @param position the node's place in the job's allocation
 * @param gpus the devices' indexes
 */
public record StepNode(
    int position, String name, List<Integer> ranks, int cpus, long memoryMb, List<Integer> gpus) {}
