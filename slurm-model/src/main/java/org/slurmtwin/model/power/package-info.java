/** The nodes that slurm.conf keeps from power saving. */
@NullMarked
package org.slurmtwin.model.power;

import org.jspecify.annotations.NullMarked;
