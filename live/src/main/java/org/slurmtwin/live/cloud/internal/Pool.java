package org.slurmtwin.live.cloud.internal;

import java.util.List;
import java.util.function.Predicate;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.commands.status.NodeStatus;

/**
 * The nodes of an array that get the same kind of VM.
 *
 * @param offers the usual one first; their limits say what is in use
 * @param claims whether a node of Slurm's is one of them
 */
public record Pool(String name, String array, List<Offer> offers, Predicate<NodeStatus> claims) {}
