/** The textbook model of a cluster, on which pool policies run. */
@NullMarked
package org.slurmtwin.simulator.policy.pool;

import org.jspecify.annotations.NullMarked;
