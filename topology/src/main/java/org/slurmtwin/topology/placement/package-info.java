/**
 * Chooses nodes for a job as Slurm does. {@link org.slurmtwin.topology.placement.Placer} is the way
 * in.
 */
@NullMarked
package org.slurmtwin.topology.placement;

import org.jspecify.annotations.NullMarked;
