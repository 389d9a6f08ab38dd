/** Where a cluster's GPUs go, and what leaves them idle. */
@NullMarked
package org.slurmtwin.simulator.tally.gpu;

import org.jspecify.annotations.NullMarked;
