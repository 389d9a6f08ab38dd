/** Keeps jobs sorted and packed, in memory or in a temporary file. */
@NullMarked
package org.slurmtwin.simulator.workload.store;

import org.jspecify.annotations.NullMarked;
