/** Carries out a scenario's faults, once or at random. */
@NullMarked
package org.slurmtwin.simulator.world.fault;

import org.jspecify.annotations.NullMarked;
