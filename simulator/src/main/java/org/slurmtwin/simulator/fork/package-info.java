/** Copies a paused simulation, so that no part of the engine needs code of its own for that. */
@NullMarked
package org.slurmtwin.simulator.fork;

import org.jspecify.annotations.NullMarked;
