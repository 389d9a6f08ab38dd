/** Tells apart jobs that share a name. */
@NullMarked
package org.slurmtwin.simulator.workload.label;

import org.jspecify.annotations.NullMarked;
