/**
 * The cluster as placement sees it: nodes by index, partitions' rules, and what jobs hold.
 *
 * <p>A set of nodes is a {@code long[]} of {@link
 * org.slurmtwin.topology.placement.cluster.NodeTable#words()} words, in which node {@code i} is bit
 * {@code i % 64} of word {@code i / 64}. Sets that these classes return are shared: read them only.
 */
@NullMarked
package org.slurmtwin.topology.placement.cluster;

import org.jspecify.annotations.NullMarked;
