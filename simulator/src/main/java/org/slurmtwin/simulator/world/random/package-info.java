/** Seeded chance. */
@NullMarked
package org.slurmtwin.simulator.world.random;

import org.jspecify.annotations.NullMarked;
