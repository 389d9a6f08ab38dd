/** Helpers that the simulator shares with the studies, and that no user needs. */
@NullMarked
package org.slurmtwin.simulator.internal;

import org.jspecify.annotations.NullMarked;
