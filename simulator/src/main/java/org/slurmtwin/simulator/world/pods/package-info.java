/** Kubernetes pods that join Slurm as dynamic nodes, and whose number follows the queue. */
@NullMarked
package org.slurmtwin.simulator.world.pods;

import org.jspecify.annotations.NullMarked;
