/** The compute machines, their daemons and the scripts that run on them. */
@NullMarked
package org.slurmtwin.simulator.world.machine;

import org.jspecify.annotations.NullMarked;
