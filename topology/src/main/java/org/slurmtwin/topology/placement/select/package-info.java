/**
 * Slurm's rules for choosing nodes, in full, with a chooser for each algorithm. A scheduler calls
 * {@link org.slurmtwin.topology.placement.select.Selector}.
 */
@NullMarked
package org.slurmtwin.topology.placement.select;

import org.jspecify.annotations.NullMarked;
